"""How tables are laid out on a page: one under another, or one folded into columns side by side."""

from collections.abc import Sequence
from itertools import pairwise

from rules.tables.ranges import leading_span, read_span
from rules.tables.readers.draft import dice_in
from rules.uploads.grid import Grid
from rules.uploads.limits import SPARE_ROWS

_MOST_HEADINGS = 4


def stacked(lines: Sequence[str]) -> list[slice]:
    """The lines of each table. Another begins where the numbers start again under a heading."""
    cuts = [0]
    lows: list[int] = []
    last = 0
    for at, line in enumerate(lines):
        if not (found := leading_span(line)) or not (span := read_span(found[0])):
            continue
        restarts = len(lows) > 1 and lows[-1] > lows[0] and span.low <= max(lows[0], 3) and span.low <= lows[-1]
        if restarts and (top := _heading_above(lines, last, at)):
            cuts.append(top)
            lows = []
        lows.append(span.low)
        last = at
    return [slice(*ends) for ends in pairwise([*cuts, len(lines)])]


def _heading_above(lines: Sequence[str], last_row: int, row: int) -> int | None:
    """The first line between two rows that is set off as a heading. Any before it carry on the row above."""
    for at in range(max(last_row + 1, row - _MOST_HEADINGS), row):
        line = lines[at]
        if line and (not lines[at - 1] or line.startswith("#") or dice_in(line.split()[0])):
            return at
    return None


def unfolded(grid: Grid) -> Grid:
    """A table printed as `d20, Name, d20, Name`, with each later part moved under the first."""
    for top, headings in enumerate(grid[:SPARE_ROWS]):
        if len(headings) < 4 or not headings[0] or headings[0] not in headings[2:]:
            continue
        width = headings.index(headings[0], 2)
        starts = range(0, len(headings), width)
        parts = [[(row[at : at + width] + [""] * width)[:width] for row in grid[top:]] for at in starts]
        firsts = [next(filter(None, (read_span(row[0]) for row in part[1:])), None) for part in parts]
        if all(part[0] == parts[0][0] for part in parts) and all(firsts) and len(set(firsts)) == len(parts):
            return [*(row[:width] for row in grid[: top + 1]), *(row for part in parts for row in part[1:])]
    return grid
