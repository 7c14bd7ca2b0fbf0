"""What a row asks for: `[[2d6]]`, `[[again]]`, `[[twice]]`, `[[another table]]` or `[[another table +30]]`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rules.dice.notation import parse
from rules.dice.tree import Expression
from rules.errors import Refusal

_MARKED = r"\[\[(?P<marked>[^\[\]]{1,200})\]\]"
_DICE = r"[0-9]{0,4}d(?:[0-9]{1,7}|%)"
_TERM = rf"(?:{_DICE}|[0-9]{{1,3}}(?:,[0-9]{{3}})+|[0-9]{{1,9}})"
_BARE = rf"(?<![\w/.=#@-])(?P<bare>(?:[0-9]{{1,9}} ?\+ ?)?{_DICE}(?:k[hl][0-9])?(?: ?[-−+x×*] ?{_TERM})*)(?![\w%])"
_IN_WORDS = (
    r"^(?P<words>(?:re-?)?roll (?:(?:again|on this table) )?(?:twice|two times|thrice|three times)|roll again|re-?roll)"
    r"(?: more)?(?: on this table)?(?=$|[.,;!]| \(| and | ignor)"
)
_BUILT_IN = re.compile(_MARKED)
_OWN = re.compile(f"{_MARKED}|{_BARE}|{_IN_WORDS}", re.IGNORECASE)
_MODIFIED = re.compile(r"(.+?)\s+([+-][0-9]{1,6})")
_TIMES = {"again": 1, "twice": 2, "thrice": 3}


@dataclass(frozen=True)
class Throw:
    expression: Expression
    bare: bool = False
    """Whether it stood unmarked, and so is kept beside its total."""


@dataclass(frozen=True)
class Again:
    times: int


@dataclass(frozen=True)
class Link:
    name: str
    modifier: int = 0


Piece = str | Throw | Again | Link


def pieces(cell: str, *, own: bool) -> Iterator[Piece]:
    at = 0
    for match in (_OWN if own else _BUILT_IN).finditer(cell):
        if match.start() > at:
            yield cell[at : match.start()]
        yield _piece(match)
        at = match.end()
    if at < len(cell):
        yield cell[at:]


def _piece(match: re.Match[str]) -> Piece:
    if match.lastgroup == "words":
        words = match["words"].lower()
        return Again(2 if "tw" in words else 3 if "thr" in words else 1)
    if match.lastgroup == "bare":
        try:
            return Throw(parse(match["bare"].replace(",", "")), bare=True)
        except Refusal:
            return match[0]
    inside = match["marked"].strip()
    if inside.lower() in _TIMES:
        return Again(_TIMES[inside.lower()])
    if re.fullmatch(r"(?:[\s0-9()+*/x×−!%-]|d[0-9%]|[kd][hl])+", inside, re.IGNORECASE) and "d" in inside.lower():
        return Throw(parse(inside))
    modified = _MODIFIED.fullmatch(inside)
    return Link(modified[1], int(modified[2])) if modified else Link(inside)
