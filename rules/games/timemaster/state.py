"""What a fight remembers about each fighter, and a character's standing defence."""

from typing import ClassVar, Literal

from pydantic import Field, NonNegativeInt

from rules.games.timemaster.health.body import SLOWED, is_helpless
from rules.plugin.model.fight import PLAYERS, Fight, Fighter
from rules.plugin.model.parts import Part
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet

MAX_LUCK = 2

Side = Literal["A", "B"]
Pace = Literal["", "walk", "run", "sprint", "gallop"]
Form = Literal["", "talent", "missile", "melee", "rest", "reload", "other"]
Doing = Literal["talent", "missile", "move", "defence", "melee"]


def _in_order(numbers: range, *doings: Doing) -> dict[int, tuple[Side, Doing]]:
    """Side A takes its steps and then Side B. Defensive fire is the other side's."""
    halves: tuple[tuple[Side, Side], ...] = (("A", "B"), ("B", "A"))
    steps = [(other if doing == "defence" else side, doing) for side, other in halves for doing in doings]
    return dict(zip(numbers, steps, strict=True))


STEPS = _in_order(range(4, 14), "talent", "missile", "move", "defence", "melee")
TACTICAL_STEPS = _in_order(range(3, 18, 2), "missile", "move", "defence", "melee")


class Stance(Part):
    key: ClassVar[str] = "timemaster.stance"
    luck: int = Field(default=0, ge=0, le=MAX_LUCK)
    """Points to spend against each missile."""
    skill: str = ""
    """The melee skill that the character is taken to have declared."""
    seat: Literal["", "mounted", "driving"] = ""
    craft: str = ""
    """The key of the aircraft that the character is flying."""

    @property
    def words(self) -> list[str]:
        luck = f"Luck {self.luck}" if self.luck else ""
        return [word for word in (luck, self.skill, self.seat, self.craft and "flying") if word]


class RoundState(Part):
    """One round of a fighter's doings. It is wiped at the end of the round."""

    key: ClassVar[str] = "timemaster.turn"
    needs_round: ClassVar[bool] = True
    form: Form = ""
    pace: Pace = ""
    fleeing: bool = False
    covered: float = Field(default=0, ge=0, le=10**6)
    """On a map, the feet or the moves spent."""
    gone: NonNegativeInt | None = None
    """The feet actually travelled. None until the map or a range shows it."""
    turned: bool = False
    """Whether they have turned on the spot by more than 60 degrees."""
    skill: str = ""
    weapon: str = ""
    """The weapon of the last attack, or of the one declared."""
    foe: str = ""
    """The name of the declared target."""
    fired_in_defence: bool = False
    struggling: bool = False
    """Whether an attempt to break a hold waits on the initiative."""
    attacks: NonNegativeInt = 0
    allowed: int = 1
    exerted: bool = False
    attacked: bool = False
    assailants: list[int] = Field(default_factory=list)
    """Who has struck at this fighter in melee."""
    blocks: int = 0
    """Attacks that a shield has met."""
    stopped: Literal["", "surprised", "knocked down", "in agony"] = ""
    arm_useless: bool = False
    outflown: dict[int, str] = Field(default_factory=dict)
    """The letters that each enemy craft's manoeuvre earned against this one, by fighter."""


class FightState(Part):
    """What outlasts a round, but not the fight."""

    key: ClassVar[str] = "timemaster.stint"
    needs_round: ClassVar[bool] = True
    floored: int = 0
    """The round of the last knockdown."""
    dropped: int = 0
    """The round in which the weapon was dropped, until it is used again."""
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


class SequenceOfPlay(Part):
    """Where the fight stands in the book's sequence of play."""

    key: ClassVar[str] = "timemaster.sequence"
    players_first: bool | None = None
    """None until it is rolled for this round."""
    step: int = 0
    tactical: bool = False
    """Whether this round is a ten-minute turn of a battle."""
    next_tactical: bool = False
    skirmish: bool = False
    elapsed: NonNegativeInt = 0
    """Seconds of a tactical turn that conditions have counted already."""

    def doing_in(self, step: int) -> Doing | None:
        """What a step is for, if it is a side's."""
        due = (TACTICAL_STEPS if self.tactical else STEPS).get(step)
        return due[1] if due else None

    @property
    def doing(self) -> Doing | None:
        return self.doing_in(self.step)


def sequence_of(scene: Scene) -> SequenceOfPlay:
    """Outside a fight it is a blank."""
    return scene.fight.part(SequenceOfPlay) if scene.fight else SequenceOfPlay()


def is_mounted(sheet: Sheet) -> bool:
    return sheet.part(Stance).seat == "mounted"


def round_of(scene: Scene) -> int:
    return scene.fight.round if scene.fight else 0


def lost_initiative(scene: Scene, sheet: Sheet) -> bool:
    """Whether it has been rolled this round, and the character is on Side B."""
    fighter = scene.fighting(sheet)
    rolled = sequence_of(scene).players_first is not None
    return bool(scene.fight and fighter and rolled and side_of(scene.fight, fighter) == "B")


def side_of(fight: Fight, fighter: Fighter) -> Side:
    """With nobody to roll against, the only side is Side A."""
    first = fight.part(SequenceOfPlay).players_first
    won = first is None or (fighter.side == PLAYERS) == first
    return "A" if won and not fighter.sheet.condition(SLOWED) else "B"


def rounds_since_floored(scene: Scene, sheet: Sheet) -> int | None:
    floored = scene.state(sheet, FightState).floored
    return round_of(scene) - floored if floored else None


def holder_of(fight: Fight, fighter: Fighter) -> Fighter | None:
    """Whoever still has this fighter in a hold."""
    holder = fighter.part(FightState).holder
    return next((each for each in fight.fighters if each.id == holder and not is_helpless(each.sheet)), None)


def let_go(fight: Fight, holder: Fighter) -> list[Fighter]:
    """End a fighter's holds, and give those who are freed."""
    freed = [each for each in fight.fighters if each.part(FightState).holder == holder.id]
    for each in freed:
        each.part(FightState).holder = None
    return freed
