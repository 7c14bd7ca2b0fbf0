"""A game's battle map: its grid, scales and terrain, and what they mean for an attack."""

from collections.abc import Collection, Iterable, Sequence

from rules.data import NamedRow
from rules.maps.cells import Cell, Size
from rules.maps.grids import SQUARES, Grid
from rules.maps.ground import Ground
from rules.maps.layout import Terrain
from rules.plugin.combat.distance import Distance, Scale
from rules.plugin.contract.combat import AttackRequest
from rules.plugin.contract.moves import MoveRules
from rules.plugin.model.fight import Fighter
from rules.plugin.model.figures import Figure, place_of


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
    moves = MoveRules()
    closes_to_strike = False
    """Whether a short move is part of an attack, so that a typed blow first takes its attacker to the target."""
    moves_again = False
    """Whether a typed move by someone who may not move now is made with no `anyway`, and says so."""
    cover = ""
    """The named modifier that low cover gives."""
    settles: Collection[str] = ()
    """The modifiers that the map decides, and that nobody is therefore asked about."""

    def scale_of(self, ground: Ground) -> MapScale:
        return next((scale for scale in self.scales if scale.name == ground.scale), self.scales[0])

    def referees(self, figure: Figure, target: Fighter) -> bool:
        """Whether range, sight and cover between these two come from the map."""
        return False

    def distance(self, figure: Figure, scale: Scale, cells: int) -> Distance:
        return scale.of(cells * figure.length)

    def needs_sight(self, figure: Figure, request: AttackRequest) -> bool:
        return True

    def within_reach(self, figure: Figure, target: Fighter) -> bool:
        """For a hand-to-hand attack, in a game whose `to_hit` does not refuse one that is out of reach."""
        return True

    def obstruction(self, figure: Figure, target: Fighter) -> str:
        """What bars an attack that no wall does, and what would do instead."""
        return ""

    def cover_of(self, figure: Figure, target: Fighter) -> str:
        """The target's cover from this fighter, as one would type it."""
        return self.cover if figure.ground.is_covered(place_of(target), figure.cell) else ""

    def modifiers(self, figure: Figure, target: Fighter, request: AttackRequest, *, melee: bool) -> Iterable[str]:
        """Those that come of where everyone stands and faces, as one would type them."""
        return ()

    def area(self, figure: Figure, target: Fighter, request: AttackRequest) -> Collection[Cell]:
        """The cells that a burst or a blast takes in. Everyone in them becomes a target."""
        return ()

    def attacked(self, figure: Figure, target: Fighter) -> None:
        """An attack has been made. By default the attacker ends facing its target."""
        if self.faces:
            figure.face(target)
