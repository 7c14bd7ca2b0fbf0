"""Armour and shields: what covers where, and what gets through."""

from typing import Literal

from rules.data import load_catalog
from rules.errors import Refusal
from rules.games.timemaster import PACKAGE
from rules.games.timemaster.checks.action_table import column_for
from rules.games.timemaster.combat.weapons import Blow
from rules.names import fold
from rules.plugin.contract.stats import Gear
from rules.plugin.model.sheet import Item, ItemKind, Sheet
from rules.text import code, listing, quote

PARTS = ("head", "torso", "abdomen", "arm", "leg", "hand", "foot")
CRUMPLED = "crumpled"

_WITHSTANDS: dict[str, tuple[Blow, ...]] = {
    "": (),
    "A": ("sling",),
    "B": ("sling", "shortbow", "thrown"),
    "C": ("sling", "shortbow", "thrown", "bow", "firearm"),
}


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


ARMOUR = load_catalog(PACKAGE, "data/gear.toml", "armour", Armour)


def armour_of(item: Item) -> Armour:
    """A sheet's armour: the book's of that name, with any `AR`, `immunity` or `covers` of its own."""
    numbers = {name: value for name, value in item.folded().items() if name != CRUMPLED}
    model = ARMOUR.exact(item.name) or Armour(name=item.name, rating=-1, covers="torso abdomen")
    rating = numbers.pop("ar", model.rating)
    immunity = str(numbers.pop("immunity", model.immunity)).upper()
    covers = [
        word.replace("feet", "foot").removesuffix("s")
        for word in fold(str(numbers.pop("covers", model.covers))).split()
    ]
    if numbers or not isinstance(rating, int) or rating < 0 or immunity not in _WITHSTANDS or set(covers) - set(PARTS):
        raise Refusal(
            f"The numbers for {quote(item.name)} should read like {code('AR 20, immunity A, covers: torso arms')}. "
            f"Immunity is A, B or C, and armour may cover {listing(PARTS)}."
        )
    return model.model_copy(update={"rating": rating, "immunity": immunity, "covers": " ".join(covers)})


def worn(sheet: Sheet) -> list[Armour]:
    return [armour_of(item) for item in sheet.carried("armour")]


def is_armoured(sheet: Sheet) -> bool:
    return any(armour.covers for armour in worn(sheet))


def guarding(sheet: Sheet, location: str) -> Item | None:
    """The strongest piece that still protects a hit location."""
    words = set(fold(location).split())
    pieces = [
        item
        for item in sheet.carried("armour")
        if words & set(armour_of(item).covers.split()) and location not in _crumpled(item)
    ]
    return max(pieces, key=lambda item: armour_of(item).rating, default=None)


def crumple(item: Item, location: str) -> None:
    item.numbers[CRUMPLED] = "; ".join([*_crumpled(item), location])


def _crumpled(item: Item) -> list[str]:
    return [location for location in str(item.numbers.get(CRUMPLED, "")).split("; ") if location]


def shield_shift(sheet: Sheet) -> int:
    return max((armour.shift for armour in worn(sheet)), default=0)


def fatigue(sheet: Sheet) -> int:
    """Stamina lost in each round of melee, throwing or running."""
    return max((column_for(armour.rating) for armour in worn(sheet) if armour.tiring), default=0)


def describe_armour(armour: Armour) -> str:
    if armour.shift:
        return f"defence column +{armour.shift}, twice a round"
    immunity = f", immunity {armour.immunity}" if armour.immunity else ""
    return f"AR {armour.rating}{immunity}, covers {armour.covers.replace(' ', ', ')}"
