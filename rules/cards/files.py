"""A deck as a spreadsheet."""

import unicodedata
from collections.abc import Iterable

from rules.cards.card import GRADES, MAX_ESCALATION, MAX_MEANING, WAYS, Card, Face, Way, is_vortex
from rules.cards.deck import MAX_CARDS, MIN_CARDS
from rules.errors import Refusal
from rules.names import checked_name, fold
from rules.plugin.parsing.pairs import read_value
from rules.text import listing, quote
from rules.uploads.grid import Grid, read_grid, write_csv

_DETAILS = tuple(f"{way.title()} {detail}" for detail in ("meaning", "escalation") for way in WAYS)
COLUMNS = ("Card", "Upright", "Reversed", *_DETAILS)

_SYNONYMS = {"name": "card", "title": "card", "reverse": "reversed", "inverted": "reversed"}
_HEADINGS = {frozenset(fold(column).split()): column for column in COLUMNS}
_DASHES = str.maketrans("−–‐‒", "----", " ")
_SPELLINGS = {"++": 2, "+": 1, "-": -1, "--": -2} | {word: grade for grade, word in GRADES.items()}


def write_deck(cards: Iterable[Card]) -> bytes:
    """Grades go out as words, which no spreadsheet takes for a formula."""
    rows = (
        [
            card.name,
            *(GRADES.get(card.face(way).grade, "") for way in WAYS),
            *(card.face(way).meaning for way in WAYS),
            *(card.face(way).escalation or "" for way in WAYS),
        ]
        for card in cards
    )
    return write_csv([COLUMNS, *rows])


def read_deck(data: bytes) -> list[Card]:
    grid = read_grid(data)
    top, columns = _header(grid)
    rows = [(number, row) for number, row in enumerate(grid[top + 1 :], top + 2) if any(row) and row != grid[top]]
    if not MIN_CARDS <= len(rows) <= MAX_CARDS:
        raise Refusal(f"A deck has {MIN_CARDS} to {MAX_CARDS} cards, and that file has {len(rows):,}. Give one a row.")
    cards: dict[str, tuple[int, Card]] = {}
    for number, row in rows:
        try:
            card = _card(_cells(row, grid[top], columns))
        except Refusal as fault:
            raise Refusal(f"Row {number}: {fault}") from None
        first, _ = cards.setdefault("vortex" if card.vortex else fold(card.name), (number, card))
        if first != number:
            raise Refusal(f"Rows {first} and {number} are both {quote(card.name)}. Rename or remove one.")
    return [card for _, card in cards.values()]


def _header(grid: Grid) -> tuple[int, dict[str, int]]:
    """The row of headings, below any titles, and where each column is."""
    for top, row in enumerate(grid):
        found = [_column(cell) for cell in row]
        if {*COLUMNS[:3]} <= {*found}:
            if twice := [column for column in COLUMNS if found.count(column) > 1]:
                raise Refusal(f"Row {top + 1} has two columns for {twice[0]}. Remove one.")
            return top, {column: at for at, column in enumerate(found) if column}
    raise Refusal(f"That file has no row of headings with {listing(COLUMNS[:3])}. Add one above the cards.")


def _column(heading: str) -> str | None:
    return _HEADINGS.get(frozenset(_SYNONYMS.get(word, word) for word in fold(heading[:40]).split() if word != "grade"))


def _cells(row: list[str], headings: list[str], columns: dict[str, int]) -> dict[str, str]:
    last = max(at for at, heading in enumerate(headings) if heading)
    if stray := next(filter(None, row[last + 1 :]), None):
        raise Refusal(f"{quote(stray)} is under no heading. Put quotation marks round a meaning with a comma.")
    return {column: " ".join(row[columns[column]].split()) if column in columns else "" for column in COLUMNS}


def _card(cells: dict[str, str]) -> Card:
    name = checked_name(cells["Card"], "card's name")
    if fold(name) in ("total", "totals", "grand total", "sum"):
        raise Refusal(f"{quote(name)} looks like a row of totals. Delete it, or give the card another name.")
    upright, reverse = (_face(name, way, cells) for way in WAYS)
    return Card(name=name, upright=upright, reversed=reverse)


def _face(name: str, way: Way, cells: dict[str, str]) -> Face:
    grade, meaning, steps = (cells[way.title() + column] for column in ("", " meaning", " escalation"))
    if len(meaning) > MAX_MEANING:
        raise Refusal(f"The {way} meaning has {len(meaning):,} characters. Shorten it to {MAX_MEANING} or fewer.")
    if is_vortex(name):
        if {read_value(grade), read_value(steps)} - {"", 0}:
            raise Refusal(f"{name} plays as the Flux Card. Leave its grades and escalations empty.")
        return Face(meaning=meaning)
    return Face(grade=_grade(name, way, grade), meaning=meaning, escalation=_escalation(steps))


def _grade(name: str, way: Way, text: str) -> int:
    if text.startswith("#"):
        raise Refusal(f"A spreadsheet took the {way} grade for a formula ({quote(text)}). Write it as 2, 1, -1 or -2.")
    if "—" in text:
        raise Refusal(f"The {way} grade is a long dash, which could be - or --. Write it as -1 or -2.")
    bare = unicodedata.normalize("NFKC", text).translate(_DASHES).lower().strip("()'")
    if bare.isdigit() and text.startswith("("):
        raise Refusal(f"The {way} grade {quote(text)} could be either sign. Write it with + or -.")
    grade = _SPELLINGS.get(bare) or read_value(bare)
    if not isinstance(grade, int) or grade not in GRADES:
        cause = f"{quote(text)} is not a grade" if text else f"{name} has no {way} grade"
        raise Refusal(f"{cause}. Give ++, +, - or --, or else 2, 1, -1 or -2.")
    return grade


def _escalation(text: str) -> int:
    steps = read_value(text or 0)
    if not isinstance(steps, int) or not 0 <= steps <= MAX_ESCALATION:
        raise Refusal(f"{quote(text)} is not an escalation. Give 1 or 2 steps, or leave it empty.")
    return steps
