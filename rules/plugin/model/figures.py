"""A fighter on the map, as the rules of moving and sight are handed them."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import cached_property

from rules.maps.cells import Cell
from rules.maps.grids import Arc, Facing, Grid
from rules.maps.ground import Ground
from rules.plugin.combat.distance import Scale
from rules.plugin.model.fight import Fight, Fighter
from rules.plugin.model.positions import given_range, moved
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.model.spots import cell_of, facing_of, stand


@dataclass(frozen=True)
class Figure:
    """It tells only of those whom the fighter knows to be there, so no rule can give away anyone else."""

    scene: Scene
    fight: Fight
    ground: Ground
    fighter: Fighter
    length: int
    """Of a cell, in the first unit of the game's `Scale`."""
    knows: Callable[[Fighter], bool]
    can_act: Callable[[Sheet], bool]

    @property
    def sheet(self) -> Sheet:
        return self.fighter.sheet

    @property
    def grid(self) -> Grid:
        return self.ground.grid

    @property
    def cell(self) -> Cell:
        return place_of(self.fighter)

    @property
    def facing(self) -> Facing:
        return facing_of(self.fighter)

    @cached_property
    def others(self) -> list[Fighter]:
        """Everyone else on the map who is up."""
        placed = (each for each in self.fight.fighters if each is not self.fighter and cell_of(each))
        return [each for each in placed if self.knows(each) and self.can_act(each.sheet)]

    @property
    def foes(self) -> list[Fighter]:
        return [each for each in self.others if each.side != self.fighter.side]

    def within(self, cells: Collection[Cell], *, fallen: bool = False) -> list[Fighter]:
        """The others in these cells who are up, or with `fallen` in any state."""
        there = (each for each in self.fight.fighters if each is not self.fighter and cell_of(each) in cells)
        return [each for each in there if self.knows(each) and (fallen or self.can_act(each.sheet))]

    def arc_of(self, other: Fighter) -> Arc:
        """Whether the other is to this fighter's front, side or rear."""
        return self.grid.arc(self.cell, self.facing, place_of(other))

    def arc_from(self, other: Fighter) -> Arc:
        """Whether this fighter is to the other's front, side or rear."""
        return self.grid.arc(place_of(other), facing_of(other), self.cell)

    def of(self, other: Fighter) -> "Figure":
        return replace(self, fighter=other)

    def go(self, cell: Cell, facing: Facing | None = None) -> None:
        if cell != self.cell:
            moved(self.fight, self.fighter)
        stand(self.fighter, cell, facing)

    def face(self, other: Fighter) -> None:
        if place_of(other) != self.cell:
            self.go(self.cell, self.grid.facing_towards(self.cell, place_of(other)))


def place_of(fighter: Fighter) -> Cell:
    """The cell of someone who is known to be on the map."""
    cell = cell_of(fighter)
    assert cell is not None
    return cell


def cells_apart(grid: Grid, one: Fighter, other: Fighter) -> int | None:
    """None unless both are on the map. The next cell is 1 away, even on a diagonal."""
    here, there = cell_of(one), cell_of(other)
    if here is None or there is None:
        return None
    return 1 if there in grid.neighbours(here) else grid.distance(here, there)


def length_between(fight: Fight, one: Fighter, other: Fighter, *, scale: Scale, grid: Grid) -> int | None:
    """For a game whose unit is one cell: the range that holds, if it was given as a length, or else the map's."""
    given = given_range(fight, one, other)
    return scale.read(given.text).length if given else cells_apart(grid, one, other)
