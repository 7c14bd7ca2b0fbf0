"""The record sheet."""

from contextlib import suppress

from rules.data import load_catalog
from rules.errors import Refusal
from rules.games.timelord import PACKAGE
from rules.games.timelord.character.abilities import (
    ABILITIES,
    COMMON,
    SPECIAL,
    common,
    parent_of,
    special,
    total_ability,
)
from rules.games.timelord.combat import gear
from rules.games.timelord.health import wounds
from rules.games.timelord.state import Health
from rules.names import Catalog
from rules.plugin.contract.stats import OWN_GROUP, Derived, Gear, SheetRules, Status, Stock
from rules.plugin.model.sheet import Item, ItemKind, Sheet, Value

STOCK = load_catalog(PACKAGE, "data/stock.toml", "stock_character", Stock)


def _dodging(sheet: Sheet) -> int:
    return common(sheet, "Size") + total_ability(sheet, "Gymnastics").total


DERIVED = (
    Derived("Wounds", lambda sheet: sheet.part(Health).wounds, ("Wounds taken",), "The Wounds taken so far."),
    Derived("Light Wound Limit", wounds.light_limit, (), "Strength and Iron Constitution. Any more is serious."),
    Derived("Death Limit", wounds.death_limit, (), "Twice Strength, Iron Constitution and Cheat Death. More kills."),
    Derived(
        "Attack",
        lambda sheet: gear.attack_with(sheet, gear.in_hand(sheet, [])).total,
        about="Control, and the special ability for the weapon in hand.",
    ),
    Derived("Defence", lambda sheet: common(sheet, "Size"), ("Defense", "Basic Defence"), "Size."),
    Derived("Dodging Defence", _dodging, ("Evading Defence",), "Size, Control and Gymnastics."),
)


class Sheets(SheetRules):
    stats = ABILITIES
    derived = DERIVED
    gear = Catalog[Gear]("item", [*gear.WEAPONS, *gear.ARMOURS])
    stock = STOCK

    def status(self, sheet: Sheet) -> Status:
        return wounds.status(sheet)

    def shown(self, sheet: Sheet, name: str) -> str:
        if name == "Armour":
            return str(gear.protection(sheet))
        if name == "Move" and (move := gear.move_in_armour(sheet)) != common(sheet, name):
            return f"{move} (in full armour)"
        if name in COMMON:
            return str(common(sheet, name))
        if parent_of(name):
            with suppress(Refusal):
                return f"{special(sheet, name)} (total {total_ability(sheet, name).total})"
        return super().shown(sheet, name)

    def sections(self, sheet: Sheet) -> dict[str, list[str]]:
        sections = super().sections(sheet)
        if own := sections.pop(OWN_GROUP, None):
            sections.setdefault(SPECIAL, []).extend(own)
        return sections

    def equip(self, name: str, kind: ItemKind | None, numbers: dict[str, Value]) -> Item:
        item = super().equip(name, kind, numbers)
        if listed := self.gear.exact(item.name):
            item.name = gear.as_typed(listed, name)
        elif kind is None:
            item.kind = self._kind_of(gear.numbers_of(item))
        _summary(item)
        return item

    def describe(self, item: Item) -> str:
        with suppress(Refusal):
            if item.kind != "gear":
                return _summary(item)
        return super().describe(item)

    def _kind_of(self, numbers: dict[str, Value]) -> ItemKind:
        if "like" in numbers:
            return self.gear.find(str(numbers["like"])).kind
        if numbers.keys() & {"wounds", "blast"}:
            return "weapon"
        return "armour" if numbers.keys() & {"armour", "shield"} else "gear"


def _summary(item: Item) -> str:
    """It refuses a weapon or armour whose numbers make no sense."""
    if item.kind == "gear":
        return ""
    return ", ".join((gear.as_weapon(item) if item.kind == "weapon" else gear.as_armour(item)).summary())


SHEET = Sheets()
