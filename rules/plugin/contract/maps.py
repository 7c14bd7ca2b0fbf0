"""A game's battle map: its grid, its scales and its terrain."""

from collections.abc import Collection, Sequence

from rules.data import NamedRow
from rules.maps.cells import Cell, Size
from rules.maps.grids import SQUARES, Grid
from rules.maps.ground import Ground
from rules.maps.layout import Terrain
from rules.plugin.model.fight import Fighter
from rules.plugin.model.scene import Scene


class MapScale(NamedRow):
    """What one cell stands for. Its name is a length, such as `5 ft`."""

    length: int = 1
    """In the first unit of the game's `Scale`."""
    feet: float = 5
    """For laying the grid over a file that is drawn in five-foot squares."""
    room: int | None = None
    """How many fighters a cell holds. None is any number."""


class MapRules:
    """By default, a map is only a picture."""

    grid: Grid = SQUARES
    scales: Sequence[MapScale] = (MapScale(name="no scale"),)
    """The usual one first."""
    terrains: Sequence[Terrain] = (
        Terrain(name="rough ground", aliases=("rough", "rubble"), look="rubble"),
        Terrain(name="water", look="water"),
        Terrain(name="trees", aliases=("woods",), look="trees"),
    )
    size = Size(16, 12)
    """Of a new map."""
    faces = False
    """Whether facing counts, and so is drawn."""
    apart = 6
    """How many cells from their enemies fighters are set down."""
    first_map = "console room"
    """The shipped map on which *Try a fight* opens."""

    def scale_of(self, ground: Ground) -> MapScale:
        return next((scale for scale in self.scales if scale.name == ground.scale), self.scales[0])

    def reach(self, scene: Scene, ground: Ground, fighter: Fighter) -> Collection[Cell]:
        """Where a fighter who is up could go now. Players see it, so no foe whom they cannot see may change it."""
        return ()
