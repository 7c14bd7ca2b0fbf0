"""Armour. The text has none, but lets an accessory shift a score, so it is one that counts on the defence."""

from contextlib import suppress
from typing import ClassVar

from pydantic import Field

from rules.errors import Refusal
from rules.names import Catalog
from rules.plugin.combat.armoury import Armoury, Gear, GearNumbers
from rules.plugin.model.sheet import Item, ItemKind, Sheet


class Armour(Gear):
    kind: ItemKind = "armour"
    defence: int = 0

    def summary(self) -> str:
        return f"defence +{self.defence}" if self.defence else ""


class ArmourNumbers(GearNumbers, extra="ignore"):
    """Any others are the owner's notes."""

    synonyms: ClassVar = {"defense": "defence", "armour": "defence", "armor": "defence"}

    defence: int = Field(default=0, ge=0, le=10, description="a number of levels, from 0 to 10")


class _Wardrobe(Armoury[Armour]):
    def row(self, item: Item) -> Armour:
        """Armour with no figure may be worn, and counts for nothing."""
        return super().row(item) if self.rows.exact(item.name) or self.defines(item) else Armour(name=item.name)


ARMOUR = _Wardrobe(Catalog("armour"), ArmourNumbers, blank=Armour(name=""), defining=("defence",), example="defence 1")


def protection(sheet: Sheet) -> tuple[tuple[str, int], ...]:
    """The best that is worn, by name, with the levels that it adds."""
    with suppress(Refusal):  # an older sheet may have words where the figure goes
        best = max(ARMOUR.carried(sheet), key=lambda armour: armour.defence, default=None)
        if best and best.defence:
            return ((best.name, best.defence),)
    return ()
