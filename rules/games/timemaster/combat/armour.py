"""Armour and shields: what covers where, and what gets through."""

from typing import Literal

from pydantic import Field

from rules.data import Row, load_catalog
from rules.errors import Refusal
from rules.games.timemaster import PACKAGE
from rules.games.timemaster.checks.action_table import column_for
from rules.games.timemaster.combat.weapons import Blow
from rules.games.timemaster.tables import CHARTS
from rules.names import fold
from rules.plugin.combat.armoury import Armoury, Gear, GearNumbers
from rules.plugin.model.sheet import Item, ItemKind, Sheet
from rules.text import listing, quote

PARTS = ("head", "torso", "abdomen", "arm", "leg", "hand", "foot")
CRUMPLED = "crumpled"

_WITHSTANDS: dict[str, list[Blow]] = CHARTS["immunities"]


class Location(Row):
    """A row of the table of hit locations."""

    key: str
    part: str
    side: str = ""


class Armour(Gear):
    kind: ItemKind = "armour"
    rating: int = 0
    immunity: Literal["", "A", "B", "C"] = ""
    covers: str = ""
    shift: int = 0
    metal: bool = False
    tiring: bool = True
    open_face: bool = False
    significance: int = 0

    def withstands(self, blow: Blow) -> bool:
        return blow == "unarmed" or blow in _WITHSTANDS[self.immunity]

    def summary(self) -> str:
        if self.shift:
            return f"defence column +{self.shift}, twice a round"
        immunity = f", immunity {self.immunity}" if self.immunity else ""
        return f"AR {self.rating}{immunity}, covers {self.covers.replace(' ', ', ')}"


class ArmourNumbers(GearNumbers):
    ar: int = Field(default=0, ge=0, description="a whole number")
    immunity: str = Field(default="", pattern="^[ABCabc]?$", description="A, B or C")
    covers: str = ""
    crumpled: str = ""

    def changes(self, base: Armour) -> dict[str, object]:
        parts = [word.replace("feet", "foot").removesuffix("s") for word in fold(self.covers).split()]
        if set(parts) - set(PARTS):
            raise Refusal(f"Armour cannot cover {quote(self.covers)}. Give any of {listing(PARTS)}.")
        rating = self.ar if "ar" in self.model_fields_set else base.rating
        immunity = self.immunity.upper() or base.immunity
        return {"rating": rating, "immunity": immunity, "covers": " ".join(parts) or base.covers}


ARMOUR = Armoury(
    load_catalog(PACKAGE, "data/gear.toml", "armour", Armour),
    ArmourNumbers,
    blank=Armour(name="", covers="torso abdomen"),
    defining=("ar",),
    example="AR 20, immunity A, covers: torso arms",
)


def is_armoured(sheet: Sheet) -> bool:
    return any(armour.covers for armour in ARMOUR.carried(sheet))


def guarding(sheet: Sheet, location: Location) -> Item | None:
    """The strongest piece that still protects a hit location."""
    pieces = [
        item
        for item in sheet.carried("armour")
        if location.part in ARMOUR.row(item).covers.split() and location.key not in _crumpled(item)
    ]
    return max(pieces, key=lambda item: ARMOUR.row(item).rating, default=None)


def crumple(item: Item, location: Location) -> None:
    item.numbers[CRUMPLED] = "; ".join([*_crumpled(item), location.key])


def _crumpled(item: Item) -> list[str]:
    return [location for location in str(item.numbers.get(CRUMPLED, "")).split("; ") if location]


def shield_shift(sheet: Sheet) -> int:
    return max((armour.shift for armour in ARMOUR.carried(sheet)), default=0)


def fatigue(sheet: Sheet) -> int:
    """Stamina lost in each round of melee, throwing or running."""
    return max((column_for(armour.rating) for armour in ARMOUR.carried(sheet) if armour.tiring), default=0)
