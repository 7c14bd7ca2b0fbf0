"""Which fire can harm which target, and what armour does for massed troops."""

from typing import Literal

from rules.data import NamedRow, load_catalog
from rules.games.timemaster.armour import shield_shift, worn
from rules.games.timemaster.counters import TROOPS, VEHICLE, counter, flies
from rules.games.timemaster.weapons import Weapon
from rules.plugin.sheet import Sheet

Mark = Literal["hard", "soft", "armoured", "unarmoured", "suit"]

ARMOURED = 60
_BY_BLOW = {
    "bow": "Missiles B",
    "firearm": "Small arms",
    "dart": "Small arms",
    "beam": "Lasers",
    "photon": "Photon rifle",
}


class Fire(NamedRow):
    harms: tuple[Mark, ...]


FIRE = load_catalog(__package__, "data/fire.toml", "fire", Fire)


def fire_of(weapon: Weapon) -> Fire:
    return FIRE.find(weapon.harms or _BY_BLOW.get(weapon.blow, "Missiles A"))


def wears_body_suit(sheet: Sheet) -> bool:
    return any(armour.name == "Body suit" for armour in worn(sheet))


def armour_rating(sheet: Sheet) -> int:
    """The body's armour: helmets do not count."""
    return sheet.number("AR", max((armour.rating for armour in worn(sheet) if "torso" in armour.covers), default=0))


def mark_of(sheet: Sheet) -> Mark:
    if counter(sheet) == VEHICLE or flies(sheet):
        return "hard" if sheet.number("Defence Bonus", 0) else "soft"
    return "suit" if wears_body_suit(sheet) else "armoured" if armour_rating(sheet) >= ARMOURED else "unarmoured"


def can_harm(weapon: Weapon, target: Sheet, *, grounded: bool = False) -> bool:
    if flies(target) and not grounded:
        return weapon.anti_air
    return mark_of(target) in fire_of(weapon).harms


def defence_bonus(weapon: Weapon, target: Sheet) -> int:
    """A vehicle's or craft's own bonus, or what troops' armour and shields are worth against light missiles."""
    if counter(target) != TROOPS or fire_of(weapon).name != "Missiles A":
        return target.number("Defence Bonus", 0)
    rating = armour_rating(target) + 5 * shield_shift(target)
    return sum(rating >= least for least in (10, 16, 26))
