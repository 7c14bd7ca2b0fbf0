"""What it costs to move on the map. The referee finds the path; the game prices it and carries it out."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from math import inf

from rules.data import NamedRow
from rules.maps.cells import Cell
from rules.maps.grids import Facing
from rules.maps.paths import Amount, Cost, Path
from rules.names import Catalog
from rules.plugin.contract.offers import Moment
from rules.plugin.model.fight import Fight, Fighter, Slot
from rules.plugin.model.figures import Figure
from rules.report import Report


@dataclass(frozen=True)
class Allowance:
    """How far one pace would take a fighter now."""

    cost: Cost
    budget: Amount = inf
    """What a tap, or one turn of a declared move, may spend."""
    stretch: Amount = 0
    """What a typed move may spend beyond that."""
    outlay: Amount = 0
    """Paid before the first step, as for standing up."""
    stops: Collection[Cell] = ()
    """Entering one ends the move."""
    risky: Collection[Cell] = ()
    """Taps keep out of these, and a typed move does where that costs no more."""
    steers: bool = False
    """Whether `cost` reads the facing before a step."""
    keeps_facing: bool = False
    objection: str = ""
    """Why the book does not allow this pace now. No tap offers it; a typed move is made, and says so."""

    @property
    def is_limited(self) -> bool:
        return self.budget != inf


@dataclass(frozen=True)
class Move:
    pace: str
    path: Path
    facing: Facing
    """At its end."""
    cost: Amount
    """Of the path, the outlay and any turn at the end."""


class MoveRules:
    """By default, moving is free. Only `plan`, `stand_still` and `take` change or roll anything."""

    paces: Catalog[NamedRow] = Catalog("pace", [NamedRow(name="walk")])
    replaces: Collection[str] = ()
    """The named actions that stand for moving where there is no map."""
    in_stages = False
    """Whether a declared move goes on from slot to slot. Otherwise it is made in the first that is due."""

    def paces_now(self, figure: Figure) -> Sequence[str]:
        """The paces that buttons may use. A button takes the first that reaches its goal."""
        return [next(iter(self.paces)).name]

    def usual_pace(self, figure: Figure) -> str:
        """The pace of a `/move` that names none."""
        return self.paces_now(figure)[0]

    def paces_to_strike(self, figure: Figure) -> Sequence[str]:
        """Those at which a typed blow may take its attacker to the target. The first that arrives is used."""
        return [self.usual_pace(figure)]

    def allowance(self, figure: Figure, pace: str, facing: Facing | None = None) -> Allowance:
        """It refuses a pace that cannot be taken now. `facing` is one that was asked for."""
        return Allowance(lambda step: 1)

    def turning(self, figure: Figure, pace: str, path: Path, sides: int) -> Amount | None:
        """The cost of turning by so many facings at the end of a path, or None if it cannot be done."""
        return 0

    def in_words(self, figure: Figure, pace: str, cost: Amount) -> str:
        """A cost in the book's unit, starting with its number."""
        return "0 (moving is free)"

    def contact(self, figure: Figure) -> int:
        """Where closing with someone ends: 0 in their cell, or 1 in the next."""
        return 1

    def room(self, figure: Figure, usual: int | None) -> int | None:
        """How many may end a move in one cell. `usual` is the scale's figure."""
        return usual

    def is_open(self, moment: Moment) -> bool:
        """Whether this is a time for moving, or for declaring a move."""
        return True

    def excludes_attack(self, figure: Figure, move: Move) -> bool:
        """Whether the move and an attack cannot be declared together."""
        return False

    def plan(self, figure: Figure, move: Move) -> None:
        """The move has been declared for later in the round, which may bear on the fighter's slots."""
        return

    def is_due(self, fight: Fight, fighter: Fighter, slot: Slot) -> bool:
        """Whether a declared move is made as this slot opens."""
        return fighter.id in slot.fighters

    def stand_still(self, figure: Figure, report: Report) -> None:
        """A declared move or attack is due, and the fighter has no step to take."""
        return

    def take(self, figure: Figure, move: Move, report: Report) -> None:
        """Pay for the move and make it, as far as the dice let it go."""
        figure.go(move.path.end, move.facing)
