"""The steps in which a new character buys attributes and skills."""

from functools import partial

from rules.data import NamedRow, load_rows, read_toml
from rules.errors import Refusal
from rules.games.fasa import PACKAGE
from rules.games.fasa.character import purchase
from rules.games.fasa.character.purchase import LEAST, MOST, spelt_out
from rules.games.fasa.character.sheet import SHEET
from rules.games.fasa.character.skills import ATTRIBUTES, SKILLS, STATS, Ability, is_skill
from rules.games.fasa.checks.levels import FLOORS, level_of, numeral
from rules.games.fasa.combat.weapons import WEAPONS
from rules.plugin.contract.creation import Budget, Interview, Preset, Rating, Scores, Skills
from rules.plugin.model.sheet import Value
from rules.text import quote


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
    def spread(first: str) -> dict[str, int]:
        return purchase.spread(fund, first, ask.rng("Attributes"))

    rows = [
        Rating(each.name, each.about, aliases=each.aliases, low=LEAST, high=MOST, usual=LEAST) for each in ATTRIBUTES
    ]
    return Scores(
        "Attributes",
        f"Each starts at {LEAST}; add {fund} points in all. Rolls use its level: it rises at 10, 15, 21 and 28.",
        rows,
        spread(calling.attribute),
        budget=Budget(fund + LEAST * len(rows)),
        presets=[
            Preset(each.name, f"Good {spelt_out(each.attribute)}", partial(spread, each.attribute)) for each in CALLINGS
        ],
        meaning=lambda name, score: f"level {numeral(level_of(score))}",
        spelt=SHEET.read,
    )


def skills_step(
    ask: Interview, scores: dict[str, int], free: dict[str, int], calling: Calling, *, time_lord: bool
) -> Skills:
    """The suggestion suits the best attribute. Free skills are not for sale, nor whole families of weapons."""

    def bought(each: Calling) -> dict[str, int]:
        wanted = [*(purchase.TIME_LORD if time_lord else ()), *each.skills]
        return purchase.sensible_skills(scores, wanted, ask.rng("Skills"), free)

    def spelt(typed: str, value: Value) -> tuple[str, Value]:
        name, value = SHEET.read(typed, value)
        if name in purchase.BLANKET or ((stat := STATS.exact(name)) and not is_skill(stat)):
            raise Refusal(f"{quote(typed)} cannot be bought. Name one skill or weapon, such as Stealth or Revolver.")
        return name, 0 if name in free else value

    families = {weapon.family for weapon in WEAPONS.rows if weapon.typical}
    return Skills(
        "Skills",
        "A rating costs its number in points, which come from the skill's own attribute. "
        "When those run out, other attributes pay at a poor rate. Rolls use the level: IV is average.",
        [row for row in skill_rows() if row.name not in free and row.name not in families],
        bought(max([calling, *CALLINGS], key=lambda each: scores[each.attribute])),
        budget=purchase.SkillPoints(scores),
        presets=[Preset(each.name, ", ".join(each.skills), partial(bought, each)) for each in CALLINGS],
        meaning=lambda name, score: f"{numeral(level_of(score))}, {_TITLES[level_of(score) - 1]}",
        spelt=spelt,
        own=Rating("", group="Your own", high=MOST, rungs=_RUNGS),
    )


def skill_rows() -> list[Rating]:
    return [_row(skill) for skill in SKILLS if skill.name not in purchase.BLANKET]


def _row(skill: Ability) -> Rating:
    group = _GROUPS.get(skill.field or skill.name, "Other skills")
    about, aliases = skill.about, skill.aliases
    if (weapon := WEAPONS.rows.exact(skill.name)) and weapon.sort != "body":
        group = _WEAPON_GROUPS.get(weapon.sort, "Bows and thrown weapons")
        about = f"{weapon.effect} damage"
        aliases += (weapon.family,) if weapon.typical else ()
    elif any(each.family == skill.name and each.typical for each in WEAPONS.rows):
        group = "Whole families of weapons"
    about = f"Goes with {spelt_out(skill.attribute or 'MNT')}. {about}".strip()
    return Rating(skill.name, about, group, aliases=aliases, high=MOST, rungs=_RUNGS)
