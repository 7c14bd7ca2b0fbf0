"""The checks that a turn offers, as menu entries."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.plugin.combat.brief import as_lines
from rules.plugin.contract.checks import CheckRequest, Opponent, resolve
from rules.plugin.model.fight import Fighter
from rules.referee.core.session import Session
from rules.referee.display.headlines import lead_check
from rules.referee.encounters.combat.offers import Offers
from rules.referee.encounters.turns.plans import Plan
from rules.report import Report


class TurnCheck(NamedTuple):
    fighter: Fighter
    name: str
    opponent: Fighter | None

    @property
    def label(self) -> str:
        against = f" against {self.opponent.sheet.name}" if self.opponent else ""
        return f"{self.fighter.sheet.name}: {self.name}{against}"

    @property
    def value(self) -> str:
        return f"{self.fighter.id} {self.opponent.id if self.opponent else 0} {self.name}"


def turn_checks(offers: Offers, fighters: Sequence[Fighter]) -> Iterator[TurnCheck]:
    """While they declare, those that go with the declared action. Afterwards they keep to the one declared."""
    for fighter in fighters:
        plan = fighter.part(Plan)
        checks = offers.to(fighter).checks
        if offers.declaring:
            checks = [check for check in checks if check.action == plan.action]
        elif plan.check:
            checks = [check for check in checks if check.name == plan.check]
        for check in checks:
            for opponent in offers.opponents(fighter) if check.opposed else [None]:
                yield TurnCheck(fighter, check.name, opponent)


def roll_in_brief(session: Session, check: TurnCheck) -> list[str]:
    """One check among several, as lines."""
    sheet = check.fighter.sheet
    against = Opponent(check.opponent.sheet) if check.opponent else None
    request = CheckRequest(check.name, sheet, modifiers=session.check_effects(sheet), against=against)
    report = Report(check.label)
    resolve(session, session.game().checks.prepare(session, request), report, sheet)
    lead_check(report, sheet)
    return as_lines(report, hidden=check.fighter.hidden)
