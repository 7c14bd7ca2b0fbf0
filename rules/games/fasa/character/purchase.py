"""Spending a new character's attribute points and skill points."""

import random
from collections.abc import Collection, Mapping, Sequence

from rules.data import read_toml
from rules.games.fasa import PACKAGE
from rules.games.fasa.character.skills import ARMED, ATTRIBUTES, SKILLS, STATS, UNARMED
from rules.games.fasa.checks.levels import floor_of, level_of
from rules.plugin.contract.creation import Budget, Rating, Ratings
from rules.plugin.model.sheet import Value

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
