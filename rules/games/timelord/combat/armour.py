"""Armour and shields, and what full armour does to Move."""

from typing import Annotated, ClassVar, Literal, get_args

from pydantic import NonNegativeInt

from rules.data import load_catalog
from rules.games.timelord import PACKAGE
from rules.games.timelord.character.abilities import special, total_ability
from rules.games.timelord.checks.difference import Sum
from rules.plugin.combat.armoury import Armoury, Gear, GearNumbers
from rules.plugin.model.sheet import ItemKind, Sheet
from rules.plugin.parsing.numbers import word_among

Coverage = Literal["full", "body", "head", "arm", "leg"]
ON_FOOT = ("Move", "Running", "Swimming")


class Armour(Gear):
    kind: ItemKind = "armour"
    armour: int = 0
    cover: Coverage = "body"
    shield: int = 0
    light: bool = False
    reflective: bool = False

    def summary(self) -> str:
        return f"Defence +{self.shield}" if self.shield else f"Armour {self.armour}, {self.cover} cover"


class ArmourNumbers(GearNumbers):
    synonyms: ClassVar = {"armor": "armour"}

    armour: NonNegativeInt = 0
    cover: Annotated[Coverage, word_among(*get_args(Coverage))] = "body"
    shield: NonNegativeInt = 0


ARMOUR = Armoury(
    load_catalog(PACKAGE, "data/gear.toml", "armour", Armour),
    ArmourNumbers,
    blank=Armour(name=""),
    defining=("armour", "shield"),
    example="armour 4, cover full",
)


def protection(sheet: Sheet, part: str = "body", *, laser: bool = False) -> int:
    """The Armour over a part. The book never adds layers, so the best one counts."""
    if part == "weak point":
        return 0
    covering = [each for each in ARMOUR.carried(sheet) if each.cover in ("full", part)]
    layers = [each.armour + 1 if laser and each.reflective else each.armour for each in covering]
    return max([special(sheet, "Armour"), *layers])


def ability_in_armour(sheet: Sheet, name: str, title: str = "Ability") -> Sum:
    """A total ability, which for getting about is 1 less in heavy full armour."""
    ability = total_ability(sheet, name, title)
    slowed = name in ON_FOOT and any(each.cover == "full" and not each.light for each in ARMOUR.carried(sheet))
    return ability.add("full armour", -1, sheet) if slowed and ability.total else ability
