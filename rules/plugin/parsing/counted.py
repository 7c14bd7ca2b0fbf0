"""Reads lists with counts, as people type them: `rope`, `2 rations, lamp x3`, `£20`, `all arrows`."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from rules.errors import Refusal
from rules.names import check_listed, checked_name, fold
from rules.plugin.parsing.pairs import MINUS
from rules.text import code, quote

MAX_LISTED = 20
CURRENCIES = ("£", "$", "€", "¥")

_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "fe"), ("men", "man"))
_COUNT = r"(?P<count>[+\-−–]?[0-9]{1,3}(?:,[0-9]{3}){1,3}|[+\-−–]?[0-9]{1,12})"
_MARKED = (
    re.compile(rf"{_COUNT} ?[x×] (?P<name>.+)", re.IGNORECASE),
    re.compile(rf"(?P<name>.+?)(?: x| ?×) ?{_COUNT}", re.IGNORECASE),
    re.compile(rf"(?P<name>[{''.join(CURRENCIES)}]) ?{_COUNT}"),
)
_SIGNED = re.compile(r".+ [+\-−–][0-9]{1,12}")
_LEADING = re.compile(rf"{_COUNT} (?P<name>.+)")
_MEASURE = re.compile(
    r"[0-9.]+ ?(mm|cm|m|metres?|meters?|ft|foot|feet|inch|gauge|bore|cal|calibre|caliber)\b", re.IGNORECASE
)
_SMALL = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_NUMBER_WORDS = {word: number for number, word in enumerate(_SMALL, 1)} | {"a": 1, "an": 1, "twenty": 20, "fifty": 50}
_AND_ANOTHER = re.compile(rf" and (?=[0-9{''.join(CURRENCIES)}]|(?:{'|'.join(_NUMBER_WORDS)}) )", re.IGNORECASE)
"""It divides a list only before a count, since `flint and steel` is one thing."""
_BETWEEN = re.compile(r";|,(?![0-9]{3}\b)|(?<![0-9]),")


class Wanted(NamedTuple):
    name: str
    number: int | None
    """None for all that there is."""


def read_counted(text: str, count: int | None, is_known: Callable[[str], object]) -> list[Wanted]:
    """Each item with its count, which is 1 unless given. A name that `is_known` is taken whole."""
    pieces = pieces_of(text, is_known)
    if count is None:
        pieces = [each for piece in pieces for each in _in_figures(piece, is_known)]
        check_listed(pieces, MAX_LISTED)
    wanted = [Wanted(piece, count or 1) if is_known(piece) else _counted(piece, count) for piece in pieces]
    if count == 0 or any(each.number == 0 for each in wanted):
        raise Refusal("A count of 0 changes nothing. Give another.")
    return [Wanted(checked_name(name, "item's name"), number) for name, number in wanted]


def pieces_of(text: str, is_known: Callable[[str], object]) -> list[str]:
    """What stands between its commas, unless it is known as a whole or is like `Rope, 50 ft`."""
    pieces = [piece for piece in map(str.strip, _BETWEEN.split(text)) if piece]
    if is_known(text) or not pieces or any(_MEASURE.fullmatch(piece) for piece in pieces):
        pieces = [text]
    check_listed(pieces, MAX_LISTED)
    return pieces


def with_own_count(piece: str) -> tuple[str, int] | None:
    """The name and count of `3 Daleks` or `Dalek x3`. The 9 of `9 mm rounds` is no count."""
    piece = " ".join(piece.split())
    found = _marked(piece) or (None if _MEASURE.match(piece) else _LEADING.fullmatch(piece))
    return (found["name"], _number(found)) if found else None


def has_bonus(name: str) -> bool:
    """Whether it ends as `Sword +1` does. That number is part of the name, and no count."""
    return bool(_SIGNED.fullmatch(name))


def spellings(name: str) -> list[str]:
    """A name, then what it may be in the singular or the plural, all folded."""
    name = fold(name)
    endings = (*_PLURALS, *(pair[::-1] for pair in _PLURALS))
    return [name, *(name.removesuffix(old) + new for old, new in endings if name.endswith(old) and len(name) > 2)]


def _in_figures(piece: str, is_known: Callable[[str], object]) -> Iterator[str]:
    """`two rations and a rope` as `2 rations` and `rope`. In `ten foot pole` the number is part of the name."""
    for part in [piece] if is_known(piece) else _AND_ANOTHER.split(piece.removeprefix("and ")):
        word, _, rest = part.partition(" ")
        number = None if is_known(part) or not rest else _NUMBER_WORDS.get(word.lower())
        if number == 1 and word.islower():
            yield rest
        elif number and number > 1 and re.search(r"[^s]s\b", rest) and not _MEASURE.match(f"{number} {rest}"):
            yield f"{number} {rest}"
        else:
            yield part


def _counted(piece: str, count: int | None) -> Wanted:
    piece = " ".join(piece.split())
    if count is None and piece.lower().startswith("all "):
        return Wanted(piece[4:], None)
    if count is None:
        return Wanted(*(with_own_count(piece) or (piece, 1)))
    if _marked(piece):
        raise Refusal(f"{quote(piece)} has a count of its own. Leave out that or {code('count:')}.")
    return Wanted(piece, count)  # with a count given, the 45 of `45 rounds` is a calibre


def _marked(piece: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(piece) for pattern in _MARKED)), None)


def _number(found: re.Match[str]) -> int:
    return int(found["count"].translate(MINUS).replace(",", ""))
