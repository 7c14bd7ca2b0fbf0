"""The cells that a blast, a cone or a line of fire takes in. Walls stop them all."""

from rules.maps.cells import Cell
from rules.maps.grids import Facing, degrees_apart
from rules.maps.ground import Ground


def blast(ground: Ground, centre: Cell, radius: int) -> list[Cell]:
    """Within `radius` cells of the centre, which is included, nearest first."""
    rows = range(max(centre.row - radius, 0), min(centre.row + radius + 1, ground.size.rows))
    columns = range(max(centre.column - radius, 0), min(centre.column + radius + 1, ground.size.columns))
    block = (Cell(column, row) for row in rows for column in columns)
    near = (cell for cell in block if ground.grid.distance(centre, cell) <= radius)
    caught = [cell for cell in near if ground.unwalled(centre, cell)]
    return sorted(caught, key=lambda cell: ground.grid.distance(centre, cell))


def cone(ground: Ground, apex: Cell, towards: Cell, length: int, degrees: float) -> list[Cell]:
    """Within `length` cells of the apex, which is left out, in a wedge `degrees` wide. Nearest first."""
    aim = ground.grid.bearing(apex, towards)
    around = (cell for cell in blast(ground, apex, length) if cell != apex)
    return [cell for cell in around if degrees_apart(ground.grid.bearing(apex, cell), aim) <= degrees / 2]


def scattered(ground: Ground, start: Cell, heading: Facing, cells: int) -> Cell:
    """Where something comes to rest that goes so many cells one way. A wall or the map's edge stops it short."""
    cell = start
    for _ in range(cells):
        cell = ground.exits(cell).get(heading, cell)
    return cell
