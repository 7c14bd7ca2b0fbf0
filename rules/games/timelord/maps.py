"""A location's plan: staggered areas, each of which may have a name."""

from rules.maps.cells import Size
from rules.maps.grids import AREAS
from rules.maps.layout import Terrain
from rules.plugin.contract.maps import MapRules, MapScale


class Maps(MapRules):
    grid = AREAS
    scales = (MapScale(name="3 m", aliases=("area", "areas", "10 ft"), feet=10),)
    terrains = (
        Terrain(name="obstructed", aliases=("rough", "rubble", "scree", "hills", "shingle", "sand"), look="rubble"),
        Terrain(name="jungle", aliases=("overgrown woodland", "woods", "trees", "moorland"), look="trees"),
        Terrain(name="water", look="water"),
        Terrain(name="extreme", aliases=("strong current",), look="hazard"),
    )
    size = Size(7, 5)
    apart = 2
    first_map = "quarry"
