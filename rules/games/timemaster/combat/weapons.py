"""Weapons: the book's, a sheet's own, and what range does to each."""

import re
from dataclasses import dataclass
from typing import Literal

from rules.arithmetic import divided_up
from rules.data import load_catalog
from rules.errors import Refusal
from rules.games.timemaster import PACKAGE
from rules.games.timemaster.character.skills import SKILLS, level
from rules.names import Catalog, fold
from rules.plugin.contract.stats import Gear
from rules.plugin.model.sheet import Item, ItemKind, Sheet
from rules.text import code, listing, quote

Blow = Literal["unarmed", "melee", "thrown", "sling", "shortbow", "bow", "firearm", "beam", "photon", "dart", "flame"]

ARMS_REACH = 5
SKY_RANGES = {"level bombing": 35, "dogfighting": 20, "strafing": 5, "straight flight": 20}
"""Hexes from a gun on the ground, by what the aircraft is doing."""

_DISTANCE = re.compile(r"([0-9]{1,6})\s*(|ft|feet|foot|'|’|y|yds?|yards?|hex|hexes)\.?")
_NUMBERS = ("near", "far", "reach", "ammo", "rate", "reload", "radius")


class Weapon(Gear):
    kind: ItemKind = "weapon"
    blow: Blow
    skill: str = ""
    level: int = 0
    """The least level in the skill that may use it."""
    near: float | None = None
    far: int = 0
    reach: int = 0
    ammo: int = 0
    rate: int = 1
    reload: tuple[int, int, int, int] = (0, 0, 0, 0)
    loads: int = 0
    """Bullets put in each round, where part of a load is quicker than all of it."""
    mounted: bool = True
    bow: bool = False
    long: bool = False
    """Whether it thrusts, and is long enough to charge with."""
    thrown: str = ""
    """What it becomes beyond arm's reach."""
    worst: Literal["M", "C"] = "C"
    spread: Literal["", "burst", "shot", "grenade", "fire", "shell"] = ""
    significance: int = 0
    heavy: bool = False
    harms: str = ""
    bonus: int = 0
    crew: int = 0
    radius: int = 0
    aerial: bool = False
    anti_air: bool = False

    @property
    def melee(self) -> bool:
        return self.blow in ("unarmed", "melee")


WEAPONS = load_catalog(PACKAGE, "data/weapons.toml", "weapon", Weapon)


@dataclass(frozen=True)
class Distance:
    feet: int
    in_yards: bool = False
    in_hexes: bool = False

    def __str__(self) -> str:
        return f"{self.feet // 3} yd" if self.in_yards else f"{self.feet} ft"


def read_distance(text: str | None) -> Distance | None:
    """Feet unless it says yards. Hexes are those of a dogfight, 100 yards each."""
    if not (text := (text or "").strip().lower().replace(",", "")):
        return None
    if text in SKY_RANGES:
        return Distance(300 * SKY_RANGES[text], in_yards=True)
    if text == "dive bombing":
        raise Refusal("The book's range to a dive bomber is lost. Give one, such as 5 hexes.")
    if not (match := _DISTANCE.fullmatch(text)):
        raise Refusal(f"{quote(text)} is not a range. Give feet or yards, such as 30 or 200 yards.")
    feet_each = {"y": 3, "h": 300}.get(match[2][:1], 1)
    return Distance(int(match[1]) * feet_each, in_yards=feet_each > 1, in_hexes=feet_each == 300)


def weapon_of(item: Item) -> Weapon:
    """A sheet's weapon: the book's of that name or the one that it is `like`, with any numbers of its own."""
    numbers = item.folded()
    like = numbers.pop("like", None)
    model = WEAPONS.find(str(like)) if like else WEAPONS.exact(item.name)
    if model is None:
        raise Refusal(f"The book has no weapon called {quote(item.name)}. Equip it with {code('numbers:like sword')}.")
    changes: dict[str, object] = {"name": item.name, "aliases": ()} if like else {}
    for name, value in numbers.items():
        if name not in _NUMBERS or not isinstance(value, int):
            raise Refusal(f"{quote(f'{name} {value}')} is not a weapon's number. Give whole {listing(_NUMBERS, 'or')}.")
        changes[name] = (abs(value),) * 4 if name == "reload" else abs(value)
    return model.model_copy(update=changes)


