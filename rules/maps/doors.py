"""Doors, whether they fill a cell or are a line."""

from collections.abc import Iterator
from math import dist

from rules.maps.cells import Cell
from rules.maps.grids import GRIDS, Grid
from rules.maps.layout import DOOR, OPEN_DOOR, Door, Layout, points_of

DoorId = Cell | int
"""Its cell, or its place among the layout's lines."""


def doors_of(layout: Layout) -> Iterator[DoorId]:
    for row, marks in enumerate(layout.rows):
        yield from (Cell(column, row) for column, mark in enumerate(marks) if mark in (DOOR, OPEN_DOOR))
    yield from range(len(layout.doors))


def door_at(layout: Layout, cell: Cell) -> DoorId | None:
    """The door that fills a cell, or else the nearest line beside it."""
    if layout.mark(cell) in (DOOR, OPEN_DOOR):
        return cell
    grid = GRIDS[layout.grid]
    beside = [index for index, door in enumerate(layout.doors) if _gap(grid, cell, door) <= 1]
    return min(beside, key=lambda index: _gap(grid, cell, layout.doors[index]), default=None)


def cells_by(layout: Layout, door: DoorId) -> list[Cell]:
    """Those from which one can reach it."""
    grid = GRIDS[layout.grid]
    if isinstance(door, Cell):
        return [door, *grid.neighbours(door)]
    line = layout.doors[door]
    ends = [grid.cell_at(end) for end in points_of(line.ends)]
    around = {cell for end in ends for cell in (end, *grid.neighbours(end))}
    return [cell for cell in around if _gap(grid, cell, line) <= 1.2]


def sides_of(grid: Grid, door: Door) -> list[Cell]:
    """The cells half a step out from its middle."""
    (x, y), (far_x, far_y) = points_of(door.ends)
    half = 0.5 / (dist((x, y), (far_x, far_y)) or 1)
    across, down = (y - far_y) * half, (far_x - x) * half
    return [grid.cell_at(((x + far_x) / 2 + way * across, (y + far_y) / 2 + way * down)) for way in (1, -1)]


def is_ajar(layout: Layout, door: DoorId) -> bool:
    return layout.mark(door) == OPEN_DOOR if isinstance(door, Cell) else layout.doors[door].open


def swing(layout: Layout, door: DoorId, *, ajar: bool) -> None:
    if isinstance(door, Cell):
        layout.paint([door], OPEN_DOOR if ajar else DOOR)
    else:
        layout.doors[door].open = ajar


def _gap(grid: Grid, cell: Cell, door: Door) -> float:
    """From a cell's centre to the nearest of three points along a door."""
    (x, y), (far_x, far_y) = points_of(door.ends)
    along = ((x + (far_x - x) * part, y + (far_y - y) * part) for part in (0.25, 0.5, 0.75))
    return min(dist(grid.centre(cell), point) for point in along)
