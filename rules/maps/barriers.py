"""Straight lines against walls and cells. It loads shapely, so import it only where it is needed."""

from collections.abc import Iterable, Sequence
from itertools import compress, pairwise

import numpy
import shapely
from numpy.typing import NDArray

from rules.maps.cells import Cell
from rules.maps.grids import Grid, Point
from rules.pacing import breathe, paced

TOUCH = 1 + 1e-6
"""A cell is grown by this much, so that a line along its border meets it whatever the rounding."""
_PAST_A_CELL = 0.72
"""Further than any corner is from its centre."""
_SLIVER = 1e-3
_RAYS_AT_ONCE = 64
"""Among the most walls that a map may have, that many take some 10 ms."""

Points = NDArray[numpy.float64]


class Barriers:
    """Lines that nothing may cross or touch."""

    def __init__(self, lines: Iterable[Sequence[Point]]) -> None:
        segments = [pair for line in paced(lines) for pair in pairwise(line) if pair[0] != pair[1]]
        self._all = shapely.multilinestrings(numpy.array(segments)) if segments else None
        shapely.prepare(self._all)
        breathe()

    def clear(self, start: Point | Points, ends: Sequence[Point] | Points) -> list[bool]:
        """For each end, whether the line to it from `start` meets nothing."""
        if self._all is None or not len(ends):
            return [True] * len(ends)
        rays = _rays(start, ends)
        batches = (rays[at : at + _RAYS_AT_ONCE] for at in range(0, len(rays), _RAYS_AT_ONCE))
        return [not met for batch in paced(batches) for met in shapely.intersects(self._all, batch).tolist()]


class Screens:
    """Cells that block a line which passes through them, but not one which starts or ends in them."""

    def __init__(self, grid: Grid, cells: Sequence[Cell]) -> None:
        self._grid = grid
        self._cells = cells
        self._tree = shapely.STRtree([shapely.Polygon(ring(grid, cell)) for cell in paced(cells)])
        self._edges = Barriers(ring(grid, cell) for cell in cells)

    def passed(self, start: Cell, ends: Sequence[Cell]) -> list[Cell]:
        """Those of `ends` to which the line is clear. One can always see into the next cell."""
        near = {start, *self._grid.neighbours(start)}
        far = self._sifted(start, [end for end in ends if end not in near])
        rays = _rays(self._grid.centre(start), numpy.array([self._grid.centre(end) for end in far]).reshape(-1, 2))
        met = zip(*self._tree.query(rays, "intersects").tolist(), strict=True)
        blocked = {far[ray] for ray, screen in met if self._cells[screen] not in (start, far[ray])}
        return [*(end for end in ends if end in near), *(end for end in far if end not in blocked)]

    def _sifted(self, start: Cell, ends: list[Cell]) -> list[Cell]:
        """Quickly drops most of those that are blocked, by testing each line without its first and last cell."""
        if not ends:
            return []
        here = numpy.array(self._grid.centre(start))
        there = numpy.array([self._grid.centre(end) for end in ends])
        trim = (there - here) * _PAST_A_CELL / numpy.linalg.norm(there - here, axis=1, keepdims=True)
        return list(compress(ends, self._edges.clear(here + trim, there - trim)))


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
