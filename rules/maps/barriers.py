"""Straight lines against walls and cells. It loads shapely, so import it only where it is needed."""

from collections.abc import Sequence
from itertools import pairwise

import numpy
import shapely

from rules.maps.cells import Cell
from rules.maps.grids import Grid, Point

TOUCH = 1 + 1e-6
"""A cell is grown by this much, so that a line along its border meets it whatever the rounding."""
_SLIVER = 1e-3


class Barriers:
    """Lines that nothing may cross or touch."""

    def __init__(self, lines: Sequence[Sequence[Point]]) -> None:
        segments = [pair for line in lines for pair in pairwise(line) if pair[0] != pair[1]]
        self._all = shapely.multilinestrings(numpy.array(segments)) if segments else None
        shapely.prepare(self._all)

    def clear(self, start: Point, ends: Sequence[Point]) -> list[bool]:
        """For each end, whether the line to it from `start` meets nothing."""
        if self._all is None or not len(ends):
            return [True] * len(ends)
        return [not met for met in shapely.intersects(self._all, _rays(start, ends)).tolist()]


class Screens:
    """Cells that block a line which passes through them, but not one which starts or ends in them."""

    def __init__(self, grid: Grid, cells: Sequence[Cell]) -> None:
        self._grid = grid
        self._cells = cells
        self._tree = shapely.STRtree([shapely.Polygon(grid.outline(cell, TOUCH)) for cell in cells])

    def clear(self, start: Cell, end: Cell) -> bool:
        if self._grid.distance(start, end) <= 1 or end in self._grid.neighbours(start):
            return True
        ray = shapely.LineString([self._grid.centre(start), self._grid.centre(end)])
        return all(self._cells[index] in (start, end) for index in self._tree.query(ray, "intersects").tolist())


def crossed(grid: Grid, start: Cell, end: Cell, cells: Sequence[Cell]) -> list[Cell]:
    """Those of `cells` that the line between two centres passes through or along. Touching a corner is not enough."""
    if not cells or start == end:
        return []
    ray = shapely.LineString([grid.centre(start), grid.centre(end)])
    shapes = shapely.polygons(numpy.array([grid.outline(cell, TOUCH) for cell in cells]))
    lengths = numpy.asarray(shapely.length(shapely.intersection(shapes, ray))).tolist()
    return [cell for cell, length in zip(cells, lengths, strict=True) if length > _SLIVER]


def _rays(start: Point, ends: Sequence[Point]) -> "numpy.typing.NDArray[numpy.object_]":
    points = numpy.empty((len(ends), 2, 2))
    points[:, 0] = start
    points[:, 1] = ends
    return numpy.asarray(shapely.linestrings(points))
