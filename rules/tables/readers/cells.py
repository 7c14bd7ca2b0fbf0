"""A table from rows of cells: CSV, a workbook or a Markdown table."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from rules.names import MAX_NAME, fold
from rules.tables.ranges import read_span
from rules.tables.readers.draft import Draft, Line, dice_in, is_only_dice, read_weight, without_dice
from rules.tables.readers.layouts import unfolded
from rules.text import quote
from rules.uploads.grid import Grid, looks_like_date
from rules.uploads.limits import SPARE_ROWS

_ROLL = re.compile(r"(?:(?:die|dice) )?(?:rolls?|range)|die|dice|#")
_WEIGHT = re.compile(r"weights?|weighting|chance|probability|frequency|odds|percent|%")
_STAMP = re.compile(r"[# ]*(?:exported|generated|created|printed|date|source)(?: on| at| by)?:", re.IGNORECASE)
"""What a program writes above a table, which is no title."""
_ENDS = {("min", "max"), ("low", "high"), ("from", "to")}
_HEADINGS = re.compile(
    r"(?:result|name|item|text|description|outcome|effect|encounter|event|creature|monster|type|title|detail|note"
    r"|location|rumou?r|trait|npc|value|option)s?|entry|entries"
)

Rows = list[tuple[int, list[str]]]


@dataclass(frozen=True)
class _Key:
    """Where the ranges or weights are."""

    column: int
    start: int
    """The first row of results. The headings, if any, are just above."""
    weighted: bool = False


def read_keyed(grid: Grid, form: str) -> Draft | None:
    """The table, if one of the columns holds ranges or weights."""
    rows = _filled(unfolded(grid))
    if not rows or len(rows[0][1]) < 2:
        return None
    rows = _ends_joined(rows)
    key = next(_keys(rows), None)
    return _draft(rows, key, form) if key else None


def read_unkeyed(grid: Grid, form: str, *, headed: bool = False) -> Draft:
    """Several columns with no numbers to roll. The first row is headings if it looks like them."""
    rows = _filled(grid)
    if not rows:
        return _draft(rows, None, form)
    start = next((at for at, (_, row) in enumerate(rows[:SPARE_ROWS]) if sum(map(bool, row)) > 1), 0)
    if headed:
        start = 0
    headed = headed or _look_like_headings(rows[start][1], rows[start + 1 :])
    draft = _draft(rows, _Key(-1, start + 1) if headed else None, form)
    draft.headed = headed
    draft.first = list(draft.columns if headed else draft.lines[0].cells)
    return draft


def _look_like_headings(row: list[str], below: Rows) -> bool:
    """Headings have a usual word among them, or are short, free of numbers and unlike the cells below."""
    if any(map(is_heading, row)):
        return True
    cells = [(at, cell) for at, cell in enumerate(row) if cell]
    brief = all(len(cell.split()) <= 3 and not re.search("[0-9.!]", cell) for _, cell in cells)
    repeated = any(other[at] == cell for _, other in below[:200] for at, cell in cells)
    return len(below) > 1 and brief and not repeated


def _filled(grid: Grid) -> Rows:
    """The rows that hold anything, with their numbers, less any blank margin."""
    rows = [(number, row) for number, row in enumerate(grid, 1) if any(row)]
    margin = min((next(at for at, cell in enumerate(row) if cell) for _, row in rows), default=0)
    return [(number, row[margin:]) for number, row in rows]


def _ends_joined(rows: Rows) -> Rows:
    """Columns headed Min and Max, as one of ranges."""
    for top, (_, headings) in enumerate(rows[:SPARE_ROWS]):
        if len(headings) > 2 and (_word(headings[0]), _word(headings[1])) in _ENDS:
            joined = [(number, [" to ".join(filter(None, row[:2])), *row[2:]]) for number, row in rows[top + 1 :]]
            return [(rows[top][0], ["Roll", *headings[2:]]), *joined]
    return rows


def _keys(rows: Rows) -> Iterator[_Key]:
    """The likeliest first: under dice, ranges that climb, under a word for weight, any other numbers."""
    columns = range(min(len(rows[0][1]), 50))
    yield from (key for at in columns if (key := _under(rows, at, _heads_ranges)))
    numbered = [key for at in columns if (key := _numbered(rows, at))]
    yield from (key for key in numbered if _climbs(rows[key.start :], key.column))
    for at in columns:
        if key := _under(rows, at, lambda cell: bool(_WEIGHT.fullmatch(_word(cell)))):
            yield _Key(at, key.start, weighted=not _has_range(rows[key.start :], at))
    yield from numbered
    if is_only_dice(rows[0][1][0]) and any(read_span(row[0]) for _, row in rows[1:200]):
        yield _Key(0, 1)  # so that the first row which is no range is refused by name


def _numbered(rows: Rows, column: int) -> _Key | None:
    start = next((top for top, (_, row) in enumerate(rows[:SPARE_ROWS]) if _is_key(row[column])), None)
    if start is None or not _mostly_keys(rows[start:], column):
        return None
    return _Key(column, start) if column == 0 or _has_range(rows[start:], column) else None


def _climbs(rows: Rows, column: int) -> bool:
    """Whether it has ranges that mostly follow on from each other, as amounts of damage or treasure do not."""
    spans = sorted(span for _, row in rows[:200] if (span := read_span(row[column])))
    following = sum(after.low == before.high + 1 for before, after in pairwise(spans))
    return 2 * following >= len(spans) - 1 > 0 and _has_range(rows[:200], column)


def _chances(rows: Rows, headings: list[str], columns: list[int]) -> list[int]:
    """The columns that only restate the ranges: they are headed as chances, and add up to a certainty."""
    named = [at for at in columns if _WEIGHT.fullmatch(_word(headings[at])) and "weigh" not in _word(headings[at])]
    totals = {at: sum(read_weight(row[at]) or 0 for _, row in rows) for at in named}
    return [at for at, total in totals.items() if 0.97 <= total <= 1.03 or 97 <= total <= 103][: len(columns) - 1]


def _under(rows: Rows, column: int, heads: Callable[[str], bool]) -> _Key | None:
    start = 0
    for top, (_, row) in enumerate(rows[:SPARE_ROWS]):
        if read_span(row[0]) or read_span(row[column]):
            break
        if heads(row[column]):
            start = top + 1
    if start == len(rows) > 1:
        return None
    return _Key(column, start) if start and _mostly_keys(rows[start:], column) else None


def _heads_ranges(cell: str) -> bool:
    return bool(dice_in(cell) or _ROLL.fullmatch(_word(cell)))


def _is_key(cell: str) -> bool:
    return bool(read_span(cell) or looks_like_date(cell) or read_weight(cell))


def _mostly_keys(rows: Rows, column: int) -> bool:
    return 2 * sum(_is_key(row[column]) for _, row in rows[:200]) >= len(rows[:200])


def _has_range(rows: Rows, column: int) -> bool:
    return any((span := read_span(row[column])) and span.low != span.high for _, row in rows[:2000])


def _draft(rows: Rows, key: _Key | None, form: str) -> Draft:
    column, start = (key.column, key.start) if key else (-1, 0)
    above = [row for _, row in rows[:start]]
    headings = above.pop() if above and (column < 0 or sum(map(bool, above[-1])) > 1) else None
    used = [at for at in range(len(rows[0][1]) if rows else 0) if at != column]
    used = [at for at in used if any(row[at] for _, row in rows[start:])] or used[:1]
    ranged = key and column >= 0 and not key.weighted
    chances = _chances(rows[start:], headings, used) if headings and ranged else []
    used = [at for at in used if at not in chances]
    # A comma that was not quoted spills the rest of a result into columns with no heading.
    named = [at for at in used if headings and headings[at]]
    spilt = [at for at in used if named and at > named[-1]]
    used = used[: len(used) - len(spilt)]
    draft = Draft(form, weighted=bool(key and key.weighted), columns=[headings[at] if headings else "" for at in used])
    if headings:
        draft.assumed = [f"The ranges decide, so the column {quote(headings[at])} is left out." for at in chances]
    for number, row in rows[start:]:
        cells = [row[at] for at in used]
        cells[-1] = ", ".join(filter(None, [cells[-1], *(row[at] for at in spilt)]))
        draft.lines.append(Line(number, row[column] if column >= 0 else "", cells))
    if draft.weighted and draft.lines and _word(draft.lines[-1].cells[0]) in ("total", "totals", "sum"):
        draft.lines.pop()
    titles = [cell for row in above if sum(map(bool, row)) == 1 for cell in row if cell]
    draft.title = next((without_dice(title) for title in titles if not _STAMP.match(title)), "")
    draft.dice = next(filter(None, map(dice_in, [headings[column] if headings else "", *titles])), "")
    return draft


def is_heading(line: str) -> bool:
    return bool(_HEADINGS.fullmatch(_word(line)))


def _word(cell: str) -> str:
    """A cell as a heading is compared. No long one is a heading."""
    return fold(cell) if len(cell) <= MAX_NAME else ""
