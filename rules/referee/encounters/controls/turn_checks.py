"""The checks that a turn offers, as menu entries."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.plugin.model.fight import Fighter
from rules.referee.core.session import Session
from rules.referee.encounters.combat.offers import Offers
from rules.referee.encounters.combat.positions import targets_for
from rules.referee.encounters.records import Encounter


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


def turn_checks(session: Session, fight: Encounter, offers: Offers, fighters: Sequence[Fighter]) -> Iterator[TurnCheck]:
    for fighter in fighters:
        for check in offers.to(fighter).checks:
            for opponent in targets_for(session, fight, fighter) if check.opposed else [None]:
                yield TurnCheck(fighter, check.name, opponent)
