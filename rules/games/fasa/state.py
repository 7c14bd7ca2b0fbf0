"""What a fighter carries from turn to turn, and a Gallifreyan from life to life."""

from typing import ClassVar, Literal, get_args

from pydantic import Field

from rules.data import load_catalog
from rules.games.fasa import PACKAGE
from rules.games.fasa.health.body import action_points
from rules.plugin.contract.turns import Action
from rules.plugin.model.fight import Fighter
from rules.plugin.model.parts import Model, Part
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Item, Sheet, Value

BODILY = ("Height", "Build", "Looks", "Apparent Age", "STR", "END", "DEX")
"""What regeneration changes."""
Posture = Literal["standing", "kneeling", "prone"]
POSTURES: tuple[Posture, ...] = get_args(Posture)


class CostedAction(Action):
    """A row of the Action Point Cost Table. The data file explains its fields."""

    cost: float = Field(exclude=True)
    all: bool = Field(default=False, exclude=True)
    gives: str = Field(default="", exclude=True)
    exposes: str = Field(default="", exclude=True)
    needs: Posture | None = Field(default=None, exclude=True)
    posture: Posture | None = Field(default=None, exclude=True)
    stepwise: bool = Field(default=False, exclude=True)
    moves: bool = Field(default=False, exclude=True)
    attack: bool = Field(default=False, exclude=True)
    readies: bool = Field(default=False, exclude=True)
    retrieves: bool = Field(default=False, exclude=True)
    tiring: int = Field(default=0, exclude=True)
    defence: str = Field(default="", exclude=True)
    stance: str | None = Field(default=None, exclude=True)


ACTIONS = load_catalog(PACKAGE, "data/actions.toml", "action", CostedAction)


class FightState(Part):
    key: ClassVar[str] = "fasa.turn"
    spent: float = 0
    """Always a whole number of quarters, so it adds up exactly."""
    gives: str = ""
    """The modifier that their last action gives to their next attack."""
    exposes: str = ""
    """The modifier that their posture or movement gives to attacks on them."""
    defence: str = ""
    """Paid for, and good until the round ends."""
    braced: bool = False
    """Whether this round's save to act has been passed."""
    stunned: int = 0
    """The round that is lost."""
    ran: int = 0
    """The last round in which they ran."""
    parried: list[int] = Field(default_factory=list)
    riposte: list[int] = Field(default_factory=list)
    """Those parried in the round before, one of whom may be struck first."""
    brawled: bool = False
    prepaid: str = ""
    """An attack's action that has been paid for and not yet rolled."""
    riposting: bool = False
    used: str = ""
    """The weapon last used, until one is drawn, reloaded or adjusted."""
    on_stun: bool = False
    """Whether their staser is set to stun."""
    dropped: dict[str, int] = Field(default_factory=dict)
    """How many of each weapon have been dropped or thrown."""
    attempts: dict[str, tuple[int, int]] = Field(default_factory=dict)
    """The successes and failures of each mental power, by the power and its subject's id."""

    @property
    def posture(self) -> Posture:
        return next((each for each in POSTURES if self.exposes == f"target {each}"), "standing")

    def renew(self) -> None:
        """Begin a round."""
        self.spent = 0
        self.defence = self.prepaid = ""
        self.braced = self.riposting = False
        self.riposte = self.parried
        self.parried = []

    def take_posture(self, posture: Posture) -> None:
        self.exposes = "" if posture == "standing" else f"target {posture}"

    def changes_to(self, posture: Posture | None) -> int:
        """How many position changes it takes, at 1 AP each."""
        return abs(POSTURES.index(posture or self.posture) - POSTURES.index(self.posture))

    def holds(self, item: Item) -> bool:
        return self.dropped.get(item.name, 0) < item.count

    def held(self, sheet: Sheet) -> list[Item]:
        """The weapons carried, less those that lie on the ground."""
        return list(filter(self.holds, sheet.carried("weapon")))

    def drop(self, item: Item | None) -> None:
        if item and self.holds(item):
            self.dropped[item.name] = self.dropped.get(item.name, 0) + 1


def points_left(fighter: Fighter) -> float | None:
    """None for a sheet with no DEX, whose points are not counted."""
    if "DEX" not in fighter.sheet.stats:
        return None
    return max(0, action_points(fighter.sheet) - fighter.part(FightState).spent)


def spend(fighter: Fighter, cost: float, *, everything: bool = False) -> bool:
    """Pay if the fighter can, and say whether they could."""
    left = points_left(fighter)
    if left is not None and left < cost:
        return False
    fighter.part(FightState).spent += left if everything and left is not None else cost
    return True


def points_note(fighter: Fighter, after: str = "") -> str:
    left = points_left(fighter)
    return "" if left is None else fighter.sheet.secret(f"AP {left:g}/{action_points(fighter.sheet)}{after}", "")


def stun(scene: Scene, sheet: Sheet) -> None:
    """A stunned fighter loses what is left of this round's points, and all of the next round's."""
    if scene.fight and (fighter := scene.fighter(sheet)):
        spend(fighter, 0, everything=True)
        turn = fighter.part(FightState)
        turn.stunned = scene.fight.round + 1
        turn.defence = ""


class Life(Model):
    number: int
    stats: dict[str, Value] = Field(default_factory=dict)

    def __str__(self) -> str:
        kept = ", ".join(f"{name} {self.stats[name]}" for name in BODILY if name in self.stats)
        return f"Life {self.number}: {kept}"


class Lives(Part):
    key: ClassVar[str] = "fasa.lives"
    past: list[Life] = Field(default_factory=list)
    current: int = 0
    """Which life the body is, while failed regenerations are running up the count."""
    controlled: bool = False
    """Whether a regeneration is waiting on its Time Lord's choices."""
