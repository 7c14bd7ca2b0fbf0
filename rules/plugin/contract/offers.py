"""What the book lets a fighter do at each moment. Buttons and menus offer this and nothing else.

Nothing here changes or rolls anything. Only `attack_options` may refuse, even for a partial sheet.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from rules.plugin.contract.combat import AttackRequest
from rules.plugin.model.fight import Fight, Fighter, Slot
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet


@dataclass(frozen=True)
class Moment:
    """A fighter who is up, and the point that the round has reached."""

    scene: Scene
    fight: Fight
    fighter: Fighter
    slot: Slot | None
    """None while everyone declares, by post."""
    attacks_made: int = 0
    """By this fighter in this slot."""
    weapon: str | None = None
    """The one being asked about. None is the one in hand."""


@dataclass(frozen=True)
class ActionOffer:
    name: str
    """One of the game's `TurnRules.actions`."""
    count: int = 1
    label: str = ""
    """What its button says, where that is more than its name: `Move 3 squares`."""


@dataclass(frozen=True)
class CheckOffer:
    name: str
    """As `/skill` takes it."""
    opposed: bool = False
    """Whether it is rolled against an opponent."""
    action: str = ""
    """At a time for declaring, the action that it is chosen with."""


@dataclass(frozen=True)
class Offer:
    """What one fighter may do at one moment."""

    attack: bool = False
    """Whether they may attack now, or in a declaring step declare an attack."""
    actions: Sequence[ActionOffer] = ()
    """The most usual first. A few become buttons, and the rest a menu."""
    targets: Collection[int] | None = None
    """The ids of the only fighters whom they may attack, as with a riposte."""
    hint: str = ""
    """A short sentence on what they have left, or why they cannot attack. Veil any NPC figure."""
    checks: Sequence[CheckOffer] = ()
    """The rolls that this step is for, such as a declared power; or at a time for declaring, those to choose among."""
    several_shots: bool = False
    """Whether they could make the attack twice or more, so that one tap should offer all of them."""


@dataclass(frozen=True)
class AttackOptions:
    """What one weapon needs and allows against one target."""

    ranges: Sequence[tuple[str, str]] = ()
    """The ranges to ask among, nearest first: a label, and the text of `range:`. Empty if range has no bearing."""
    contact: str = ""
    """For a hand-to-hand attack, the text of the `range:` at which it leaves the two."""
    modifiers: Sequence[str] = ()
    """Those that may apply and that only the table can settle, each as one would type it."""
    objection: str = ""
    """Why the book does not allow the attack, such as an empty gun. Veil any NPC figure."""


class OfferRules:
    """By default, a fighter makes one attack in each slot."""

    covers: Sequence[str] = ()
    """The named modifiers that are kinds of cover, lightest first. They count on all but hand-to-hand attacks."""
    closes_unasked = False
    """Whether a hand-to-hand attack that is declared from a distance brings its own move, even with no map."""

    def declares(self, fight: Fight, slot: Slot) -> bool:
        """Whether those in this slot only say what they will do. `act` and `plan` get it as the slot ends."""
        return False

    def step(self, fight: Fight, slot: Slot) -> str:
        """What happens in this slot, in a sentence for someone who has not read the book. Veil any NPC figure."""
        return ""

    def offer(self, moment: Moment) -> Offer:
        return Offer(attack=not moment.attacks_made)

    def attack_options(self, scene: Scene, request: AttackRequest) -> AttackOptions:
        """The request has a range only if one is known. It may refuse as `to_hit` does, but not for want of one."""
        return AttackOptions()

    def shots(self, scene: Scene, sheet: Sheet, weapon: str | None) -> tuple[int, int] | None:
        """The shots left in a weapon and how many it holds, if they are counted."""
        return None

    def weapon_for(self, sheet: Sheet) -> str | None:
        """The book's weapon that an unarmed NPC's best weapon skill is for."""
        return None
