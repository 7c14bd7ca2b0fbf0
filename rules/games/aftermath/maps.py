"""The hex display, at one metre to a hex or at ten."""

from rules.maps.grids import HEXES
from rules.maps.layout import Terrain
from rules.plugin.contract.maps import MapRules, MapScale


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
