"""Weapons and armour: the book's, and those that a sheet defines by their numbers."""

import re
from typing import Annotated, Any, Literal, TypeVar, get_args

from pydantic import BeforeValidator, Field

from rules.data import load_rows
from rules.dice.rolling import Rolled
from rules.dice.source import Dice
from rules.errors import Refusal
from rules.games.fasa import PACKAGE
from rules.games.fasa.tables import TABLES, Amount, checked, most, throw
from rules.names import Catalog, fold
from rules.plugin.combat.armoury import Armoury, Gear, GearNumbers
from rules.plugin.model.sheet import ItemKind, Sheet, Value
from rules.plugin.parsing.numbers import word_among
from rules.text import listing

Sort = Literal["body", "contact", "thrown", "bow", "firearm", "energy"]

# Bows are neither firearms nor energy weapons, so they take Damage Table A's lowest column.
_COLUMNS = {"firearm": "Firearm", "energy": "Energy"}


def _damage_a(red: int, white: int, sort: Sort) -> int:
    cells = TABLES.look_up("damage-a", 10 * red + white).cells
    return int(cells[TABLES["damage-a"].column(_COLUMNS.get(sort, "Contact"))])


def table_a(dice: Dice, sort: Sort) -> Rolled:
    red, white = dice.roll(2, 6)
    damage = _damage_a(red, white, sort)
    return Rolled(damage, f"{damage} [Table A: {red}, {white}]")


class Weapon(Gear):
    kind: ItemKind = "weapon"
    damage: Literal["A"] | Amount
    ddf: int = 0
    sort: Sort = "contact"
    attribute: str = "DEX"
    ranges: tuple[int, int, int, int] | None = None
    skill: str = ""
    family: str = ""
    """A wider skill that serves when the sheet lacks this weapon's own."""
    typical: bool = False
    """Whether it is the one to give to someone who has only its family's skill."""
    thrown: str = ""
    """What it becomes when it is used from a distance."""
    stuns: bool = False
    kills: bool = False
    stun_setting: Amount | None = None
    """The temporary damage that it does when set to stun, if it can be."""
    single_shot: bool = False
    reach: int = 1
    """Squares, for a hand-to-hand attack."""
    tackles: bool = False

    @property
    def shoots(self) -> bool:
        """Whether it uses ammunition."""
        return self.single_shot or self.sort in ("bow", "firearm", "energy")

    @property
    def melee(self) -> bool:
        return self.sort in ("body", "contact")

    @property
    def most(self) -> int:
        return _damage_a(6, 6, self.sort) if self.damage == "A" else most(self.damage)

    def on_stun(self) -> "Weapon":
        if self.stuns:
            return self
        if not self.stun_setting:
            raise Refusal("That weapon cannot be set to stun. Use a staser or a stun pistol.")
        return self.model_copy(update={"damage": self.stun_setting, "stuns": True})

    def roll(self, dice: Dice) -> Rolled:
        return table_a(dice, self.sort) if self.damage == "A" else throw(dice, self.damage)

    def summary(self) -> str:
        if self.sort == "body":
            return f"{self.damage} + STR level + {self.skill or 'Brawling'} level"
        reach = f", range {'/'.join(map(str, self.ranges))}" if self.ranges else ""
        return f"{self.effect}, DDF {self.ddf}{reach}"

    @property
    def effect(self) -> str:
        """What a hit does, in words."""
        damage = "Table A" if self.damage == "A" else self.damage
        if self.kills:
            return f"kills, or {damage}"
        return f"{damage} temporary" if self.stuns else damage


class Armour(Gear):
    kind: ItemKind = "armour"
    protection: Amount
    shield: bool = False
    proof: tuple[str, ...] = ()
    """Weapons, or sorts of weapon, that do it no harm at all."""

    def summary(self) -> str:
        proof = f", proof against {listing(self.proof)} attacks" if self.proof else ""
        return f"stops {self.protection}{proof}"


G = TypeVar("G", Weapon, Armour)


class WeaponNumbers(GearNumbers):
    damage: Value = ""
    ddf: int = Field(0, description="a whole number")
    ranges: str = Field("", pattern="^[0-9]{1,5}(/[0-9]{1,5}){3}$", description="four numbers of squares")
    sort: Annotated[str, word_among(*get_args(Sort))] = ""
    skill: Value = ""

    def changes(self, base: Weapon) -> dict[str, Any]:
        changes = super().changes(base)
        if "damage" in changes:
            changes["damage"] = "A" if fold(str(self.damage)) == "a" else checked(str(self.damage))
        if self.ddf:
            changes["ddf"] = -abs(self.ddf)
        if self.skill:
            changes["skill"] = str(self.skill)
        if self.ranges:
            changes["ranges"] = tuple(sorted(map(int, self.ranges.split("/"))))
            changes.setdefault("sort", "firearm" if base.melee else base.sort)
        return changes


class ArmourNumbers(GearNumbers):
    protection: Annotated[Amount, BeforeValidator(str)] = "0"


def _load(key: str, row: type[G]) -> Catalog[G]:
    rows = load_rows(PACKAGE, "data/weapons.toml", key, row)
    return Catalog(key, (each.model_copy(update={"about": each.summary()}) for each in rows))


WEAPONS = Armoury(
    _load("weapon", Weapon),
    WeaponNumbers,
    blank=Weapon(name="", damage="0"),
    defining=["damage"],
    example="damage 3D6, ddf -1, ranges 10/20/40/60",
    classes=lambda weapon: None if weapon.melee else (weapon.family, weapon.sort),
)
ARMOUR = Armoury(
    _load("armour", Armour),
    ArmourNumbers,
    blank=Armour(name="", protection="0"),
    defining=["protection"],
    example="protection 2D6",
)
GEAR = Catalog("item", [*WEAPONS.rows, *ARMOUR.rows, *load_rows(PACKAGE, "data/weapons.toml", "item", Gear)])
NATURAL = "Armour"
"""The stat that stands in for equipping armour."""
_ON_STUN = re.compile(r"(.+?)(?: on| set to)? stun")


def armour_rated(value: Value) -> Armour:
    """Armour as a stat block gives it: dice, a number, or a name from the book."""
    return ARMOUR.rows.exact(str(value)) or Armour(name=NATURAL, protection=str(value))


def worn(sheet: Sheet) -> list[Armour]:
    rated = [armour_rated(sheet.stats[NATURAL])] if NATURAL in sheet.stats else []
    return [*rated, *ARMOUR.carried(sheet)]


def named_weapon(sheet: Sheet, name: str) -> Weapon:
    """One that is carried, or else the book's. `staser on stun` gives that setting."""
    if not sheet.item(name) and (stun := _ON_STUN.fullmatch(fold(name))):
        return named_weapon(sheet, stun[1]).on_stun()
    item = WEAPONS.item_called(sheet, name)
    weapon = WEAPONS.row(item)
    return weapon if item.numbers else WEAPONS.rows.exact(item.name) or weapon


def best_weapon(sheet: Sheet) -> str | None:
    """The weapon that the sheet rates highest, by its own skill or else by its family's."""

    def rating(weapon: Weapon) -> int:
        return sheet.number(weapon.name, sheet.number(weapon.family, 0) if weapon.typical else 0)

    best = max((each for each in WEAPONS.rows if each.sort != "body"), key=rating)
    return best.name if rating(best) else None
