"""An encounter, as a game sees it."""

from dataclasses import dataclass
from functools import cached_property

from pydantic import Field

from rules.plugin.model.parts import Parted
from rules.plugin.model.sheet import Sheet
from rules.report import Report

PLAYERS, FOES = "players", "foes"


class Fighter(Parted):
    """A place in an encounter. State that ends with the fight, such as action points, is a part of this."""

    id: int
    """Rises in the order of joining, and is never reused."""
    character: str
    """The key of the stored sheet."""
    side: str = PLAYERS
    initiative: int | None = None
    """Given by hand. It overrides the book's order where turns are individual."""
    hidden: bool = False
    surprised: bool = False
    """Caught unawares when the fight began. The game says what that costs."""
    group: str = ""
    """Fighters with the same group share a turn."""
    declared: str = ""
    """What they mean to do this round."""

    @cached_property
    def sheet(self) -> Sheet:
        """Given by `seat`. It is read far too often to be one of pydantic's private attributes, which are slow."""
        raise LookupError("the fighter has not been given its sheet")

    def with_sheet(self, sheet: Sheet) -> "Fighter":
        self.sheet = sheet
        return self

    def told_in(self, report: Report) -> Report:
        """Where to write of this fighter's upkeep: in the report, or for one who is hidden, nowhere."""
        return Report("") if self.hidden else report


class Fight(Parted):
    round: int = 0
    """0 until the first turn."""
    fighters: list[Fighter] = Field(default_factory=list)

    def fighter(self, sheet: Sheet) -> Fighter | None:
        """The list may change at any time, so a remembered place is checked before it is trusted."""
        fighters = self.fighters
        at = self._places.get(id(sheet), 0)
        if at < len(fighters) and fighters[at].sheet is sheet:
            return fighters[at]
        for at, fighter in enumerate(fighters):
            if fighter.sheet is sheet:
                self._places[id(sheet)] = at
                return fighter
        return None

    @cached_property
    def _places(self) -> dict[int, int]:
        return {}

    def foes_of(self, fighter: Fighter) -> list[Fighter]:
        """Those of other sides, up or down. The hidden are left out, since counting them would give them away."""
        return [each for each in self.fighters if each.side != fighter.side and not each.hidden]


@dataclass(frozen=True)
class Slot:
    """One stop in a round: somebody's turn, or a step that several share."""

    key: str
    """Names it within the round whatever its rank becomes, so that it comes up once."""
    rank: tuple[int, ...]
    """Its place in the round, lowest first."""
    fighters: tuple[int, ...]
    """The ids of those who act in it. Empty for a step that is the gamemaster's."""
    label: str = ""
    """The book's name for it, such as `Phase 12`. Veil any NPC figure."""
