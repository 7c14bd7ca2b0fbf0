"""What a reader is asked for, and what it gives."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil

from rules.maps.cells import Size, checked_size
from rules.maps.grids import Grid, Point
from rules.maps.layout import Layout, Terrain

_SLACK = 0.05


@dataclass(frozen=True)
class Wanted:
    grid: Grid
    terrains: Sequence[Terrain] = ()
    feet: float = 5
    """Across one cell."""
    size: Size | None = None
    """If it was given by hand."""

    def size_over(self, span: Point) -> Size:
        """The size of a grid that covers this width and height."""
        columns = ceil(span[0] / self.grid.pitch - _SLACK)
        return checked_size(max(columns, 1), max(ceil(span[1] - _SLACK), 1))


@dataclass
class Reading:
    layout: Layout
    picture: bytes = b""
    """Scaled down for storing."""
    notes: list[str] = field(default_factory=list)
    """What was guessed or passed over."""
