"""Lengths of game time, as people type and read them."""

import re
from fractions import Fraction

from rules.errors import Refusal
from rules.plugin.contract.conditions import DAY, HOUR, MINUTE, WEEK
from rules.text import plural, quote

MONTH, YEAR = 30 * DAY, 365 * DAY
MAX_YEARS = 5

_UNITS = {"second": 1, "minute": MINUTE, "hour": HOUR, "day": DAY, "week": WEEK, "month": MONTH, "year": YEAR}
_SHORT = {"hr": "hour", "wk": "week", "yr": "year", "night": "day"}
_PIECE = re.compile(r"(?:([0-9]{1,9}(?:[.,][0-9]{1,2})?)\s*|(?:an?|one)\s+)([a-z]+)\.?[\s,]*(?:and\s+)?")


def read_duration(text: str, round_seconds: int) -> int:
    """Seconds, from `3 days`, `1h 30m`, `a week` or `4 rounds`."""
    units = _UNITS | {"round": round_seconds, "turn": round_seconds}
    rest = text.strip().lower()
    seconds = Fraction()
    while piece := _PIECE.match(rest):
        word = piece[2].removesuffix("s") or "s"
        unit = next((length for name, length in units.items() if name.startswith(_SHORT.get(word, word))), None)
        if unit is None:
            break
        seconds += Fraction((piece[1] or "1").replace(",", ".")) * unit
        rest = rest[piece.end() :]
    if rest or seconds < 1:
        raise Refusal(f"{quote(text)} is not a length of time. Give a number and a unit, such as 8 hours or 3 days.")
    if seconds > MAX_YEARS * YEAR:
        raise Refusal(f"{quote(text)} is too long. Pass {MAX_YEARS} years or less at a time.")
    return int(seconds)


def duration(seconds: int) -> str:
    """`2 days 4 hours`."""
    pieces = []
    for name in ("day", "hour", "minute", "second"):
        count, seconds = divmod(seconds, _UNITS[name])
        if count:
            pieces.append(plural(count, name))
    return " ".join(pieces) or "no time"
