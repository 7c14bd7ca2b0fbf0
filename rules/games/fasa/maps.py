"""The tactical map: squares of 1.5 metres, four figures to a square."""

from collections.abc import Iterable
from math import dist

from rules.games.fasa.combat.movement import Moves
from rules.games.fasa.health.body import status
from rules.games.fasa.state import FightState, Posture
from rules.maps.cells import Cell
from rules.maps.layout import Terrain
from rules.plugin.contract.combat import AttackRequest
from rules.plugin.contract.maps import MapRules, MapScale
from rules.plugin.model.fight import Fighter
from rules.plugin.model.figures import Figure, place_of
from rules.plugin.model.spots import cell_of


class Maps(MapRules):
    scales = (MapScale(name="1.5 m", aliases=("5 ft", "tactical"), room=4),)
    terrains = (
        Terrain(name="rubble", aliases=("difficult", "difficult terrain", "rough", "steep hill"), look="rubble"),
        Terrain(name="sand", aliases=("snow",), look="sand"),
        Terrain(name="water", look="water"),
    )
    faces = True
    moves = Moves()
    settles = ("from behind",)

    def referees(self, figure: Figure, target: Fighter) -> bool:
        return True

    def obstruction(self, figure: Figure, target: Fighter) -> str:
        ground = figure.ground
        here = figure.cell
        there = place_of(target)
        for one, other in ((target, figure.fighter), (figure.fighter, target)):
            if _posture(one) == "prone" and ground.is_covered(place_of(one), place_of(other)):
                return f"{one.sheet.name} is prone behind cover, so neither can see the other."
        in_line = {cell for each in figure.fight.fighters if (cell := cell_of(each)) and _is_between(here, cell, there)}
        standing = [each for each in figure.within(in_line) if _posture(each) == "standing"]
        return f"{standing[0].sheet.name} is standing in the line of sight." if standing else ""

    def cover_of(self, figure: Figure, target: Fighter) -> str:
        if not figure.ground.is_covered(place_of(target), figure.cell):
            return ""
        return "half concealed" if _posture(target) == "standing" else "mostly concealed"

    def modifiers(self, figure: Figure, target: Fighter, request: AttackRequest, *, melee: bool) -> Iterable[str]:
        return ["from behind"] if melee and figure.arc_from(target) == "rear" else []


def _posture(fighter: Fighter) -> Posture:
    return "prone" if status(fighter.sheet).out else fighter.part(FightState).posture


def _is_between(one: Cell, cell: Cell, other: Cell) -> bool:
    """Ruling: a figure blocks a line that passes within half a square of the centre of theirs."""
    length = dist(one, other)
    if not 0 < dist(one, cell) < length or not 0 < dist(cell, other) < length:
        return False
    across = (other.column - one.column) * (cell.row - one.row) - (other.row - one.row) * (cell.column - one.column)
    return abs(across) < length / 2
