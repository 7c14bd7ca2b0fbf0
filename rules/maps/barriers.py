"""Straight lines against walls and cells. It loads shapely, so import it only where it is needed."""

from collections.abc import Sequence
from functools import cached_property
from itertools import compress, pairwise

import numpy
import shapely
from numpy.typing import NDArray

from rules.maps.cells import Cell
from rules.maps.grids import Grid, Point

TOUCH = 1 + 1e-6
"""A cell is grown by this much, so that a line along its border meets it whatever the rounding."""
_BEYOND = 1 + 1.2e-6
"""Just outside a cell that is so grown, and near enough to meet any other that shares the corner there."""
_SLIVER = 1e-3

Points = NDArray[numpy.float64]


class Barriers:
    """Lines that nothing may cross or touch."""

    def __init__(self, lines: Sequence[Sequence[Point]]) -> None:
        segments = [pair for line in lines for pair in pairwise(line) if pair[0] != pair[1]]
        self._all = shapely.multilinestrings(numpy.array(segments)) if segments else None
        shapely.prepare(self._all)

    def clear(self, start: Point | Points, ends: Sequence[Point] | Points) -> list[bool]:
        """For each end, whether the line to it from `start` meets nothing."""
        if self._all is None or not len(ends):
            return [True] * len(ends)
        return [not met for met in shapely.intersects(self._all, _rays(start, ends)).tolist()]


class Screens:
    """Cells that block a line which passes through them, but not one which starts or ends in them."""

    def __init__(self, grid: Grid, cells: Sequence[Cell]) -> None:
        self._grid = grid
        self._cells = frozenset(cells)
        self._all = Barriers([ring(grid, cell) for cell in cells])

    def passed(self, start: Cell, ends: Sequence[Cell]) -> list[Cell]:
        """Those of `ends` to which the line is clear. One that starts or ends in a screen is tested from its edge."""
        near = {start, *self._grid.neighbours(start)}
        far = [end for end in ends if end not in near]
        if not far:
            return list(ends)
        here = numpy.array(self._grid.centre(start))
        there = numpy.array([self._grid.centre(end) for end in far])
        along = there - here
        edge = along * (_BEYOND / (along @ self._sides.T).max(axis=1))[:, None]
        screened = numpy.array([end in self._cells for end in far])[:, None]
        clear = self._all.clear(here + edge * (start in self._cells), there - edge * screened)
        return [*(end for end in ends if end in near), *compress(far, clear)]

    @cached_property
    def _sides(self) -> Points:
        """For each side of a cell, the vector whose product with any point on that side is 1."""
        corners = numpy.array(self._grid.corners)
        middles = (corners + numpy.roll(corners, 1, axis=0)) / 2
        return numpy.asarray(middles / (middles**2).sum(axis=1)[:, None])


def ring(grid: Grid, cell: Cell) -> list[Point]:
    outline = grid.outline(cell, TOUCH)
    return [*outline, outline[0]]


def crossed(grid: Grid, start: Cell, end: Cell, cells: Sequence[Cell]) -> list[Cell]:
    """Those of `cells` that the line between two centres passes through or along. Touching a corner is not enough."""
    if not cells or start == end:
        return []
    ray = shapely.LineString([grid.centre(start), grid.centre(end)])
    shapes = shapely.polygons(numpy.array([grid.outline(cell, TOUCH) for cell in cells]))
    lengths = numpy.asarray(shapely.length(shapely.intersection(shapes, ray))).tolist()
    return [cell for cell, length in zip(cells, lengths, strict=True) if length > _SLIVER]


def _rays(start: Point | Points, ends: Sequence[Point] | Points) -> NDArray[numpy.object_]:
    points = numpy.empty((len(ends), 2, 2))
    points[:, 0] = start
    points[:, 1] = ends
    return numpy.asarray(shapely.linestrings(points))
