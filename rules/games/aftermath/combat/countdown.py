"""When each combatant acts in a Combat Turn."""

from dataclasses import dataclass

from rules.games.aftermath.character.abilities import bap, cda, mna, phases_consumed
from rules.games.aftermath.state import Countdown, FightState
from rules.plugin.model.fight import Fight, Fighter, Slot
from rules.plugin.model.sheet import Sheet

VIOLENT = ("Attack", "Fire Weapon")
_AMBUSH = 10**7
"""A phase above any other."""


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

    def fires(self, begun: int) -> int:
        """A gun goes off in the middle of its action."""
        return (begun + self.resolves(begun)) // 2


def abilities_now(sheet: Sheet) -> dict[str, int]:
    """Those that the sheet has the figures for."""
    needs = {"BAP": (bap, {"SPD"}), "MNA": (mna, {"DFT"}), "CDA": (cda, {"DFT", "SPD"})}
    return {name: compute(sheet) for name, (compute, stats) in needs.items() if sheet.stats.keys() >= stats}


def pace(fighter: Fighter) -> Pace:
    """Changes wait for the bookkeeping phase. Ruling: an initiative given by hand takes the place of the BAP."""
    fixed = fighter.part(FightState).fixed or abilities_now(fighter.sheet)
    return Pace(fixed.get("BAP", 0) if fighter.initiative is None else fighter.initiative, fixed.get("MNA", 1))


def opening(fight: Fight) -> int:
    """The phase on which this turn's countdown starts: in the first, that of whoever has the drop."""
    everyone = max((pace(fighter).bap for fighter in fight.fighters), default=0)
    if fight.round > 1:
        return everyone
    ready = [pace(fighter).bap for fighter in fight.fighters if not fighter.surprised]
    return fight.part(Countdown).opening or max(ready, default=everyone)


def actions_left(fight: Fight, fighter: Fighter, begun: int) -> int:
    """Counting the one that begins on this phase."""
    return max(1, sum(start <= begun for start in pace(fighter).starts(opening(fight))))


def schedule(fight: Fight, fighter: Fighter, begun: int, actions: int) -> None:
    """Fit as many actions as this turn has room for, and leave the rest for the next."""
    turn = fighter.part(FightState)
    turn.left = max(0, actions - actions_left(fight, fighter, begun))
    turn.resolves = 0 if turn.left else max(1, pace(fighter).resolves(begun, actions))


def slots_of(fight: Fight, fighter: Fighter, start: int) -> list[Slot]:
    """Ruling: within a phase the surprised come last, and otherwise the order is that of joining."""
    turn = fighter.part(FightState)
    ids = (fighter.id,)
    late = fight.round <= 1 and (fighter.surprised or fight.part(Countdown).opener not in (None, fighter.id))
    slots = [Slot(f"ambush {fighter.id}", (-_AMBUSH, 0, fighter.id), ids, "Ambush")] if turn.ambush else []
    for number, begun in enumerate(pace(fighter).starts(start), 1):
        if turn.moved_to <= begun < turn.moved_from:
            continue
        kind, at, label = _action(fighter, begun)
        label = fighter.sheet.secret(label, f"Action {number}")
        slots.append(Slot(f"{kind} {fighter.id}.{number}", (-at, int(late), fighter.id), ids, label))
    if turn.doing in VIOLENT and turn.resolves and not fighter.declared:
        label = fighter.sheet.secret(f"Phase {turn.resolves}, {turn.doing} resolves", f"{turn.doing} resolves")
        slots.append(Slot(f"end {fighter.id}.{turn.resolves}", (-turn.resolves, 2, fighter.id), ids, label))
    return slots


def _action(fighter: Fighter, begun: int) -> tuple[str, int, str]:
    """Its kind, its phase and its label. What was declared beforehand, by post, comes up as it resolves."""
    own = pace(fighter)
    turn = fighter.part(FightState)
    if own.bap < 1:
        return "act", own.bap, "Last"
    if turn.doing and not fighter.declared and begun >= turn.resolves:
        until = f"until {turn.resolves}" if turn.resolves else "goes on"
        return "act" if own.resolves(begun) > 0 else "move", begun, f"Phase {begun}, {turn.doing} {until}"
    if (ends := own.resolves(begun)) < 1:
        return "move", begun, f"Phase {begun}, {'time only to move' if own.mna else 'half an action'}"
    if fighter.declared:
        ends = own.fires(begun) if fighter.part(FightState).planned_gun else ends
        return "act", ends, f"Phase {ends}, begun on {begun}"
    return "act", begun, f"Phase {begun}, resolves on {ends}"


def kind_of(slot: Slot) -> str:
    """`act`, `ambush`, `move` where there is no time for an action, or `end` where a declared attack lands."""
    return slot.key.partition(" ")[0]


def begins_on(fight: Fight, fighter: Fighter) -> int:
    """The phase on which something that the fighter starts now begins."""
    own = pace(fighter).bap
    now = fight.part(Countdown).phase or min(own, opening(fight))
    return max(1, now if fighter.part(FightState).ambush else min(now, own))


def phases_free(fight: Fight, fighter: Fighter) -> tuple[int, int]:
    """The phase on which a move would begin, and how many it has before their next action. By post, it has them all."""
    own = pace(fighter)
    state = fighter.part(FightState)
    now = begins_on(fight, fighter)
    starts = own.starts(opening(fight))
    begun = min((start for start in starts if start >= now), default=now)
    following = max((start for start in starts if start < begun), default=0)
    first = following if state.attacks or state.doing or state.stepped else begun
    first = min(first, state.moved_to - 1) if state.moved_to else first
    return first, max(0, first - following) if fight.part(Countdown).phase else first
