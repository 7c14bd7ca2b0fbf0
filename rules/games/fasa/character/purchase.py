"""Spending a new character's attribute points and skill points, and the steps that ask for it."""

import random
from collections.abc import Collection, Mapping, Sequence
from functools import partial

from rules.data import NamedRow, load_rows, read_toml
from rules.errors import Refusal
from rules.games.fasa import PACKAGE
from rules.games.fasa.character.sheet import SHEET
from rules.games.fasa.character.skills import ARMED, ATTRIBUTES, SKILLS, STATS, UNARMED, Ability, is_skill
from rules.games.fasa.checks.levels import FLOORS, floor_of, level_of, numeral
from rules.games.fasa.combat.weapons import WEAPONS
from rules.plugin.contract.creation import Budget, Interview, Preset, Rating, Ratings, Scores, Skills
from rules.plugin.model.sheet import Value
from rules.text import quote

LEAST, MOST = 6, 30
NAMES = tuple(attribute.name for attribute in ATTRIBUTES)
PROFESSIONAL, EXPERT = floor_of(5), floor_of(6)

BLANKET = (*ARMED, UNARMED)
"""A new character learns to fight one weapon or style at a time."""
_LISTS = read_toml(PACKAGE, "data/skills.toml")
USEFUL: list[str] = _LISTS["useful"]
TIME_LORD: list[str] = _LISTS["time_lord"]


def spread(fund: int, first: str, rng: random.Random) -> dict[str, int]:
    """The book's advice: buy whole levels, and put what is over into END."""
    scores = dict.fromkeys(NAMES, floor_of(4))
    fund -= len(NAMES) * (floor_of(4) - LEAST)
    for name in dict.fromkeys([first, *rng.sample(NAMES, len(NAMES))]):
        if fund >= PROFESSIONAL - scores[name]:
            fund -= PROFESSIONAL - scores[name]
            scores[name] = PROFESSIONAL
    scores["END"] += fund
    return scores


def skill_points(score: int) -> int:
    """What an attribute yields if all of it goes on its own skills."""
    return score * level_of(score)


