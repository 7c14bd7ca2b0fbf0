"""The checks that make a draft a table that can be rolled."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, pairwise
from math import lcm
from operator import attrgetter

from rules.dice.pools import MAX_SIDES
from rules.errors import Refusal
from rules.pacing import paced
from rules.tables.inline import pieces, rerolls
from rules.tables.ranges import OPEN, Span, read_span
from rules.tables.readers.draft import Draft, Line, read_weight
from rules.tables.readers.overlaps import Overlap, overlap, recut
from rules.tables.table import Entry, Table
from rules.text import listing, quote, shorten
from rules.uploads.effort import Effort
from rules.uploads.grid import looks_like_date
from rules.uploads.limits import MAX_BYTES, check_rows

MAX_COLUMNS = 20
MAX_ROW_TEXT = 2000

_AGAIN = "[[again]]"
_D66 = "1d6*10+1d6"
_USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)
_DAY_COUNTS = range(36_526, 55_000)
"""The years 2000 to 2050, as a spreadsheet counts days."""
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")

_span = attrgetter("span")


def build(draft: Draft, name: str, effort: Effort | None = None) -> Table:
    _check_size(draft)
    spans = _stacked(draft) if draft.even or draft.weighted else _ranges(draft)
    entries = [_entry(line, span) for line, span in zip(paced(draft.lines), spans, strict=True)]
    if all(map(rerolls, entries)):
        raise Refusal("Every row of that table rolls again, a cycle with no end. Add a row with a result.")
    ordered = sorted(entries, key=_span)
    if draft.overlapping and overlap(ordered):
        ordered = _recut(entries, effort or Effort())
        draft.assumed.append("Its ranges overlap, so a roll gives every row that covers it.")
    spans = [entry.span for entry in ordered]
    dice = f"1d{spans[-1].high}" if draft.even or draft.weighted else _dice(draft.dice, spans)
    table = Table(name, dice, tuple(ordered), _distinct(draft.columns), own=True)
    try:
        return (_with_gaps_filled(table, draft) if draft.gapped else table).checked()
    except Refusal as refusal:
        raise (Overlap(str(refusal)) if overlap(ordered) else refusal) from None


def _with_gaps_filled(table: Table, draft: Draft) -> Table:
    """Foundry rolls again until the dice reach a row."""
    gaps = list(table.gaps())
    if not gaps:
        return table
    filled = replace(table, entries=sorted([*table.entries, *(Entry(gap, (_AGAIN,)) for gap in gaps)], key=_span))
    if all(rerolls(entry) for entry, _ in filled.reach()):
        return table
    check_rows(len(filled.entries))
    draft.assumed.append(f"No row covers {shorten(listing(map(str, gaps)), 100)}, so that is rolled again.")
    return filled


def _recut(entries: list[Entry], effort: Effort) -> list[Entry]:
    cut = []
    size = 0
    for entry in recut(entries):
        length = sum(map(len, entry.cells))
        size += length
        effort.spend(1 + length / 20)
        if length > MAX_ROW_TEXT or size > MAX_BYTES:
            raise Refusal(f"The rows that overlap at {entry.span} are too long together. Give each its own range.")
        cut.append(entry)
    check_rows(len(cut))
    return cut


def _check_size(draft: Draft) -> None:
    if not draft.lines:
        raise Refusal("That has no rows. Give one result to a line, such as: 1-2 Empty.")
    check_rows(len(draft.lines))
    if len(draft.columns) > MAX_COLUMNS:
        raise Refusal(f"That has {len(draft.columns):,} columns of results. Keep it to {MAX_COLUMNS}.")
    if sum(len(cell) for line in draft.lines for cell in line.cells) > MAX_BYTES:
        raise Refusal("That holds more than 1 MB of text. Split it into tables that link to each other.")


def _entry(line: Line, span: Span) -> Entry:
    if not any(line.cells):
        raise Refusal(f"Row {line.number} has no result. Give it one, even if that is “Nothing”.")
    if sum(map(len, line.cells)) > MAX_ROW_TEXT:
        raise Refusal(f"Row {line.number} is too long. Keep a row to {MAX_ROW_TEXT:,} characters.")
    try:
        for cell in line.cells:
            list(pieces(cell, own=False))
    except Refusal as refusal:
        raise Refusal(f"Row {line.number}: {refusal}") from None
    return Entry(span, tuple(line.cells))


def _ranges(draft: Draft) -> list[Span]:
    spans = [_range(line, len(draft.lines)) for line in paced(draft.lines)]
    if spans[-1] == Span(0, 0) and max(spans).high == 9 and len(spans) > 1 and spans[0].low == 1:
        spans[-1] = Span(10, 10)  # a d10 prints its ten as 0
    return spans


def _range(line: Line, rows: int) -> Span:
    span = read_span(line.key) or _whole_number(line.key)
    if looks_like_date(line.key) or (span and span.low == span.high and span.low in _DAY_COUNTS and rows < 1000):
        raise Refusal(
            f"Row {line.number} has {quote(line.key)} for its range: a spreadsheet has turned it into a date. "
            "Format that column as text, or write ranges as 1 to 3, and type them again."
        )
    if not span:
        found = f"{quote(line.key)} where its range should be" if line.key else "no range"
        raise Refusal(f"Row {line.number} has {found}. Write one such as 4, 1-3 or 12+, or remove the row.")
    if span.low > span.high:
        raise Refusal(f"The range {quote(line.key)} in row {line.number} runs backwards. Put the lower number first.")
    return span


def _whole_number(text: str) -> Span | None:
    """As a spreadsheet may format one: `4.0` or `4E+00`."""
    number = read_weight(text)
    if number is None or number.denominator > 1 or _THOUSANDS.fullmatch(text):
        return None
    return read_span(str(number))


def _stacked(draft: Draft) -> list[Span]:
    """Ranges from weights, or one number to a row."""
    weights = [_weight(line) if draft.weighted else Fraction(1) for line in draft.lines]
    scale = lcm(*(weight.denominator for weight in weights))
    tops = [0, *accumulate(int(weight * scale) for weight in weights)]
    if tops[-1] > MAX_SIDES:
        raise Refusal(f"Those weights need a die of more than {MAX_SIDES:,} sides. Use smaller whole numbers.")
    return [Span(below + 1, top) for below, top in pairwise(tops)]


def _weight(line: Line) -> Fraction:
    if _THOUSANDS.fullmatch(line.key):
        raise Refusal(
            f"Row {line.number} has the weight {line.key}, which could be thousands or a decimal. Use digits alone."
        )
    if not (weight := read_weight(line.key)):
        found = f"{quote(line.key)} for its weight" if line.key else "no weight"
        raise Refusal(f"Row {line.number} has {found}. Give it a plain number above 0, such as 3, or remove the row.")
    return weight


def _dice(named: str, spans: list[Span]) -> str:
    """The heading's dice, or the plainest that fit. Where none fit, one die, so that the gap is named."""
    low = spans[0].high if spans[0].low == -OPEN else spans[0].low
    high = max(spans[-1].low if spans[-1].high == OPEN else spans[-1].high, 1)
    if (low, high) == (11, 66) and named in ("", "d66", "1d66", "2d6"):
        return _D66
    if spans[0].low == 0 and named.replace("%", "100") in ("", f"d{high + 1}", f"1d{high + 1}"):
        return f"1d{high + 1}-1"
    if named:
        return named
    return f"{low}d{high // low}" if 2 <= low <= 4 and high / low in _USUAL_SIDES else f"1d{high}"


def _distinct(columns: list[str]) -> tuple[str, ...]:
    names: list[str] = []
    for at, column in enumerate(columns, 1):
        name = " ".join(column.split())[:60].strip() or ("Result" if at == 1 else f"Column {at}")
        while name in names:
            name = f"{name} {at}"
        names.append(name)
    return tuple(names)
