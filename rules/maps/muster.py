"""Where to set down someone who has no place."""

from collections.abc import Callable, Collection, Iterator, Set
from math import dist

from rules.maps.cells import Cell, cell_named
from rules.maps.ground import Ground
from rules.pacing import paced


def outwards(ground: Ground, starts: Collection[Cell], within: Set[Cell] | None = None) -> Iterator[Cell]:
    """The cells that can be walked to from any of the starts, nearest first, keeping `within` some if given."""
    ring = sorted(set(starts))
    done = set(ring)
    while ring:
        yield from ring
        fresh = {to for cell in ring for to in ground.exits(cell).values()} - done
        ring = sorted(fresh if within is None else fresh & within)
        done.update(ring)


def nearest_open(ground: Ground, cell: Cell) -> Cell | None:
    centre = ground.grid.centre(cell)
    return min(ground.open_cells, key=lambda each: dist(ground.grid.centre(each), centre), default=None)


def first_place(ground: Ground, apart: int, *, east: bool = False) -> Cell | None:
    """For the first to arrive: the plan's start, or else to one side of the middle, and not shut in a pillar."""
    start = cell_named(ground.layout.start)
    if start and ground.is_open(start) and not east:
        return start
    columns, rows = ground.size
    aim = ground.grid.centre(Cell((columns - 1 + (apart if east else -apart)) // 2, (rows - 1) // 2))
    nearest = sorted(ground.open_cells, key=lambda cell: dist(ground.grid.centre(cell), aim))
    return next((cell for cell in nearest if len(ground.exits(cell)) > 2), nearest[0] if nearest else None)


def opposite(
    ground: Ground, enemies: Collection[Cell], apart: int, suits: Callable[[Cell], bool], *, east: bool
) -> Cell:
    """A cell `apart` from the nearest enemy, or as near that as there is. One that `suits` is preferred."""
    middle = sum(cell.row for cell in enemies) / len(enemies)

    def badness(cell: Cell) -> tuple[bool, int, bool, float, int]:
        gap = min(ground.grid.distance(cell, enemy) for enemy in enemies)
        awkward = ground.is_cover(cell) or ground.terrain(cell) is not None
        return not suits(cell), abs(gap - apart), awkward, abs(cell.row - middle), -cell.column if east else cell.column

    ranked = sorted((badness(cell), at, cell) for at, cell in enumerate(paced(ground.open_cells)))
    return next(cell for *_, cell in ranked if ground.exits(cell) or cell in enemies)
