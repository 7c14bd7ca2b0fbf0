"""What Aftermath! keeps on a sheet, a combatant, an encounter and a campaign."""

import re
from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from rules.maps.grids import Facing
from rules.plugin.model.parts import Part
from rules.plugin.model.scene import Scene

Points = Annotated[int, Field(ge=0, le=10**12)]
Location = Annotated[int, Field(ge=1, le=30, description="a whole number from 1 to 30")]
Gait = Literal["walk", "trot", "canter", "gallop"]
Positioning = Literal["frontal", "presented", "refused"]
OptionalRule = Literal[
    "layered armour",
    "armour destruction",
    "clash of weapons",
    "bash on a hit",
    "gangrene",
    "immunity",
    "hard study",
    "initial scores",
    "attribute gains",
    "talent gains",
]


class Body(Part):
    key = "aftermath.body"

    lethal: Points = 0
    subdual: Points = 0
    critical: dict[Location, Points] = Field(default_factory=dict)
    """Points by location."""
    state: Literal["", "unconscious", "comatose", "dead"] = ""
    """What passing the DRT, or a death blow, has done."""
    fresh: Points = 0
    """Lethal damage that first aid has not yet seen."""
    lost: dict[str, Points] = Field(default_factory=dict)
    """Attribute points that have yet to be regained."""
    scars: list[str] = Field(default_factory=list)
    severed: list[Location] = Field(default_factory=list, max_length=30)
    immune: list[str] = Field(default_factory=list)
    forced_days: Points = 0
    """Days running of forced march."""
    fought: bool = False
    """Whether they have attacked in an encounter since their last day of healing."""

    @model_validator(mode="before")
    @classmethod
    def _severed_from_scars(cls, stored: Any) -> Any:
        """A sheet saved by 0.1.0 records a severed limb only as a scar."""
        if not isinstance(stored, dict) or "severed" in stored:
            return stored
        found = set(map(int, re.findall(r"Severed at location ([0-9]{1,2}) ", str(stored.get("scars")))))
        return stored | {"severed": sorted(found)}

    @property
    def total(self) -> int:
        return self.lethal + self.subdual


class Stance(Part):
    key = "aftermath.stance"

    guard: Literal["", "defend", "parry", "dodge"] = ""
    positioning: Positioning = "frontal"
    posture: Literal["standing", "kneeling", "prone"] = "standing"
    gait: Gait | Literal[""] = ""
    """Set while mounted."""
    held_by: str = ""
    """The key of whoever has a hold."""
    held_at: int = Field(default=0, ge=0, le=30)
    squeezes: int = 0
    """How many times the present hold has constricted."""

    def hold(self, holder: str = "", location: int = 0) -> None:
        """Begin a hold, or with no holder end it."""
        self.held_by = holder
        self.held_at = location
        self.squeezes = 0


class Learning(Part):
    key = "aftermath.learning"

    talents: dict[str, str] = Field(default_factory=dict)
    """The governing talent of each skill, where it has been given."""
    attributes: dict[str, str] = Field(default_factory=dict)
    earned: list[str] = Field(default_factory=list)
    """A skill for each learning-by-doing roll that is owed."""
    credited: list[str] = Field(default_factory=list)
    """Skills that have earned a roll in this adventure."""
    free: list[str] = Field(default_factory=list)
    """Freely Improvable Skills."""
    twentieths: dict[str, int] = Field(default_factory=dict)
    """Progress towards a point of each attribute."""


class FightState(Part):
    """A combatant's state in a fight, most of which lasts for one Combat Turn."""

    key = "aftermath.tempo"

    fixed: dict[str, int] = Field(default_factory=dict)
    """BAP, MNA and CDA as they stood at the last bookkeeping phase."""
    doing: str = ""
    resolves: int = 0
    """The phase on which a declared action resolves."""
    left: int = 0
    """Actions of it that are left for later turns. With an MNA of 0, turns."""
    lost: bool = False
    """Whether their next action is forfeit, for a collision."""
    hurt: int = 0
    """Damage taken in this turn."""
    unguarded: bool = False
    """Without weapon defence until their next action, for a secondary strike."""
    off_guard: bool = False
    """Without weapon defence for this turn, by surprise."""
    ambush: bool = False
    jammed: int = 0
    """Actions needed to clear a gun."""
    planned_gun: bool = False
    """Whether an attack declared by post is with a gun."""
    closing_on: str = ""
    """The name of the target of a blow that is declared by post."""
    slip: int = 0
    """The chance in 20 of slipping that has built up."""
    moving: str = ""
    """The way of moving that the present action is spent on."""
    moved_from: int = 0
    """On a map, the first phase of this turn's last move."""
    moved_to: int = 0
    """Its last phase."""
    stepped: bool = False
    """Whether the present action's combat move has been made."""
    halted: bool = False
    """Whether they have entered an Active Zone in this turn."""
    momentum: int = Field(default=0, ge=0, le=1000)
    """The phases of walking that it would take them to stop."""
    ran: int = 0
    """Phases of running in this turn."""
    backed: int = 0
    """Hexes covered sideways or backwards since the last save for it."""
    shot_at: int | None = None
    """The combatant at whom the last shot was aimed."""
    run_up: int = 0
    """Phases of running in a straight line, towards a charge."""
    headings: list[Facing] = Field(default_factory=list, max_length=8)
    """The directions that the run has taken."""
    fired: dict[str, int] = Field(default_factory=dict)
    """The shots gone from each weapon since it was loaded."""
    attacks: int = 0
    """How many have been made in the present action."""
    successes: list[str] = Field(default_factory=list)
    """Skills that have earned their learning roll in this fight."""

    def forget(self, *fields: str) -> None:
        """Put these back to their defaults."""
        for name in fields:
            setattr(self, name, FightState.model_fields[name].get_default(call_default_factory=True))


class Countdown(Part):
    key = "aftermath.countdown"

    phase: int = 0
    opening: int = 0
    """The phase on which a pre-empted first turn starts."""
    opener: int | None = None
    """The combatant who pre-empted it."""
    spills: list[int] = Field(default_factory=list)
    """The strength at which each of this turn's splashes will spread."""


class House(Part):
    """What the gamemaster has settled for a campaign."""

    key = "aftermath.house"

    attribute_points: int | None = None
    skill_points: int | None = None
    options: list[OptionalRule] = Field(default_factory=list)


class Obstacle(Part):
    """The door or wall that the party is trying to get through."""

    key = "aftermath.obstacle"

    material: int = 0
    bar: int = 0
    lock: int = 0
    """Its barrier strength, until it is opened."""
    skill: str = ""
    complexity: int = 0
    digits: int = 0
    """Those of a combination that have yet to be found."""
    picked: int = 0
    battered: int = 0
    forced: int = 0
    """What has been done to the fastenings alone."""


def in_play(scene: Scene, option: OptionalRule) -> bool:
    return scene.world is not None and option in scene.world.part(House).options


def phase(scene: Scene) -> int:
    return scene.fight.part(Countdown).phase if scene.fight else 0
