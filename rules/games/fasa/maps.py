"""The tactical map: squares of 1.5 metres, four figures to a square."""

from rules.maps.layout import Terrain
from rules.plugin.contract.maps import MapRules, MapScale


class Maps(MapRules):
    scales = (MapScale(name="1.5 m", aliases=("5 ft", "tactical"), room=4),)
    terrains = (
        Terrain(name="rubble", aliases=("difficult", "difficult terrain", "rough", "steep hill"), look="rubble"),
        Terrain(name="sand", aliases=("snow",), look="sand"),
        Terrain(name="water", look="water"),
    )
    faces = True
