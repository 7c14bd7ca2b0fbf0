"""A map that is ready to be asked: what is in a cell, where one can step, and what one can see."""

from collections.abc import Iterable, Set
from functools import cached_property, lru_cache
from itertools import chain, compress
from math import ceil, dist
from typing import TYPE_CHECKING

from rules.maps.cells import Cell, cell_named
from rules.maps.doors import sides_of
from rules.maps.grids import GRIDS, Facing
from rules.maps.layout import COVER, DOOR, TERRAIN_MARKS, WALL, Layout, Terrain, points_of
from rules.maps.regions import Region
from rules.pacing import paced

if TYPE_CHECKING:
    from rules.maps.barriers import Barriers, Screens

_VIEWS_KEPT = 256


class Ground:
    """It remembers its answers, so its layout must not change. It knows nothing of who stands where."""

    def __init__(self, layout: Layout, terrains: Iterable[Terrain] = (), scale: str = "", picture: str = "") -> None:
        self.layout = layout
        self.scale = scale
        """The name of the game's scale at which it is drawn."""
        self.picture = picture
        """The name under which its picture is stored, if it has one."""
        self.grid = GRIDS[layout.grid]
        self.size = layout.size
        known = {terrain.name: terrain for terrain in terrains}
        self._terrains = {mark: known.get(name) for mark, name in zip(TERRAIN_MARKS, layout.terrains, strict=False)}
        self._exits: dict[Cell, dict[Facing, Cell]] = {}
        self._view = lru_cache(_VIEWS_KEPT)(self._look_round)

    def is_open(self, cell: Cell) -> bool:
        """Whether one can stand there: it is on the map, and is neither a wall nor a closed door."""
        return self.size.holds(cell) and self.layout.mark(cell) not in (WALL, DOOR)

    def is_cover(self, cell: Cell) -> bool:
        return self.size.holds(cell) and self.layout.mark(cell) == COVER

    def terrain(self, cell: Cell) -> Terrain | None:
        return self._terrains.get(self.layout.mark(cell))

    def label(self, cell: Cell) -> str:
        return self.layout.labels.get(str(cell), "")

    @cached_property
    def open_cells(self) -> list[Cell]:
        return [cell for cell in paced(self.size.cells()) if self.is_open(cell)]

    @cached_property
    def labelled(self) -> frozenset[Cell]:
        return frozenset(filter(None, map(cell_named, self.layout.labels)))

    @cached_property
    def door_sides(self) -> list[list[Cell]]:
        """For each of the layout's doors that is a line, the cells on its two sides."""
        return [sides_of(self.grid, door) for door in self.layout.doors]

    @cached_property
    def fingerprint(self) -> int:
        return hash((self.layout.model_dump_json(), self.picture))

    def with_walls(self, cells: Set[Cell]) -> frozenset[Cell]:
        """These cells, and the walls and closed doors beside them."""
        return frozenset([*cells, *(wall for wall, beside in self._faces.items() if not cells.isdisjoint(beside))])

    def exits(self, cell: Cell) -> dict[Facing, Cell]:
        """The cells that are one step away, by direction. No step crosses a wall or cuts its corner."""
        if cell not in self._exits:
            near = {facing: to for facing in self.grid.facings if self.is_open(to := self.grid.neighbour(cell, facing))}
            clear = self._barriers.clear(self.grid.centre(cell), [self.grid.centre(to) for to in near.values()])
            self._exits[cell] = {facing: to for (facing, to), free in zip(near.items(), clear, strict=True) if free}
        return self._exits[cell]

    def sees(self, one: Cell, other: Cell) -> bool:
        """Whether the line from centre to centre touches no wall or closed door, and passes no screening terrain."""
        return one == other or (self.unwalled(one, other) and self._unscreened(one, other))

    def unwalled(self, one: Cell, other: Cell) -> bool:
        """The same, heeding only walls and closed doors, as a blast does."""
        if not (self.is_open(one) and self.is_open(other)):
            return False
        return one == other or self._barriers.clear(self.grid.centre(one), [self.grid.centre(other)])[0]

    def seen_from(self, cell: Cell) -> Region:
        """Every cell that `sees` allows."""
        return self._view(cell)

    def between(self, one: Cell, other: Cell) -> list[Cell]:
        """The cells that the line from centre to centre passes through or along, nearest first, without its ends."""
        from rules.maps.barriers import crossed

        (x, y), (far_x, far_y) = self.grid.centre(one), self.grid.centre(other)
        steps = ceil(dist((x, y), (far_x, far_y))) or 1
        along = [self.grid.cell_at((x + (far_x - x) * n / steps, y + (far_y - y) * n / steps)) for n in range(steps)]
        near = {cell for each in [*along, other] for cell in (each, *self.grid.neighbours(each))} - {one, other}
        found = crossed(self.grid, one, other, [cell for cell in near if self.size.holds(cell)])
        return sorted(found, key=lambda cell: (dist(self.grid.centre(cell), (x, y)), cell))

    def is_covered(self, target: Cell, shooter: Cell) -> bool:
        """Whether low cover is next to the target, in the line of fire. Cover next to the shooter hinders nothing."""
        from rules.maps.barriers import crossed

        own = {shooter, *self.grid.neighbours(shooter)}
        beside = [cell for cell in self.grid.neighbours(target) if self.is_cover(cell) and cell not in own]
        return bool(crossed(self.grid, shooter, target, beside))

    def _look_round(self, cell: Cell) -> Region:
        if not self.is_open(cell):
            return Region.of([cell])
        clear = self._barriers.clear(self.grid.centre(cell), self._centres)
        unwalled = list(compress(self.open_cells, clear))
        return Region.of([cell, *(self._screens.passed(cell, unwalled) if self._screens else unwalled)])

    def _unscreened(self, one: Cell, other: Cell) -> bool:
        return self._screens is None or bool(self._screens.passed(one, [other]))

    @cached_property
    def _centres(self) -> list[tuple[float, float]]:
        return [self.grid.centre(cell) for cell in self.open_cells]

    @cached_property
    def _faces(self) -> dict[Cell, list[Cell]]:
        """Each wall or closed door that has open cells beside it, with those cells."""
        solid = (cell for cell in paced(self.size.cells()) if not self.is_open(cell))
        return {cell: beside for cell in solid if (beside := list(filter(self.is_open, self.grid.neighbours(cell))))}

    @cached_property
    def _barriers(self) -> "Barriers":
        from rules.maps.barriers import Barriers, ring

        lines = [*self.layout.walls, *(door.ends for door in self.layout.doors if not door.open)]
        return Barriers(chain((ring(self.grid, cell) for cell in self._faces), map(points_of, lines)))

    @cached_property
    def _screens(self) -> "Screens | None":
        from rules.maps.barriers import Screens

        cells = [cell for cell in self.open_cells if (terrain := self.terrain(cell)) and terrain.screens]
        return Screens(self.grid, cells) if cells else None
