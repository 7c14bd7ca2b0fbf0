"""Attacks, stances, and damage done off the dice."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from rules.data import NamedRow
from rules.names import Catalog
from rules.plugin.combat.distance import Distance, Scale
from rules.plugin.contract.checks import Check
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier
from rules.report import Report
from rules.text import listing, shorten


@dataclass(frozen=True)
class AttackRequest:
    attacker: Sheet
    target: Sheet
    others: tuple[Sheet, ...] = ()
    """Further targets, for a burst or a blast. Refuse them where the weapon hits only one."""
    weapon: str | None = None
    """As typed. None means the first weapon on the sheet, or else bare hands."""
    modifiers: tuple[Modifier, ...] = ()
    card: bool = False
    distance: Distance | None = None
    """None where nobody has said."""
    remembered: bool = False
    """Whether the distance came from the fight, and was not typed."""
    unseen: tuple[Sheet, ...] = ()
    """Those in its area whom the players cannot see. Harm them within `blasts.out_of_sight`."""

    @property
    def targets(self) -> tuple[Sheet, ...]:
        return (self.target, *self.others)


def attack_report(attacker: Sheet, targets: Sequence[Sheet], weapon: str = "") -> Report:
    """An attack's report, with nothing in it but its title."""
    title = f"{attacker.name} attacks {shorten(listing(target.name for target in targets), 100)}"
    return Report(f"{title}: {weapon}" if weapon else title)


class CombatRules(ABC):
    scale: Scale
    """How range is measured."""
    ranges: Sequence[str] = ()
    """For autocomplete."""
    stances: Sequence[str] = ()
    """For autocomplete."""
    damage_kinds: Catalog[NamedRow]
    """The first is the game's lasting damage, and the default."""

    @abstractmethod
    def to_hit(self, scene: Scene, request: AttackRequest) -> Check:
        """The attack's roll, for its odds. It changes nothing and rolls nothing."""

    @abstractmethod
    def attack(self, scene: Scene, request: AttackRequest) -> Report:
        """All that the book asks, in or out of an encounter and in or out of turn.

        The report has `Roll`, `Target` and `Result`, and on a hit `Damage` and the target's `Status`.
        """

    @abstractmethod
    def stance(self, scene: Scene, sheet: Sheet, stance: str, report: Report) -> None:
        """Set a standing defence from what was typed, such as `dodge` or `luck 10`. `none` clears it."""

    @abstractmethod
    def damage(self, scene: Scene, sheet: Sheet, amount: int, kind: str, report: Report) -> None:
        """Record damage that is already past armour, with whatever it sets off. The referee shows `Status`."""

    @abstractmethod
    def heal(self, scene: Scene, sheet: Sheet, amount: int, kind: str, report: Report) -> None: ...
