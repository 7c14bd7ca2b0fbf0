"""Action points, and the rest of what a fighter carries from turn to turn."""

from typing import ClassVar

from pydantic import Field

from rules.data import load_catalog
from rules.games.fasa import PACKAGE
from rules.games.fasa.health.body import action_points
from rules.plugin.contract.turns import Action
from rules.plugin.model.fight import Fighter, part_of
from rules.plugin.model.parts import Part
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet


class Deed(Action):
    cost: float = Field(exclude=True)
    all: bool = Field(default=False, exclude=True)
    gives: str = Field(default="", exclude=True)
    exposes: str = Field(default="", exclude=True)
    still: bool = Field(default=False, exclude=True)
    """Whether a kneeling or prone fighter stays so."""
    tiring: int = Field(default=0, exclude=True)
    """The difficulty of the END save after a whole turn of it."""
    defence: str = Field(default="", exclude=True)


ACTIONS = load_catalog(PACKAGE, "data/actions.toml", "action", Deed)
PRONE, KNEELING = "target prone", "target kneeling"


class Turn(Part):
    key: ClassVar[str] = "fasa.turn"
    spent: float = 0
    """Always a whole number of quarters, so it adds up exactly."""
    gives: str = ""
    exposes: str = ""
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


def turn_of(scene: Scene, sheet: Sheet) -> Turn:
    return part_of(scene.fighter(sheet), Turn)


def points_left(fighter: Fighter) -> float | None:
    """None for a sheet with no DEX, whose points are not counted."""
    if "DEX" not in fighter.sheet.stats:
        return None
    return max(0, action_points(fighter.sheet) - fighter.part(Turn).spent)


def spend(fighter: Fighter, cost: float, *, everything: bool = False) -> bool:
    """Pay if the fighter can, and say whether they could."""
    left = points_left(fighter)
    if left is not None and left < cost:
        return False
    fighter.part(Turn).spent += left if everything and left is not None else cost
    return True


def points_note(fighter: Fighter) -> str:
    left = points_left(fighter)
    return "" if left is None else fighter.sheet.secret(f"AP {left:g}/{action_points(fighter.sheet)}", "")


def stun(scene: Scene, sheet: Sheet) -> None:
    """A stunned fighter loses what is left of this round's points, and all of the next round's."""
    if scene.fight and (fighter := scene.fighter(sheet)):
        spend(fighter, 0, everything=True)
        turn = fighter.part(Turn)
        turn.stunned, turn.defence = scene.fight.round + 1, ""
