"""The hex display, at one metre to a hex or at ten."""

from collections.abc import Iterator

from rules.games.aftermath.combat.hexes.moves import Moves
from rules.games.aftermath.combat.hexes.position import distractions, facing_modifiers, restrictions
from rules.maps.grids import HEXES
from rules.maps.layout import Terrain
from rules.plugin.contract.combat import AttackRequest
from rules.plugin.contract.maps import MapRules, MapScale
from rules.plugin.model.fight import Fighter
from rules.plugin.model.figures import Figure
from rules.plugin.parsing.modifiers import named


class Maps(MapRules):
    grid = HEXES
    scales = (MapScale(name="1 m", feet=3.28, room=1), MapScale(name="10 m", length=10, feet=32.8))
    terrains = (
        Terrain(name="treacherous ground", aliases=("treacherous", "rough", "rubble"), look="rubble"),
        Terrain(name="water", aliases=("knee-deep water",), look="water"),
        Terrain(name="stairs", look="building"),
    )
    faces = True
    apart = 5
    first_map = "warehouse"
    moves = Moves()
    closes_to_strike = True
    moves_again = True
    cover = "cover"
    settles = ("to the side", "from the side", "from the rear", "shooting to the side", "not engaged")

    def referees(self, figure: Figure, target: Fighter) -> bool:
        return True

    def modifiers(self, figure: Figure, target: Fighter, request: AttackRequest, *, melee: bool) -> Iterator[str]:
        """A hex of ten metres is too coarse for any. A facing that is typed stands in for the map's."""
        if figure.length > 1:
            return
        if not any(each.kind == "facing" for each in request.modifiers):
            yield from facing_modifiers(figure, target, melee=melee)
        if melee:
            yield from restrictions(figure)
        if not named(request.modifiers, "ignoring friends"):
            yield from distractions(figure, target, melee=melee)

    def attacked(self, figure: Figure, target: Fighter) -> None:
        """Turning takes a phase or a combat move, so an attack leaves the facing as it was."""
