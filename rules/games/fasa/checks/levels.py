"""Levels I to VII, into which scores, ratings and difficulties all fall."""

import re
from bisect import bisect_right

from rules.errors import Refusal
from rules.text import quote

FLOORS = (1, 3, 6, 10, 15, 21, 28)
"""The lowest score of each level. The book prints this for skills; attributes use it too."""
NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII")
TITLES = {"SIMPLE": 1, "EASY": 2, "ROUTINE": 3, "AVERAGE": 4, "PROFESSIONAL": 5, "HARD": 6, "NEARLY IMPOSSIBLE": 7}
AVERAGE, MASTERY, IMPOSSIBLE = 4, 7, 8

_PREFIX = re.compile(r"^(DIFFICULTY)?\s*(LEVEL)?\s*")


def level_of(score: int) -> int:
    return max(1, bisect_right(FLOORS, score))


def floor_of(level: int) -> int:
    return FLOORS[level - 1]


def numeral(level: int) -> str:
    return NUMERALS[level - 1] if 1 <= level <= len(NUMERALS) else str(level)


def from_numeral(text: str) -> int | None:
    word = _PREFIX.sub("", text.strip().upper())
    return NUMERALS.index(word) + 1 if word in NUMERALS else None


def read_level(text: str | None, what: str = "difficulty", highest: int = IMPOSSIBLE) -> int:
    """A level as a numeral or a digit. With none given it is IV, the level of most tasks."""
    if text is None or not text.strip():
        return AVERAGE
    word = _PREFIX.sub("", text.strip().upper())
    level = int(word) if re.fullmatch("[1-8]", word) else from_numeral(word) or TITLES.get(word)
    if level is None or level > highest:
        raise Refusal(f"{quote(text)} is not a {what}. Give I to {numeral(highest)}, or 1 to {highest}.")
    return level
