"""Where each fighter stands on the map."""

from typing import ClassVar

from pydantic import Field

from rules.maps.cells import Cell, cell_named
from rules.maps.grids import Facing
from rules.plugin.model.fight import Fighter
from rules.plugin.model.parts import Part


class Spot(Part):
    """A fighter's cell and facing. It is kept apart from the map, so that a move writes little."""

    key: ClassVar[str] = "spot"
    at: str = Field(default="", pattern="^([A-Z]{1,2}[0-9]{1,3})?$")
    facing: Facing = "n"


def cell_of(fighter: Fighter) -> Cell | None:
    """None where there is no map, or no room on it."""
    return cell_named(fighter.part(Spot).at)


def facing_of(fighter: Fighter) -> Facing:
    return fighter.part(Spot).facing


def stand(fighter: Fighter, cell: Cell | None, facing: Facing | None = None) -> None:
    """Put a fighter in a cell, or with None take them off the map."""
    spot = fighter.part(Spot)
    spot.at = str(cell) if cell else ""
    spot.facing = (facing or spot.facing) if cell else "n"
