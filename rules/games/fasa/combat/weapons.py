"""Weapons and armour: the book's, and those that a sheet defines by their numbers."""

import re
from typing import Literal

from rules.data import load_catalog, load_rows
from rules.dice.rolling import Rolled
from rules.dice.source import Dice
from rules.errors import Refusal
from rules.games.fasa import PACKAGE
from rules.games.fasa.tables import TABLES, Amount, checked, most, throw
from rules.names import Catalog, fold
from rules.plugin.contract.stats import Gear
from rules.plugin.model.sheet import Item, ItemKind, Sheet, Value
from rules.plugin.parsing.pairs import take_only
from rules.text import listing, quote

Sort = Literal["body", "contact", "thrown", "bow", "firearm", "energy"]
SORTS: tuple[Sort, ...] = ("body", "contact", "thrown", "bow", "firearm", "energy")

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
    def melee(self) -> bool:
        return self.sort in ("body", "contact")

    @property
    def most(self) -> int:
        return _damage_a(6, 6, self.sort) if self.damage == "A" else most(self.damage)

    @property
    def on_stun(self) -> "Weapon":
        return self.model_copy(update={"damage": self.stun_setting, "stuns": True})

    def roll(self, dice: Dice) -> Rolled:
        return table_a(dice, self.sort) if self.damage == "A" else throw(dice, self.damage)

    @property
    def figures(self) -> str:
        if self.sort == "body":
            return f"{self.damage} + STR level + {self.skill or 'Brawling'} level"
        damage = "Table A" if self.damage == "A" else self.damage
        reach = f", range {'/'.join(map(str, self.ranges))}" if self.ranges else ""
        return f"{'kills, or ' * self.kills}{damage}{' temporary' * self.stuns}, DDF {self.ddf}{reach}"


class Armour(Gear):
    kind: ItemKind = "armour"
    protection: Amount
    shield: bool = False
    proof: tuple[str, ...] = ()
    """Weapons, or sorts of weapon, that do it no harm at all."""

    @property
    def figures(self) -> str:
        proof = f", proof against {listing(self.proof)} attacks" if self.proof else ""
        return f"stops {self.protection}{proof}"


_DATA = "data/weapons.toml"
WEAPONS = Catalog(
    "weapon", (row.model_copy(update={"about": row.figures}) for row in load_rows(PACKAGE, _DATA, "weapon", Weapon))
)
ARMOUR = Catalog(
    "armour", (row.model_copy(update={"about": row.figures}) for row in load_rows(PACKAGE, _DATA, "armour", Armour))
)
GEAR: Catalog[Gear] = Catalog("item", [*WEAPONS, *ARMOUR, *load_catalog(PACKAGE, _DATA, "item", Gear)])

NATURAL = "Armour"
"""The stat that stands in for equipping armour."""
_ON_STUN = re.compile(r"(.+?)(?: on| set to)? stun")
_WEAPON_NUMBERS = ("damage", "ddf", "ranges", "sort", "skill", "like")


def weapon_of(item: Item) -> Weapon:
    """A carried weapon: the book's row, if it has one, under whatever numbers the sheet gives."""
    numbers = _numbers(item, _WEAPON_NUMBERS)
    base = WEAPONS.find(str(numbers.pop("like"))) if "like" in numbers else WEAPONS.exact(item.name)
    if base is None and "damage" not in numbers:
        raise Refusal(f"{item.name} needs numbers, such as: damage 3D6, ddf -1, ranges 10/20/40/60.")
    fields = {"skill": base.skill or base.name} if base else {}
    fields = {**(base.model_dump() if base else {}), **fields, "name": item.name}
    return Weapon.model_validate(fields | _changes(numbers, melee=base is None or base.melee))


def _changes(numbers: dict[str, Value], *, melee: bool) -> dict[str, object]:
    changes: dict[str, object] = {}
    if "damage" in numbers:
        changes["damage"] = "A" if fold(str(numbers["damage"])) == "a" else checked(str(numbers["damage"]))
    if "ddf" in numbers:
        if not isinstance(numbers["ddf"], int):
            raise Refusal("A weapon's DDF is a whole number. Write it like this: ddf -2.")
        changes["ddf"] = -abs(numbers["ddf"])
    if "ranges" in numbers:
        if not re.fullmatch(r"[0-9]{1,5}(/[0-9]{1,5}){3}", str(numbers["ranges"])):
            raise Refusal("Ranges are four numbers of squares, short to extreme, such as: ranges 10/20/40/60.")
        changes["ranges"] = sorted(map(int, str(numbers["ranges"]).split("/")))
        changes |= {"sort": "firearm"} if melee else {}
    if "sort" in numbers:
        if (sort := fold(str(numbers["sort"]))) not in SORTS:
            raise Refusal(f"{quote(sort)} is not a sort of weapon. Choose {listing(SORTS, 'or')}.")
        changes["sort"] = sort
    if "skill" in numbers:
        changes["skill"] = str(numbers["skill"])
    return changes


def armour_of(item: Item) -> Armour:
    numbers = _numbers(item, ("protection",))
    if "protection" in numbers:
        return Armour(name=item.name, protection=checked(str(numbers["protection"])))
    if listed := ARMOUR.exact(item.name):
        return listed
    raise Refusal(f"{item.name} needs a number for what it stops, such as: protection 2D6.")


def armour_rated(value: Value) -> Armour:
    """Armour as a stat block gives it: dice, a number, or a name from the book."""
    return ARMOUR.exact(str(value)) or Armour(name=NATURAL, protection=checked(str(value)))


def worn(sheet: Sheet) -> list[Armour]:
    rated = [armour_rated(sheet.stats[NATURAL])] if NATURAL in sheet.stats else []
    return [*rated, *map(armour_of, sheet.carried("armour"))]


def _numbers(item: Item, allowed: tuple[str, ...]) -> dict[str, Value]:
    numbers = item.folded()
    take_only(numbers, allowed, item.name)
    return numbers


def named_weapon(sheet: Sheet, name: str) -> Weapon:
    """What is carried comes before the book's list, which anyone may pick from. Training settles a part of a name."""
    carried = Catalog("weapon", sheet.carried("weapon"))
    if not carried.exact(name) and (stun := _ON_STUN.fullmatch(fold(name))):
        weapon = named_weapon(sheet, stun[1])
        if weapon.stun_setting:
            return weapon.on_stun
    if item := carried.exact(name):
        return weapon_of(item)
    if listed := WEAPONS.exact(name) or WEAPONS.exact(fold(name).removesuffix("s")):
        item = carried.exact(listed.name)
        return weapon_of(item) if item else listed
    if item := carried.get(name):
        return weapon_of(item)
    known = [weapon for weapon in WEAPONS.matches(name) if weapon.name in sheet.stats]
    return known[0] if len(known) == 1 else WEAPONS.find(name)
