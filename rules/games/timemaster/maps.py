"""The hex map, at the two scales of personal combat and the two of battles."""

from rules.maps.grids import HEXES
from rules.maps.layout import Terrain
from rules.plugin.contract.maps import MapRules, MapScale


class Maps(MapRules):
    grid = HEXES
    scales = (
        MapScale(name="5 ft", length=5, room=2),
        MapScale(name="25 ft", length=25, feet=25),
        MapScale(name="10 yd", length=30, feet=30),
        MapScale(name="100 yd", length=300, feet=300),
    )
    terrains = (
        Terrain(name="light woods", aliases=("woods", "trees"), look="trees", screens=True),
        Terrain(name="heavy woods", aliases=("forest",), look="forest", screens=True),
        Terrain(name="broken ground", aliases=("broken", "rough", "rubble"), look="rubble"),
        Terrain(name="swamp", aliases=("marsh", "water"), look="marsh"),
        Terrain(name="building", look="building", screens=True),
    )
    faces = True
    first_map = "crossroads"
