"""Weapons. All that one has is the defeat that it brings."""

from typing import Annotated

from rules.data import load_catalog
from rules.games.gallifrey import PACKAGE
from rules.games.gallifrey.state import DEFEATS, Defeat
from rules.plugin.combat.armoury import Armoury, Gear, GearNumbers
from rules.plugin.model.sheet import ItemKind
from rules.plugin.parsing.numbers import word_among


class Weapon(Gear):
    kind: ItemKind = "weapon"
    defeat: Defeat = "subdue"

    def summary(self) -> str:
        return f"to {self.defeat}"


class WeaponNumbers(GearNumbers, extra="ignore"):
    """Any others are the owner's notes."""

    defeat: Annotated[Defeat, word_among(*DEFEATS)] = "subdue"


WEAPONS = Armoury(
    load_catalog(PACKAGE, "data/sheet.toml", "weapon", Weapon),
    WeaponNumbers,
    blank=Weapon(name=""),
    defining=("defeat",),
    example="defeat wound",
    classes=lambda weapon: (),
)
