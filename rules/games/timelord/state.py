"""What the game remembers about a character, and about their place in a fight."""

from pydantic import Field

from rules.games.timelord.checks.modifiers import ACTIONS, Intention
from rules.plugin.model.parts import Part

ACTION_TURN = 5
"""In seconds. The book says only that it is a few."""
RESEARCH_TURN = 900
SUFFOCATION = "Suffocation"
MAX_DROPPED = 200


class Body(Part):
    key = "timelord.health"

    wounds: int = Field(default=0, ge=0)
    unconscious: bool = False
    falling: bool = False
    """Overcome or killed, but acting until the turn ends."""
    tended: bool = False
    """Whether the present wounds have had attention, and so do not worsen."""
    first_aid: bool = False
    """Whether First Aid has been tried on the present wounds."""
    medicine_wait: int = Field(default=0, ge=0)
    """Seconds until Medicine may be tried again."""


class Stance(Part):
    key = "timelord.guard"

    stance: str = ""
    against: str = ""
    """The key of the one opponent to evade or parry. Empty for whoever attacks first."""
    held_by: dict[str, int] = Field(default_factory=dict)
    """Each captor's key, and the difficulty of breaking their grip."""
    dropped: list[str] = Field(default_factory=list, max_length=MAX_DROPPED)
    """Weapons knocked away outside an encounter."""


class Tinkering(Part):
    key = "timelord.tinkering"

    failed_at: int | None = None
    """The difficulty of the gadget that has just failed to work."""


class RoundState(Part):
    """A fighter's doings in this action turn."""

    key = "timelord.turn"
    needs_round = True

    slot: str = ""
    """The key of the slot in which they have come up, so that a change of speed does not bring them up again."""
    action: str = ""
    target: str = ""
    """The name of the one on whom they declared an attack."""
    weapon: str = ""
    closes: bool = False
    """Whether that attack is to be carried to its target, should it be a hand-to-hand one."""
    moved: bool = False
    attacked: bool = False
    forfeit: str = ""
    """What they have done that rules out an attack, such as `dodged`."""
    defended: bool = False
    """Whether the one parry or evasion is spent."""
    grappling: bool = False
    seized: bool = False

    @property
    def intention(self) -> Intention | None:
        return ACTIONS.exact(self.action)

    @property
    def busy(self) -> bool:
        """Whether what they declared leaves no action for an attack."""
        return bool(self.intention and self.intention.busy)

    @property
    def spent(self) -> str:
        """What they have done with this turn's action, if anything."""
        return self.forfeit or ("attacked" if self.attacked else "")


class FightState(Part):
    """A fighter's state until the fight ends."""

    key = "timelord.bout"

    fell_in: int = 0
    """The round in which they last fell unconscious."""
    fired: dict[str, int] = Field(default_factory=dict)
    loading: int = 0
    """Actions spent so far on reloading."""
    dropped: list[str] = Field(default_factory=list)
    grenades: list[tuple[int, int]] = Field(default_factory=list)
    """For each that lies at their feet, the round at whose end it goes off, and its Wounds."""
    thrown: list[str] = Field(default_factory=list, max_length=MAX_DROPPED)


class Fuses(Part):
    key = "timelord.fuses"

    burning: list[int] = Field(default_factory=list)
    """The Wounds of each grenade that goes off next turn."""
    lying: list[tuple[int, int, str]] = Field(default_factory=list)
    """For each that lies on a map instead, the round at whose end it goes off, its Wounds and its area."""


class Order(Part):
    key = "timelord.order"

    declared_in: int = 0
    """The last round that opened with declaring. It keeps its steps, whoever then joins or is moved."""
