"""Where things go in a picture."""

from dataclasses import dataclass
from functools import cached_property

from rules.maps.cells import Cell, Size
from rules.maps.grids import Grid, Point
from rules.maps.view import Window

SIDE = 840
"""About how many pixels the cells take, along the longer side."""
LEAST_CELL, MOST_CELL = 20, 120
BORDER = 8


@dataclass(frozen=True)
class Frame:
    grid: Grid
    window: Window
    fineness: int = 1
    """How many times larger than the picture it is drawn, for smooth edges."""

    @cached_property
    def cell(self) -> int:
        """Pixels from a cell to the one below it."""
        return min(max(int(SIDE / max(self._extent)), LEAST_CELL), MOST_CELL) * self.fineness

    @cached_property
    def ruler(self) -> int:
        """The breadth of the strips that name the columns and rows."""
        return 44 * self.fineness

    @cached_property
    def size(self) -> tuple[int, int]:
        cell = self.cell // self.fineness
        width, height = (round(length * cell + BORDER) * self.fineness + self.ruler for length in self._extent)
        return width, height

    @cached_property
    def cells(self) -> list[Cell]:
        return [Cell(column, row) for row in self.window.rows for column in self.window.columns]

    def at(self, point: Point) -> Point:
        left, top = self.window.columns[0] * self.grid.pitch, self.window.rows[0]
        return self.ruler + (point[0] - left) * self.cell, self.ruler + (point[1] - top) * self.cell

    def centre(self, cell: Cell) -> Point:
        return self.at(self.grid.centre(cell))

    def outline(self, cell: Cell, scale: float = 1) -> list[Point]:
        return [self.at(corner) for corner in self.grid.outline(cell, scale)]

    def around(self, cell: Cell, *offsets: float) -> list[float]:
        """x, y, x, y… in pixels, from the same in cells from a cell's centre."""
        centre = self.centre(cell)
        return [centre[index % 2] + offset * self.cell for index, offset in enumerate(offsets)]

    def stroke(self, share: float) -> int:
        """A line's width, as a share of a cell."""
        return max(round(share * self.cell), self.fineness)

    @cached_property
    def _extent(self) -> Point:
        return self.grid.extent(Size(len(self.window.columns), len(self.window.rows)))
