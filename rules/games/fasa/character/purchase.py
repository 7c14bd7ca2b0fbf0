"""Spending a new character's attribute points and skill points."""

import random
from collections import Counter
from math import ceil

from rules.data import read_toml
from rules.errors import Refusal
from rules.games.fasa import PACKAGE
from rules.games.fasa.character.skills import ARMED, ATTRIBUTES, SKILLS, STATS, UNARMED, Ability, is_skill, listed_name
from rules.games.fasa.checks.levels import FLOORS, floor_of, from_numeral, level_of
from rules.names import Catalog
from rules.plugin.model.sheet import Value
from rules.plugin.parsing.pairs import read_pairs
from rules.text import listing, quote

LEAST, MOST = 6, 30
NAMES = tuple(attribute.name for attribute in ATTRIBUTES)
PROFESSIONAL = floor_of(5)

BLANKET = (*ARMED, UNARMED)
"""A new character learns to fight one weapon or style at a time."""
_LISTS = read_toml(PACKAGE, "data/skills.toml")
USEFUL: list[str] = _LISTS["useful"]
TIME_LORD: list[str] = _LISTS["time_lord"]


def _score(name: str, value: Value, least: int) -> int:
    level = from_numeral(value) if isinstance(value, str) else None
    score = FLOORS[level - 1] if level and level <= len(FLOORS) else value
    if not isinstance(score, int) or not least <= score <= MOST:
        raise Refusal(f"{name} cannot be {quote(str(value))}. Give a whole number from {least} to {MOST}.")
    return score


def read_attributes(text: str, fund: int) -> dict[str, int]:
    scores = dict.fromkeys(NAMES, LEAST)
    for typed, value in read_pairs(text):
        name = Catalog("attribute", ATTRIBUTES).find(typed).name
        scores[name] = _score(name, value, LEAST)
    if (spent := sum(scores.values()) - LEAST * len(NAMES)) != fund:
        change = f"Take off {spent - fund}" if spent > fund else f"Add {fund - spent} more"
        raise Refusal(f"That spends {spent} points and the fund is {fund}. {change}.")
    return scores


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


def shortfall(scores: dict[str, int], bought: dict[Ability, int]) -> int:
    """Points overspent. Each point of an attribute buys its level in related skills, or 1 in any other."""
    spent: Counter[str] = Counter()
    for skill, rating in bought.items():
        spent[skill.attribute] += rating
    over = spent[""] + sum(max(0, spent[name] - skill_points(score)) for name, score in scores.items())
    spare = sum(max(0, score - ceil(spent[name] / level_of(score))) for name, score in scores.items())
    return max(0, over - spare)


def read_skills(text: str, scores: dict[str, int], free: dict[str, int]) -> dict[str, int]:
    """A skill that the book lacks is Trivia, and so goes with MNT."""
    bought = {}
    for typed, value in read_pairs(text):
        skill = SKILLS.get(listed_name(typed)) or Ability(name=typed, attribute="MNT")
        if skill.name in BLANKET or ((stat := STATS.get(skill.name)) and not is_skill(stat)):
            raise Refusal(f"{quote(typed)} cannot be bought. Name one skill or weapon, such as Stealth or Revolver.")
        if skill.name not in free:
            bought[skill] = _score(skill.name, value, 1)
    if short := shortfall(scores, bought):
        spent = [
            f"{name} {used} of {skill_points(score)}"
            for name, score in scores.items()
            if (used := sum(rating for skill, rating in bought.items() if skill.attribute == name))
        ]
        raise Refusal(f"That is {short} skill points too many ({listing(spent)}). Lower or drop a skill.")
    return {skill.name: rating for skill, rating in bought.items()}


def sensible_skills(scores: dict[str, int], first: list[str], rng: random.Random) -> dict[str, int]:
    """Professional ratings while each attribute's points last, then the highest level that is left."""
    funds = {name: skill_points(score) for name, score in scores.items()}
    ratings = {}
    for name in dict.fromkeys([*first, *rng.sample(USEFUL, len(USEFUL))]):
        attribute = SKILLS.find(name).attribute
        if funds[attribute] >= floor_of(2):
            ratings[name] = floor_of(level_of(min(PROFESSIONAL, funds[attribute])))
            funds[attribute] -= ratings[name]
    return ratings
