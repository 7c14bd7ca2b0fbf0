"""What a fight remembers about each fighter, and a character's standing defence."""

from typing import ClassVar, Literal

from pydantic import Field, NonNegativeInt

from rules.games.timemaster.health.body import is_helpless
from rules.plugin.model.fight import Fight, Fighter, part_of
from rules.plugin.model.parts import P, Part
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet

MAX_LUCK = 2

Form = Literal["", "talent", "missile", "melee", "rest", "reload", "other"]


class Stance(Part):
    key: ClassVar[str] = "timemaster.stance"
    luck: int = Field(default=0, ge=0, le=MAX_LUCK)
    """Points to spend against each missile."""
    skill: str = ""
    """The melee skill that the character is taken to have declared."""
    seat: Literal["", "mounted", "driving"] = ""

    @property
    def words(self) -> list[str]:
        return [word for word in (f"Luck {self.luck}" * bool(self.luck), self.skill, self.seat) if word]


class Turn(Part):
    """One round of a fighter's doings. It is wiped at the end of the round."""

    key: ClassVar[str] = "timemaster.turn"
    form: Form = ""
    pace: Literal["", "walk", "run", "sprint", "gallop"] = ""
    skill: str = ""
    attacks: NonNegativeInt = 0
    allowed: int = 1
    exerted: bool = False
    attacked: bool = False
    assailants: list[int] = Field(default_factory=list)
    """Who has struck at this fighter in melee."""
    blocks: int = 0
    """Attacks that a shield has met."""
    stopped: Literal["", "surprised", "knocked down", "in agony"] = ""


class Stint(Part):
    """What outlasts a round, but not the fight."""

    key: ClassVar[str] = "timemaster.stint"
    floored: int = 0
    """The round of the last knockdown."""
    holder: int | None = None
    grip: Literal["", "H", "C"] = ""
    """A wrestler's result. An unskilled hold has none."""
    strangled: bool = False
    held_since: int = 0
    fired: dict[str, int] = Field(default_factory=dict)
    """Ammunition used since each weapon was loaded."""
    last_fired: str = ""
    to_reload: NonNegativeInt = 0
    """Rounds of work before the weapon last fired is full."""
    reloading: bool = False
    galloped: NonNegativeInt = 0
    """Rounds in a row at a gallop."""
    ridden: NonNegativeInt = 0
    """Rounds of fighting on horseback."""


class Sequence(Part):
    """Where the fight stands in the book's sequence of play."""

    key: ClassVar[str] = "timemaster.sequence"
    players_first: bool | None = None
    """None until it is rolled for this round."""
    step: int = 0
    tactical: bool = False
    """Whether this round is a ten-minute turn of a battle."""
    next_tactical: bool = False
    elapsed: NonNegativeInt = 0
    """Seconds of a tactical turn that conditions have counted already."""


def is_tactical(scene: Scene) -> bool:
    return scene.fight is not None and scene.fight.part(Sequence).tactical


def kept(scene: Scene, sheet: Sheet, kind: type[P]) -> P:
    return part_of(scene.fighting(sheet), kind)


def rounds_since_floored(scene: Scene, sheet: Sheet) -> int | None:
    floored = kept(scene, sheet, Stint).floored
    return scene.fight.round - floored if scene.fight and floored else None


def holder_of(fight: Fight, fighter: Fighter) -> Fighter | None:
    """Whoever still has this fighter in a hold."""
    holder = fighter.part(Stint).holder
    return next((each for each in fight.fighters if each.id == holder and not is_helpless(each.sheet)), None)


def let_go(fight: Fight, holder: Fighter) -> list[Fighter]:
    """End a fighter's holds, and give those who are freed."""
    freed = [each for each in fight.fighters if each.part(Stint).holder == holder.id]
    for each in freed:
        each.part(Stint).holder = None
    return freed