def in_hand(sheet: Sheet) -> Item:
    """The first weapon on the sheet, or else bare hands."""
    return sheet.in_hand() or Item(name=_bare_hands(sheet), kind="weapon")


def choose(sheet: Sheet, typed: str | None, distance: Distance | None) -> Weapon:
    if not typed:
        weapon = weapon_of(in_hand(sheet))
    else:
        own = Catalog("weapon", sheet.carried("weapon"))
        # `pistol` is the pistol that is carried, of whatever kind; but `rifle` is a weapon's own name.
        book = WEAPONS.exact(typed)
        item = own.exact(typed) or (None if book and fold(book.name) == fold(typed) else own.get(typed))
        if item is None:
            name = WEAPONS.find(typed).name
            item = own.exact(name) or Item(name=name)
        weapon = weapon_of(item)
    if not weapon.melee or distance is None or distance.feet <= ARMS_REACH:
        return weapon
    if not weapon.thrown:
        raise Refusal(f"{weapon.name} reaches {ARMS_REACH} feet. Leave out the range, or pick a missile weapon.")
    return WEAPONS.find(weapon.thrown)


def _bare_hands(sheet: Sheet) -> str:
    best = max(("Martial Arts", "Boxing", "Wrestling"), key=lambda name: level(sheet, name))
    return best if level(sheet, best) else "Unarmed"


def range_penalty(weapon: Weapon, distance: Distance) -> int | None:
    """None where the book's figure is lost."""
    hundreds = divided_up(distance.feet, 300)
    if weapon.reach and distance.feet > weapon.reach:
        raise Refusal(f"{weapon.name} reaches {weapon.reach} feet at most. Move closer, or pick another weapon.")
    if weapon.aerial:
        return -weapon.far * max(0, hundreds - 1) if weapon.far or weapon.name == "Bomb" else None
    if weapon.far and distance.feet >= 300 and (weapon.heavy or distance.in_yards):
        return -weapon.far * hundreds
    if weapon.heavy:
        return 0
    return None if weapon.near is None else -int(weapon.near * max(0, divided_up(distance.feet, 10) - 1))


def attacks_allowed(sheet: Sheet, weapon: Weapon) -> int:
    if weapon.heavy:
        return weapon.rate
    skill = SKILLS.exact(weapon.skill)
    attacks = 1 + (level(sheet, skill.name) if skill and skill.extra_attacks else 0)
    return attacks if weapon.melee else min(attacks, weapon.rate)


def reload_rounds(sheet: Sheet, weapon: Weapon) -> int:
    return weapon.reload[level(sheet, weapon.skill)]


def describe_weapon(weapon: Weapon) -> str:
    quickest, slowest = min(weapon.reload), max(weapon.reload)
    facts = {
        "melee": weapon.melee,
        f"{weapon.skill} skill": weapon.skill and fold(weapon.skill) != fold(weapon.name),
        f"-{weapon.near or 0:g} per 10 ft": weapon.near,
        f"-{weapon.far} per 100 yd": weapon.far,
        f"{weapon.reach} ft at most": weapon.reach,
        f"holds {weapon.ammo}": weapon.ammo > 1,
        f"rate {weapon.rate}": weapon.rate > 1,
        f"reload {quickest}" + (f" to {slowest}" if slowest > quickest else ""): slowest,
        f"crew {weapon.crew}": weapon.crew,
        f"blast radius {weapon.radius}": weapon.radius,
    }
    return ", ".join(fact for fact, applies in facts.items() if applies)
