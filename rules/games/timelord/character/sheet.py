"""The record sheet."""

from contextlib import suppress

from rules.data import load_catalog
from rules.errors import Refusal
from rules.games.timelord import PACKAGE
from rules.games.timelord.character.abilities import ABILITIES, COMMON, SPECIAL, common, parent_of, special
from rules.games.timelord.combat.armour import ARMOUR, ability_in_armour, protection
from rules.games.timelord.combat.weapons import WEAPONS, attack_with, fists
from rules.games.timelord.health import body
from rules.games.timelord.state import Body
from rules.names import Catalog
from rules.plugin.combat.armoury import Gear, spelling
from rules.plugin.combat.vitals import Status
from rules.plugin.contract.stats import OWN_GROUP, Derived, SheetRules, Stock
from rules.plugin.model.sheet import Item, ItemKind, Sheet, Value
from rules.plugin.model.stat_values import StatValue


def _attack(sheet: Sheet) -> int:
    item = sheet.in_hand()
    return attack_with(sheet, WEAPONS.row(item) if item else fists()).total


def _dodging(sheet: Sheet) -> int:
    return common(sheet, "Size") + common(sheet, "Control") + special(sheet, "Gymnastics")


DERIVED = (
    Derived("Wounds", lambda sheet: sheet.part(Body).wounds, ("Wounds taken",), "The Wounds taken so far."),
    Derived("Light Wound Limit", body.light_limit, (), "Strength and Iron Constitution. Any more is serious."),
    Derived("Death Limit", body.death_limit, (), "Twice Strength, Iron Constitution and Cheat Death. More kills."),
    Derived("Attack", _attack, (), "Control, and the special ability for the weapon in hand."),
    Derived("Defence", lambda sheet: common(sheet, "Size"), ("Defense", "Basic Defence"), "Size."),
    Derived("Dodging Defence", _dodging, ("Evading Defence",), "Size, Control and Gymnastics."),
)


class Sheets(SheetRules):
    stats = ABILITIES
    skill_groups = (SPECIAL, OWN_GROUP)
    derived = DERIVED
    gear = Catalog[Gear]("item", [*WEAPONS.rows, *ARMOUR.rows])
    stock = load_catalog(PACKAGE, "data/stock.toml", "stock_character", Stock)
    everyday = ("arrow", "bolt", "shell", "rock", "chair", "stool", "furniture", "vase", "ornament", "bottle")
    armouries = (WEAPONS, ARMOUR)

    def status(self, sheet: Sheet) -> Status:
        return body.status(sheet)

    def figure(self, sheet: Sheet, name: str) -> StatValue:
        if name == "Armour":
            return StatValue(protection(sheet))
        if name == "Move" and (move := ability_in_armour(sheet, name).total) != common(sheet, name):
            return StatValue(move, remark="in full armour")
        if name in COMMON:
            return StatValue(common(sheet, name))
        if parent_of(name):
            with suppress(Refusal):
                ability = ability_in_armour(sheet, name)
                return StatValue(ability.total, remark=", ".join(ability.terms))
        return super().figure(sheet, name)

    def own_value(self, sheet: Sheet, name: str) -> Value:
        return special(sheet, name) if parent_of(name) else super().own_value(sheet, name)

    def shown(self, sheet: Sheet, name: str) -> str:
        """The sheet lists a special ability at its own value, as the book does."""
        figure = self.figure(sheet, name)
        return f"{special(sheet, name)} (total {figure.value})" if parent_of(name) and figure.remark else str(figure)

    def sections(self, sheet: Sheet) -> dict[str, list[str]]:
        sections = super().sections(sheet)
        if own := sections.pop(OWN_GROUP, None):
            sections.setdefault(SPECIAL, []).extend(own)
        return sections

    def equip(self, name: str, kind: ItemKind | None, numbers: dict[str, Value]) -> Item:
        item = super().equip(name, kind, numbers)
        if listed := self.gear.exact(item.name):
            item.name = spelling(listed, name)
        return item

    def is_innate(self, item: Item) -> bool:
        return item.kind == "weapon" and bool(WEAPONS.row(item).natural)


SHEET = Sheets()
