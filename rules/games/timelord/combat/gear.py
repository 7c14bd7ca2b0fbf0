"""Weapons and armour: the book's, and those that a sheet defines by their numbers."""

from typing import Literal, TypeVar

from pydantic import Field, ValidationError

from rules.data import load_catalog
from rules.errors import Refusal
from rules.games.timelord import PACKAGE
from rules.games.timelord.character.abilities import ABILITIES, best, common, special, total_ability, with_special
from rules.games.timelord.checks.difference import Sum
from rules.names import Catalog, fold
from rules.plugin.contract.stats import Gear
from rules.plugin.model.sheet import Item, ItemKind, Sheet, Value
from rules.plugin.parsing.pairs import take_only
from rules.text import code, plural, quote


class Weapon(Gear):
    kind: ItemKind = "weapon"
    skills: tuple[str, ...] = ()
    """The special abilities that serve. The best one counts."""
    wounds: int = Field(default=0, ge=0)
    natural: Literal["", "soft", "hard"] = ""
    holds: bool = False
    short: bool = False
    ranged: bool = False
    range: int | None = Field(default=None, ge=0)
    penalty: int = 0
    shots: int = Field(default=0, ge=0)
    reload: int = Field(default=1, ge=1)
    automatic: bool = False
    stuns: bool = False
    laser: bool = False
    blast: int = Field(default=0, ge=0)

    def summary(self) -> list[str]:
        parts = {
            plural(self.wounds, "Wound"): self.wounds,
            f"{self.blast} Wounds to an area": self.blast,
            f"range {self.range}": self.range,
            plural(self.shots, "shot"): self.shots,
        }
        return [text for text, applies in parts.items() if applies]


class Armour(Gear):
    kind: ItemKind = "armour"
    armour: int = Field(default=0, ge=0)
    cover: Literal["full", "body", "head", "arm", "leg"] = "body"
    shield: int = Field(default=0, ge=0)
    light: bool = False
    reflective: bool = False

    def summary(self) -> list[str]:
        return [f"Defence +{self.shield}"] if self.shield else [f"Armour {self.armour}", f"{self.cover} cover"]


G = TypeVar("G", Weapon, Armour)

WEAPONS = load_catalog(PACKAGE, "data/gear.toml", "weapon", Weapon)
ARMOURS = load_catalog(PACKAGE, "data/gear.toml", "armour", Armour)
FISTS = WEAPONS.find("fists")

_NUMBERS = {
    "weapon": ("wounds", "range", "blast", "shots", "reload", "penalty", "skill", "like"),
    "armour": ("armour", "cover", "shield", "like"),
}
_EXAMPLES = {"weapon": "wounds 8, range 6, like blaster", "armour": "armour 4, cover full"}


def numbers_of(item: Item) -> dict[str, Value]:
    return {name.replace("armor", "armour"): value for name, value in item.folded().items()}


def _defined(item: Item, listed: Catalog[G], blank: G) -> G:
    """The book's row for an item, or for what it is `like`, with the item's own numbers laid over it."""
    numbers, known = numbers_of(item), _NUMBERS[blank.kind]
    fix = "Equip it with numbers such as " + code(_EXAMPLES[blank.kind]) + "."
    take_only(numbers, known, item.name)
    base = listed.find(str(numbers.pop("like"))) if "like" in numbers else listed.exact(item.name)
    if base is None and not numbers:
        raise Refusal(f"The book has no {blank.kind} called {quote(item.name)}. {fix}")
    fields = (base or blank).model_dump() | {"name": item.name, "aliases": ()}
    if numbers.get("range"):
        fields |= {"ranged": True, "skills": fields["skills"] if fields["ranged"] else ("Marksmanship",)}
    if "skill" in numbers:
        skill = str(numbers.pop("skill"))
        fields["skills"] = (row.name if (row := ABILITIES.get(skill)) else skill,)
    try:
        return blank.model_validate(fields | {name: _lower(value) for name, value in numbers.items()})
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        wanted = "full, body, head, arm or leg" if name == "cover" else "a whole number, not too low"
        raise Refusal(f"The {name} of {item.name} cannot be {quote(str(numbers[name]))}. Give {wanted}.") from None


def _lower(value: Value) -> Value:
    return value.lower() if isinstance(value, str) else value


def as_weapon(item: Item) -> Weapon:
    return _defined(item, WEAPONS, Weapon(name=""))


def as_armour(item: Item) -> Armour:
    return _defined(item, ARMOURS, Armour(name=""))


def as_typed(row: Gear, typed: str) -> str:
    """The row's name, or the example of it that someone meant: a sword stays a sword."""
    names = Catalog(row.kind, [Gear(name=name) for name in (row.name, *row.aliases)])
    return (names.get(typed) or row).name


def weapon_called(sheet: Sheet, typed: str) -> Weapon:
    """One on the sheet, or else the book's, which need not be carried."""
    own = Catalog("weapon", sheet.carried("weapon"))
    if not (own.exact(typed) or WEAPONS.exact(typed)):
        typed = fold(typed).removesuffix("s") if WEAPONS.exact(fold(typed).removesuffix("s")) else typed
    if item := own.exact(typed) or (None if WEAPONS.exact(typed) else own.get(typed)):
        return as_weapon(item)
    row = WEAPONS.find(typed, f"Pick one from the list, or define it with {code('/character equip')}.")
    return row.model_copy(update={"name": as_typed(row, typed)})


def as_thrown(weapon: Weapon) -> Weapon:
    """A dagger or a spear used at a distance is a thrown weapon. Anything else is as it was."""
    row = WEAPONS.exact(f"thrown {weapon.name}")
    return row.model_copy(update={"name": f"thrown {weapon.name}"}) if row else weapon


def in_hand(sheet: Sheet, dropped: list[str]) -> Weapon:
    return next((as_weapon(item) for item in sheet.carried("weapon") if item.name not in dropped), FISTS)


def attack_with(sheet: Sheet, weapon: Weapon) -> Sum:
    return with_special(total_ability(sheet, "Control", "Attack"), sheet, best(sheet, weapon.skills))


def worn(sheet: Sheet) -> list[Armour]:
    return [as_armour(item) for item in sheet.carried("armour")]


def protection(sheet: Sheet, part: str = "body", *, laser: bool = False) -> int:
    """The Armour over a part. The book never adds layers, so the best one counts."""
    if part == "weak point":
        return 0
    layers = [each.armour + (laser and each.reflective) for each in worn(sheet) if each.cover in ("full", part)]
    return max([special(sheet, "Armour"), *layers])


def move_in_armour(sheet: Sheet) -> int:
    slowed = any(each.cover == "full" and not each.light for each in worn(sheet))
    return max(0, common(sheet, "Move") - slowed)
