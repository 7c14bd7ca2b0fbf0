"""A game's turn structure. The tracker walks the slots; the game only lists them."""

from abc import ABC, abstractmethod

from rules.data import NamedRow
from rules.names import Catalog
from rules.plugin.contract.combat import AttackRequest
from rules.plugin.model.fight import Fight, Fighter, Slot
from rules.plugin.model.scene import Scene
from rules.report import Report


class Action(NamedRow):
    """Something to do with a turn. Games add its cost in a subclass."""

    with_attack: bool = False
    """Whether it can be declared along with an attack. Otherwise each replaces the other."""


class TurnRules(ABC):
    round_seconds: int
    """Game time in an ordinary round."""
    actions: Catalog[Action] = Catalog("action")

    @abstractmethod
    def slots(self, fight: Fight) -> list[Slot]:
        """This round's slots as things now stand. It is asked afresh at each turn, and never refuses.

        The tracker sorts them, merges a group's, and passes over any that has come up already, ranks
        before the current one, or holds only fighters who are out.
        """

    def join(self, scene: Scene, fight: Fight, fighter: Fighter, report: Report) -> None:
        """Someone has joined, perhaps mid-round."""
        return

    def begin_round(self, scene: Scene, fight: Fight, report: Report) -> None:
        """`fight.round` has just gone up: roll for initiative, renew points."""
        return

    def begin_slot(self, scene: Scene, fight: Fight, slot: Slot, report: Report) -> None:
        return

    def end_round(self, scene: Scene, fight: Fight, report: Report) -> None:
        """Effects that the book delays. It also runs when an encounter ends mid-round."""
        return

    def seconds_left(self, fight: Fight) -> int:
        """The time by which conditions advance as this round closes."""
        return self.round_seconds

    def end_fight(self, scene: Scene, fight: Fight, report: Report) -> None:
        return

    def act(self, scene: Scene, fighter: Fighter, action: Action, count: int, report: Report) -> None:
        """Take or declare a named action, `count` times over."""
        return

    def plan(self, fighter: Fighter, request: AttackRequest) -> None:
        """An attack has been declared for later in the round, which may bear on the fighter's slots."""
        return

    def runs_itself(self, fight: Fight, slot: Slot) -> bool:
        """Whether *Next* passes it, if it leaves nobody anything to choose once the declared moves are made."""
        return False

    def happens_in(self, fight: Fight, fighter: Fighter, slot: Slot, weapon: str | None) -> bool:
        """Whether a declared attack is made in this slot, if it is on offer there, when a whole round is resolved.

        `weapon` is as it was typed, and None for the one in hand.
        """
        return True

    def has_later_chance(self, fight: Fight, fighter: Fighter, slot: Slot) -> bool:
        """Whether a declared attack that cannot be made in this slot is held for a later one, and not given up."""
        return False

    def note(self, fight: Fight, fighter: Fighter) -> str:
        """A few words beside a name in the tracker, such as `AP 7/9`. Veil any NPC figure."""
        return ""


def own_turn(fighter: Fighter, score: int, label: str = "") -> Slot:
    """A turn of one's own, highest score first. An initiative given by hand takes the score's place."""
    order = score if fighter.initiative is None else fighter.initiative
    return Slot(str(fighter.id), (-order, fighter.id), (fighter.id,), label)
