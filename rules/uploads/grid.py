"""Rows of cells, from CSV with any usual separator or from a workbook, and back to CSV."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import islice

from rules.errors import Refusal
from rules.pacing import paced
from rules.uploads.limits import MAX_BYTES, SPARE_ROWS, check_cells, check_rows, check_size
from rules.uploads.text import ZIP, read_text
from rules.uploads.workbook import read_workbook

Grid = list[list[str]]

SEPARATORS = "\t;,|"

csv.field_size_limit(MAX_BYTES)

_DECLARED = re.compile(r'"?sep=([^\w\n"])"?[,;\t]*(?=\n)', re.IGNORECASE)
_QUOTED_FIRST = re.compile(f'"(?:[^"]|"")*+"([{SEPARATORS}])"')
_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\.?"
_DATE = re.compile(
    rf"[0-9]{{1,4}}(?:[-/.] ?[0-9]{{1,4}}){{2}}(?:[ T][0-9:]+)?|[0-9]{{1,2}}/[0-9]{{1,2}}|[0-9]{{1,2}}月[0-9]{{1,2}}日"
    rf"|[0-9]{{1,2}}[-/. ]{{1,2}}{_MONTH}(?:[-/ ][0-9]{{2,4}})?|{_MONTH}[-/ ][0-9]{{1,4}}",
    re.IGNORECASE,
)
_WHOLE = re.compile("0|-?[1-9][0-9]{0,10}")
_CONVERTED = re.compile(
    r"[=+\-@＝＋－＠].*|[$£€(.]?[0-9][0-9\s.,:/%e)+-]*(?:[ap]m)?|true|false", re.IGNORECASE | re.DOTALL
)


def read_grid(data: bytes) -> Grid:
    """Trimmed cells, in rows of one width. Blank rows above the last stay, so row n of the file is `grid[n - 1]`."""
    check_size(len(data))
    grid = squared(read_workbook(data)) if data.startswith(ZIP) else split_grid(read_text(data))
    if not grid:
        raise Refusal("That file has no filled cells. Save or export it again.")
    return grid


def split_grid(text: str) -> Grid:
    if declared := _DECLARED.match(text):
        return split_at(text[declared.end() :], declared[1])
    if quoted := _QUOTED_FIRST.match(text):
        return split_at(text, quoted[1])
    return split_at(text, max(SEPARATORS, key=lambda separator: _fit(text, separator)))


def split_at(text: str, separator: str) -> Grid:
    rows: Grid = []
    filled = cells = 0
    try:
        for row in paced(_reader(text, separator)):
            filled += any(map(str.strip, row))
            cells += len(row) or 1
            check_rows(filled, SPARE_ROWS)
            check_cells(cells)
            rows.append([_unguarded(cell.strip()) for cell in row])
    except csv.Error:
        raise Refusal(
            f'Row {len(rows) + 1} has a quotation mark that is never closed. Close it, or write it twice ("").'
        ) from None
    return squared(rows)


def squared(rows: Iterable[list[str]]) -> Grid:
    grid = [[cell.strip() for cell in row] for row in rows]
    while grid and not any(grid[-1]):
        grid.pop()
    check_rows(sum(map(any, grid)), SPARE_ROWS)
    width = max((at + 1 for row in grid for at, cell in enumerate(row) if cell), default=0)
    check_cells(width * len(grid))
    return [(row + [""] * width)[:width] for row in grid]


def looks_like_date(cell: str) -> bool:
    """Whether a spreadsheet may have made this out of something like `1-3`."""
    return bool(_DATE.fullmatch(cell))


def write_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """CSV that `read_grid` reads back. An apostrophe guards each cell that would become a formula or a date."""
    out = StringIO()
    cells = ([f"'{cell}" if _needs_guard(str(cell)) else cell for cell in row] for row in rows)
    csv.writer(out, quoting=csv.QUOTE_ALL).writerows(cells)
    return out.getvalue().encode("utf-8-sig")


def _needs_guard(cell: str) -> bool:
    bare = cell.strip().lstrip("'")
    return not _WHOLE.fullmatch(bare) and bool(_CONVERTED.fullmatch(bare) or _DATE.fullmatch(bare))


def _unguarded(cell: str) -> str:
    if formula := re.fullmatch('="([^"]*)"', cell):  # the other common guard
        return formula[1]
    return cell[1:] if cell.startswith("'") and _needs_guard(cell) else cell


def _reader(text: str, separator: str) -> Iterator[list[str]]:
    """Forgives a space or words after a closing quote, but not a quote that swallows the rest of the file."""
    last = ["\ufdef"]
    for row in csv.reader(StringIO(f"{text}\n{last[0]}"), delimiter=separator, skipinitialspace=True):
        if row == last:
            return
        if row and row[-1].endswith(last[0]):
            raise csv.Error
        yield row


def _fit(text: str, separator: str) -> int:
    """How many of the first rows the separator cuts into one width, less those whose quotes it leaves stranded."""
    try:
        rows = list(islice(_reader(text, separator), 200))
    except csv.Error:
        rows = [line.split(separator) for line in text.split("\n", 200)[:200]]
    widths = Counter(len(row) for row in rows if len(row) > 1)
    stranded = sum(any(cell.endswith('"') for cell in row) for row in rows if len(row) > 1)
    return max(widths.values(), default=0) + widths.total() - stranded
