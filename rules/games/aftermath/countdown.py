"""When each combatant acts in a Combat Turn."""

from dataclasses import dataclass

from rules.games.aftermath.abilities import bap, cda, mna, phases_consumed
from rules.games.aftermath.state import Countdown, Tempo
from rules.plugin.fight import Fight, Fighter
from rules.plugin.sheet import Sheet


@dataclass(frozen=True)
class Pace:
    bap: int
    mna: int

    @property
    def pca(self) -> int:
        return phases_consumed(self.bap, self.mna)

    def starts(self, opening: int) -> list[int]:
        """The phases on which actions begin. Someone with no time for one still has a turn in which to move."""
        first = max(1, min(self.bap, opening))
        return list(range(first, self.pca - 1, -self.pca))[: self.mna] or [first]

    def resolves(self, begun: int, actions: int = 1) -> int:
        """Ruling: an action begun on phase p resolves on p - PCA + 1. Below 1, it cannot end in this turn."""
        return begun - self.pca * actions + 1


def abilities_now(sheet: Sheet) -> dict[str, int]:
    """Those that the sheet has the figures for."""
    needs = {"BAP": (bap, {"SPD"}), "MNA": (mna, {"DFT"}), "CDA": (cda, {"DFT", "SPD"})}
    return {name: compute(sheet) for name, (compute, stats) in needs.items() if sheet.stats.keys() >= stats}


def pace(fighter: Fighter) -> Pace:
    """Changes wait for the bookkeeping phase. Ruling: an initiative given by hand takes the place of the BAP."""
    fixed = fighter.part(Tempo).fixed or abilities_now(fighter.sheet)
    return Pace(fixed.get("BAP", 0) if fighter.initiative is None else fighter.initiative, fixed.get("MNA", 1))


def opening(fight: Fight) -> int:
    """The phase on which this turn's countdown starts: in the first, that of whoever has the drop."""
    everyone = max((pace(fighter).bap for fighter in fight.fighters), default=0)
    if fight.round > 1:
        return everyone
    ready = [pace(fighter).bap for fighter in fight.fighters if not fighter.surprised]
    return fight.part(Countdown).opening or max(ready, default=everyone)
