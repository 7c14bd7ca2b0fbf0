"""A table from rows of cells: CSV, a workbook or a Markdown table."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from rules.errors import Refusal
from rules.names import MAX_NAME, fold
from rules.tables.ranges import read_span
from rules.tables.readers.draft import Draft, Line, dice_in, read_weight, without_dice
from rules.uploads.grid import Grid, looks_like_date, squared
from rules.uploads.limits import SPARE_ROWS, check_rows

_ROLL = re.compile(r"(?:(?:die|dice) )?(?:rolls?|range)|die|dice|#")
_WEIGHT = re.compile(r"weights?|weighting|chance|probability|frequency|odds|percent|%")
_ENDS = {("min", "max"), ("low", "high"), ("from", "to")}
_HEADINGS = re.compile(r"results?|names?|items?|entry|entries|text|description|outcome|effect|encounters?|events?")
_RULE = re.compile(r"[ \t]*\|?(?:[ \t]*:?-+:?[ \t]*\|)+(?:[ \t]*:?-+:?)?[ \t]*")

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
    rows = _filled(grid)
    if not rows or len(rows[0][1]) < 2:
        return None
    rows = _ends_joined(rows)
    key = next(_keys(rows), None)
    return _draft(rows, key, form) if key else None


def read_unkeyed(grid: Grid, form: str, *, headed: bool = False) -> Draft:
    """Several columns with no numbers to roll. The first row is headings if it has a usual one."""
    rows = _filled(grid)
    start = next((at for at, (_, row) in enumerate(rows[:SPARE_ROWS]) if sum(map(bool, row)) > 1), 0)
    if not rows or not (headed or any(_HEADINGS.fullmatch(_word(cell)) for cell in rows[start][1])):
        return _draft(rows, None, form)
    return _draft(rows, _Key(-1, start + 1), form)


def read_markdown(text: str) -> Draft | None:
    lines = text.split("\n")
    rules = [at for at, line in enumerate(lines) if at and "|" in line and _RULE.fullmatch(line)]
    if not rules:
        return None
    if len(rules) > 1:
        raise Refusal(f"That holds {len(rules)} Markdown tables. Send one at a time.")
    check_rows(sum("|" in line for line in lines), SPARE_ROWS)
    top = rules[0] - 1
    grid = squared(
        _piped(line) if at >= top and at != rules[0] and "|" in line else [] for at, line in enumerate(lines)
    )
    if grid[top:]:
        grid[top] = [cell.strip("*_` ") for cell in grid[top]]
    headed = bool(grid[top:] and any(grid[top]))
    draft = read_keyed(grid, "a Markdown table") or read_unkeyed(grid, "a Markdown table", headed=headed)
    draft.title = next((without_dice(line) for line in reversed(lines[:top]) if line.startswith("#")), "")
    return draft


def _piped(line: str) -> list[str]:
    cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|"))
    return [bare if read_span(bare := cell.strip("*_` ")) else cell.replace("\\|", "|") for cell in cells]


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
    """The likeliest first: under dice, under a word for weight, the first column, any column with a range."""
    columns = range(min(len(rows[0][1]), 50))
    yield from (key for at in columns if (key := _under(rows, at, _heads_ranges)))
    for at in columns:
        if key := _under(rows, at, lambda cell: bool(_WEIGHT.fullmatch(_word(cell)))):
            yield _Key(at, key.start, weighted=not _has_range(rows[key.start :], at))
    for at in columns:
        start = next((top for top, (_, row) in enumerate(rows[:SPARE_ROWS]) if _is_key(row[at])), None)
        if start is not None and _mostly_keys(rows[start:], at) and (at == 0 or _has_range(rows[start:], at)):
            yield _Key(at, start)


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
    return any((span := read_span(row[column])) and span.low != span.high for _, row in rows)


def _draft(rows: Rows, key: _Key | None, form: str) -> Draft:
    column, start = (key.column, key.start) if key else (-1, 0)
    above = [row for _, row in rows[:start]]
    headings = above.pop() if above and (column < 0 or sum(map(bool, above[-1])) > 1) else None
    used = [at for at in range(len(rows[0][1]) if rows else 0) if at != column]
    used = [at for at in used if any(row[at] for _, row in rows[start:])] or used[:1]
    # A comma that was not quoted spills the rest of a result into columns with no heading.
    named = [at for at in used if headings and headings[at]]
    spilt = [at for at in used if named and at > named[-1]]
    used = used[: len(used) - len(spilt)]
    draft = Draft(form, weighted=bool(key and key.weighted), columns=[headings[at] if headings else "" for at in used])
    for number, row in rows[start:]:
        cells = [row[at] for at in used]
        cells[-1] = ", ".join(filter(None, [cells[-1], *(row[at] for at in spilt)]))
        draft.lines.append(Line(number, row[column] if column >= 0 else "", cells))
    if draft.weighted and draft.lines and _word(draft.lines[-1].cells[0]) in ("total", "totals", "sum"):
        draft.lines.pop()
    titles = [cell for row in above if sum(map(bool, row)) == 1 for cell in row if cell]
    draft.title = without_dice(titles[0]) if titles else ""
    draft.dice = next(filter(None, map(dice_in, [headings[column] if headings else "", *titles])), "")
    return draft


def is_heading(line: str) -> bool:
    return bool(_HEADINGS.fullmatch(_word(line)))


def _word(cell: str) -> str:
    """A cell as a heading is compared. No long one is a heading."""
    return fold(cell) if len(cell) <= MAX_NAME else ""
