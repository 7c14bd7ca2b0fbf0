"""Rubbing out the walls and doors that a file gave. It loads shapely, so import it only where it is needed."""

from collections.abc import Collection, Iterator
from itertools import groupby

import shapely
from shapely.geometry.base import BaseGeometry

from rules.errors import Refusal
from rules.maps.barriers import ring
from rules.maps.cells import Cell
from rules.maps.grids import GRIDS, Grid
from rules.maps.layout import FINE, MAX_SEGMENTS, Layout, points_of
from rules.pacing import paced

_MARGIN = 0.05
"""A line this near the outer edge of the cells, in cells, counts as lying along it."""


def rub_out(layout: Layout, cells: Collection[Cell]) -> bool:
    """Take away what lies within these cells or between them, and leave their outer edge. Returns whether any went."""
    area = _inside(GRIDS[layout.grid], cells)
    walls = [piece for wall in paced(layout.walls) for piece in _outside(wall, area)]
    doors = [door for door in layout.doors if not area.contains(shapely.LineString(points_of(door.ends)).centroid)]
    if sum(len(wall) // 2 - 1 for wall in walls) > MAX_SEGMENTS:
        raise Refusal(f"That would cut the walls into over {MAX_SEGMENTS:,} segments. Rub out a larger block.")
    went = walls != layout.walls or doors != layout.doors
    layout.walls = walls
    layout.doors = doors
    return went


def _inside(grid: Grid, cells: Collection[Cell]) -> BaseGeometry:
    columns = [list(column) for _, column in groupby(sorted(cells), key=lambda cell: cell.column)]
    strips = [shapely.union_all([shapely.Polygon(ring(grid, cell)) for cell in column]) for column in paced(columns)]
    area = shapely.union_all(strips).buffer(-_MARGIN, join_style="mitre")
    shapely.prepare(area)
    return area


def _outside(wall: list[int], area: BaseGeometry) -> Iterator[list[int]]:
    line = shapely.LineString(points_of(wall))
    if not area.intersects(line):
        yield wall
    elif not area.contains(line):
        pieces = (piece for piece in shapely.get_parts(line.difference(area)) if piece.length > 2 * _MARGIN)
        yield from ([round(number * FINE) for point in piece.coords for number in point] for piece in pieces)
