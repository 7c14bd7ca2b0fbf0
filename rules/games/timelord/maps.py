"""A location's plan: staggered areas, each of which may have a name."""

from collections.abc import Collection

from rules.data import load_rows
from rules.games.timelord import PACKAGE
from rules.games.timelord.combat.movement import Moves
from rules.games.timelord.combat.weapons import wielded
from rules.maps.cells import Cell, Size
from rules.maps.grids import AREAS
from rules.maps.layout import Terrain
from rules.plugin.contract.combat import AttackRequest
from rules.plugin.contract.maps import MapRules, MapScale
from rules.plugin.model.fight import Fighter
from rules.plugin.model.figures import Figure, place_of
from rules.plugin.parsing.modifiers import named


class Maps(MapRules):
    grid = AREAS
    scales = (MapScale(name="3 m", aliases=("area", "areas", "10 ft"), feet=10),)
    terrains = load_rows(PACKAGE, "data/terrain.toml", "drawn", Terrain)
    size = Size(7, 5)
    apart = 2
    first_map = "quarry"
    moves = Moves()
    closes_to_strike = True
    moves_again = True
    cover = "head and shoulders"

    def referees(self, figure: Figure, target: Fighter) -> bool:
        return True

    def area(self, figure: Figure, target: Fighter, request: AttackRequest) -> Collection[Cell]:
        """Automatic fire at more than one target takes in their whole area, friend and foe."""
        sweeps = request.others and not named(request.modifiers, "into melee")
        return [place_of(target)] if sweeps and wielded(figure.scene, figure.sheet, request.weapon).automatic else []
