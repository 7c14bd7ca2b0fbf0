"""What a row asks for: `[[2d6]]`, `[[again]]`, `[[twice]]`, `[[another table]]` or `[[another table +30]]`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from rules.dice.notation import parse
from rules.dice.tree import Expression
from rules.errors import Refusal
from rules.tables.table import Entry, Table

_MARKED = r"\[\[(?P<marked>[^\[\]]{1,200})\]\]"
_DICE = r"[0-9]{0,4}d(?:[0-9]{1,7}|%)"
_TERM = rf"(?:{_DICE}|[0-9]{{1,3}}(?:,[0-9]{{3}})+|[0-9]{{1,9}})"
_BARE = rf"(?<![\w/.=#@-])(?P<bare>(?:[0-9]{{1,9}} ?\+ ?)?{_DICE}(?:k[hl][0-9])?(?: ?[-−+x×*] ?{_TERM})*)(?![\w%])"
_IN_WORDS = re.compile(
    r"(?:(?:re-?)?roll (?:again |on this table )?(?:twice|two (?:more )?times|thrice|three (?:more )?times)"
    r"|roll again|re-?roll)(?: more)?(?: on this table)?(?=$|[.,;!]| \(| and | ignor)",
    re.IGNORECASE,
)
_BUILT_IN = re.compile(_MARKED)
_OWN = re.compile(f"{_MARKED}|{_BARE}", re.IGNORECASE)
_MARKED_DICE = re.compile(r"(?=.*d[0-9%])(?:[\s0-9()+*/x×−!%-]|d(?=[0-9%])|[kd][hl])+", re.IGNORECASE)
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
    repeats: bool = True
    """Whether the new rolls may come to such a row themselves."""


@dataclass(frozen=True)
class Link:
    name: str
    modifier: int = 0


Piece = str | Throw | Again | Link


def pieces(cell: str, *, own: bool) -> Iterator[Piece]:
    if own and (again := _in_words(cell)):
        yield from (cell.rstrip(".!") + ": ", again)
        return
    at = 0
    for match in (_OWN if own else _BUILT_IN).finditer(cell):
        if match.start() > at:
            yield cell[at : match.start()]
        yield _marked(match["marked"].strip()) if match["marked"] else _bare(match["bare"])
        at = match.end()
    if at < len(cell):
        yield cell[at:]


def rerolls(entry: Entry) -> bool:
    """Whether the row sends the roll back to its own table."""
    return any(
        _in_words(cell) or re.search(rf"\[\[\s*({'|'.join(_TIMES)})\s*\]\]", cell.lower()) for cell in entry.cells
    )


def links(table: Table) -> list[str]:
    """The names of the tables that it links to."""
    cells = (cell for entry in table.entries for cell in entry.cells if "[[" in cell)
    return list(dict.fromkeys(p.name for cell in cells for p in pieces(cell, own=False) if isinstance(p, Link)))


def spelt_out(cell: str) -> str:
    """A cell as a book would print it."""

    def words(match: re.Match[str]) -> str:
        inside = match["marked"].strip()
        if isinstance(piece := _marked(inside), Throw):
            return inside
        return f"roll {inside}" if isinstance(piece, Again) else f"roll on {inside}"

    return _BUILT_IN.sub(words, cell)


def rolled(formula: str) -> str:
    """How a row asks for these dice. Any that it cannot roll are left as words."""
    with suppress(Refusal):
        if isinstance(_marked(formula), Throw):
            return f"[[{formula}]]"
    return formula


def link_to(name: str) -> str:
    """A name such as `Weapons +1` needs a modifier after it, or its own end is taken for one."""
    return f"[[{name} +0]]" if _MODIFIED.fullmatch(name) else f"[[{name}]]"


def with_reroll_marked(cell: str) -> str:
    """`Roll twice` in words is heeded only at the start of a row. This is heeded anywhere."""
    return f"{cell.rstrip('.!')}: [[{list(_TIMES)[again.times - 1]}]]" if (again := _in_words(cell)) else cell


def _in_words(cell: str) -> Again | None:
    if "[[" in cell or not (match := _IN_WORDS.match(cell)):
        return None
    words = match[0].lower()
    return Again(2 if " tw" in words else 3 if " thr" in words else 1, repeats="ignor" not in cell.lower())


def _bare(text: str) -> Piece:
    try:
        return Throw(parse(text.replace(",", "")), bare=True)
    except Refusal:
        return text


def _marked(inside: str) -> Piece:
    if inside.lower() in _TIMES:
        return Again(_TIMES[inside.lower()])
    if _MARKED_DICE.fullmatch(inside):
        return Throw(parse(inside))
    modified = _MODIFIED.fullmatch(inside)
    return Link(modified[1], int(modified[2])) if modified else Link(inside)