class SkillPoints(Budget):
    """Each point of an attribute buys its level in related skills, or 1 in any other."""

    def __init__(self, attributes: dict[str, int]) -> None:
        super().__init__(sum(map(skill_points, attributes.values())))
        self._attributes = attributes

    def left(self, scores: Mapping[str, Value]) -> int:
        funds, short = self._funds(scores)
        return -short or sum(funds.values())

    def detail(self, scores: Mapping[str, Value]) -> str:
        funds, short = self._funds(scores)
        return (
            "" if short else ", ".join(f"{fund} for {spelt_out(name)} skills" for name, fund in funds.items() if fund)
        )

    def spend(self, scores: Ratings, rows: Sequence[Rating]) -> Ratings:
        """Each attribute's points go on its own skills: useful new ones, then better ones, then any."""
        scores = dict(scores)
        funds, _ = self._funds(scores)
        names = [row.name for row in rows]
        useful = [name for name in USEFUL if name in names]
        every = [*scores, *useful, *names]
        for wanted, aim in ((useful, PROFESSIONAL), (every, EXPERT), (every, MOST)):
            for name in wanted:
                had = int(scores.get(name, 0))
                more = min(aim - had, funds[_paid_from(name)])
                if more > 0 and (had or more >= floor_of(2)):
                    scores[name] = had + more
                    funds[_paid_from(name)] -= more
        return super().spend(scores, rows)

    def _funds(self, scores: Mapping[str, Value]) -> tuple[dict[str, int], int]:
        """What each attribute has left for its own skills, and what none can pay. The weakest pay for others first."""
        funds = {name: skill_points(score) for name, score in self._attributes.items()}
        for name, rating in scores.items():
            funds[_paid_from(name)] -= int(rating)
        short = sum(-fund for fund in funds.values() if fund < 0)
        for name in sorted(funds, key=self._attributes.__getitem__):
            level = level_of(self._attributes[name])
            lent = min(short, max(0, funds[name]) // level)
            funds[name] = max(0, funds[name]) - lent * level
            short -= lent
        return funds, short


def _paid_from(skill: str) -> str:
    """A skill that the book lacks is Trivia, and so goes with MNT."""
    listed = SKILLS.exact(skill)
    return listed.attribute if listed and listed.attribute else "MNT"


def spelt_out(attribute: str) -> str:
    return STATS.find(attribute).aliases[0]


def sensible_skills(
    scores: dict[str, int], first: list[str], rng: random.Random, free: Collection[str] = ()
) -> dict[str, int]:
    """Professional ratings while each attribute's points last, then the highest level that is left."""
    funds = {name: skill_points(score) for name, score in scores.items()}
    ratings = {}
    for name in dict.fromkeys([*first, *rng.sample(USEFUL, len(USEFUL))]):
        attribute = SKILLS.find(name).attribute
        if name not in free and funds[attribute] >= floor_of(2):
            ratings[name] = floor_of(level_of(min(PROFESSIONAL, funds[attribute])))
            funds[attribute] -= ratings[name]
    return ratings


class Calling(NamedRow):
    attribute: str
    skills: tuple[str, ...]


_DATA = "data/callings.toml"
CALLINGS = load_rows(PACKAGE, _DATA, "calling", Calling)
_GROUPS = {heading: group for group, headings in read_toml(PACKAGE, _DATA)["groups"].items() for heading in headings}
_WEAPON_GROUPS = {"contact": "Hand weapons", "firearm": "Firearms", "energy": "Energy weapons"}
_TITLES = ("unskilled", "untrained", "basic", "average", "professional", "expert", "mastery")
_RUNGS = (0, *FLOORS[1:])


def attributes_step(ask: Interview, fund: int, calling: Calling) -> Scores:
    def favouring(first: str) -> dict[str, int]:
        return spread(fund, first, ask.rng("Attributes"))

    rows = [
        Rating(each.name, each.about, aliases=each.aliases, low=LEAST, high=MOST, usual=LEAST) for each in ATTRIBUTES
    ]
    return Scores(
        "Attributes",
        f"Each starts at {LEAST}; add {fund} points in all. Rolls use its level: it rises at 10, 15, 21 and 28.",
        rows,
        favouring(calling.attribute),
        budget=Budget(fund + LEAST * len(rows)),
        presets=[
            Preset(f"Good {spelt_out(each.name)}", each.about, partial(favouring, each.name)) for each in ATTRIBUTES
        ],
        meaning=lambda name, score: f"level {numeral(level_of(score))}",
        spelt=SHEET.read,
    )


def skills_step(
    ask: Interview, scores: dict[str, int], free: dict[str, int], calling: Calling, *, time_lord: bool
) -> Skills:
    """The suggestion suits the best attribute. Free skills are not for sale, nor whole families of weapons."""

    def bought(each: Calling) -> dict[str, int]:
        wanted = [*(TIME_LORD if time_lord else ()), *each.skills]
        return sensible_skills(scores, wanted, ask.rng("Skills"), free)

    def spelt(typed: str, value: Value) -> tuple[str, Value]:
        name, value = SHEET.read(typed, value)
        if name in BLANKET or ((stat := STATS.exact(name)) and not is_skill(stat)):
            raise Refusal(f"{quote(typed)} cannot be bought. Name one skill or weapon, such as Stealth or Revolver.")
        return name, 0 if name in free else value

    families = {weapon.family for weapon in WEAPONS.rows if weapon.typical}
    return Skills(
        "Skills",
        "A rating costs its number in points, which come from the skill's own attribute. "
        "When those run out, other attributes pay at a poor rate. Rolls use the level: IV is average.",
        [row for row in skill_rows() if row.name not in free and row.name not in families],
        bought(max([calling, *CALLINGS], key=lambda each: scores[each.attribute])),
        budget=SkillPoints(scores),
        presets=[Preset(each.name, ", ".join(each.skills), partial(bought, each)) for each in CALLINGS],
        meaning=lambda name, score: f"{numeral(level_of(score))}, {_TITLES[level_of(score) - 1]}",
        spelt=spelt,
        own=Rating("", group="Your own", high=MOST, rungs=_RUNGS),
    )


def skill_rows() -> list[Rating]:
    return [_row(skill) for skill in SKILLS if skill.name not in BLANKET]


def _row(skill: Ability) -> Rating:
    group = _GROUPS.get(skill.field or skill.name, "Other skills")
    about, aliases = skill.about, skill.aliases
    if (weapon := WEAPONS.rows.exact(skill.name)) and weapon.sort != "body":
        group = _WEAPON_GROUPS.get(weapon.sort, "Bows and thrown weapons")
        about = f"{weapon.effect} damage"
        aliases += (weapon.family,) if weapon.typical else ()
    elif any(each.family == skill.name and each.typical for each in WEAPONS.rows):
        group = "Whole families of weapons"
    about = f"{about or 'A house skill'}. Goes with {spelt_out(skill.attribute or 'MNT')}."
    return Rating(skill.name, about, group, aliases=aliases, high=MOST, rungs=_RUNGS)
