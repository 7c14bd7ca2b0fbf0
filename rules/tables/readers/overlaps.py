"""Rows whose ranges overlap, recut so that each number has one row, which holds every result that covers it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rules.errors import Refusal
from rules.tables.inline import with_reroll_marked
from rules.tables.ranges import Span
from rules.tables.table import Entry


class Overlap(Refusal):
    """The table can be kept all the same, if that is what its gamemaster means."""


def overlap(entries: Sequence[Entry]) -> bool:
    """`entries` are lowest first."""
    return any(after.span.low <= before.span.high for before, after in pairwise(entries))


def recut(entries: Sequence[Entry]) -> Iterator[Entry]:
    """Lowest first, with the results in the order given."""
    edges: dict[int, set[int]] = defaultdict(set)
    for at, entry in enumerate(entries):
        edges[entry.span.low].add(at)
        edges[entry.span.high + 1].add(at)
    covering: set[int] = set()
    for low, end in pairwise(sorted(edges)):
        covering ^= edges[low]
        if covering:
            columns = zip(*(entries[at].cells for at in sorted(covering)), strict=True)
            cells = ("; ".join(with_reroll_marked(cell) for cell in column if cell) for column in columns)
            yield Entry(Span(low, end - 1), tuple(cells))
