"""The three depths of combat. Each compares two sides and says who suffers what."""

from dataclasses import dataclass, replace
from functools import cached_property

from rules.games.gallifrey.checks import Contest, Score, own_shifts
from rules.games.gallifrey.combat.armour import protection
from rules.games.gallifrey.health.body import VITALS, fatal_injuries
from rules.games.gallifrey.state import Body, Defeat
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier


@dataclass(frozen=True)
class Side:
    """A combatant. An Aspect is looked up only if the fight calls for it."""

    sheet: Sheet
    active: str
    passive: str
    aim: Defeat
    edge: bool
    attacking: tuple[Modifier, ...] = ()
    defending: tuple[Modifier, ...] = ()

    @cached_property
    def attack(self) -> Score:
        return self._score(self.active, self.attacking)

    @cached_property
    def defence(self) -> Score:
        return replace(self._score(self.passive, self.defending), gear=protection(self.sheet))

    @property
    def total(self) -> int:
        return self.attack.value + self.defence.value

    @property
    def able(self) -> bool:
        return VITALS.can_act(self.sheet)

    def _score(self, aspect: str, modifiers: tuple[Modifier, ...]) -> Score:
        return Score(aspect, self.sheet.number(aspect), own_shifts(modifiers), self.sheet.npc)


@dataclass(frozen=True)
class Blow:
    victim: Sheet
    injuries: int
    defeat: Defeat | None = None


def strike(attacker: Side, defender: Side) -> Contest:
    """Active Aspect against passive."""
    return Contest(attacker.attack.value, defender.defence.value, attacker.edge - defender.edge, attacker.sheet.npc)


def totals(attacker: Side, defender: Side) -> Contest:
    return Contest(attacker.total, defender.total, attacker.edge - defender.edge, attacker.sheet.npc)


def defeat_injuries(defeat: Defeat, winning: int, losing: int) -> int:
    """Scores count as modified. A wound or a kill is never less than one injury."""
    return {"restrain": 0, "subdue": 1, "wound": max(1, winning - losing), "kill": max(1, winning)}[defeat]


def simple(attacker: Side, defender: Side) -> list[Blow]:
    """The loser is defeated, even if that is the attacker."""
    contest = strike(attacker, defender)
    if contest.passed:
        return [Blow(defender.sheet, defeat_injuries(attacker.aim, contest.score, contest.opposing), attacker.aim)]
    if contest.passed is False and defender.able:
        return [Blow(attacker.sheet, defeat_injuries(defender.aim, contest.opposing, contest.score), defender.aim)]
    return []


def dramatic(attacker: Side, defender: Side) -> list[Blow]:
    """The higher total defeats the other, but is hurt if the loser's attack beats the winner's defence."""
    passed = totals(attacker, defender).passed
    winner, loser = (attacker, defender) if passed else (defender, attacker)
    if passed is None or not winner.able:
        return []
    blows = [Blow(loser.sheet, defeat_injuries(winner.aim, winner.attack.value, loser.defence.value), winner.aim)]
    through = loser.attack.value - winner.defence.value
    if loser.able and through > 0 and loser.aim != "restrain":
        blows.append(Blow(winner.sheet, 1 if loser.aim == "subdue" else through))
    return blows


def climactic(attacker: Side, defender: Side) -> list[Blow]:
    """Both strike at once. An attack that gets through injures by its margin, and stops at the defeat it aims for."""
    blows = []
    for striker, struck in ((attacker, defender), (defender, attacker)):
        if striker.able and (contest := strike(striker, struck)).passed:
            margin = max(1, contest.score - contest.opposing)
            wanted = max(1, _injuries_to(striker.aim, struck.sheet) - len(struck.sheet.part(Body).injuries))
            blows.append(Blow(struck.sheet, min(margin, wanted), striker.aim if margin >= wanted else None))
    return blows


def _injuries_to(defeat: Defeat, sheet: Sheet) -> int:
    """Whoever reaches their Stasis is out of action, so subduing never needs more than that."""
    stasis = sheet.number("Stasis")
    return {"restrain": 1, "subdue": min(3, stasis), "wound": stasis, "kill": fatal_injuries(stasis)}[defeat]
