"""Which fire can harm which target, and what armour does for massed troops."""

from typing import Literal

from pydantic import field_serializer

from rules.data import NamedRow, load_catalog
from rules.games.timemaster import PACKAGE
from rules.games.timemaster.combat.armour import ARMOUR, shield_shift
from rules.games.timemaster.combat.battle.counters import HARD_VEHICLE, TROOPS, VEHICLE, counter, flies, own_bonus
from rules.games.timemaster.combat.weapons import Weapon
from rules.games.timemaster.tables import CHARTS
from rules.plugin.model.sheet import Sheet
from rules.text import listing

Mark = Literal["hard", "soft", "armoured", "unarmoured", "suit"]

ARMOURED = 60
_MARKS: dict[str, str] = CHARTS["marks"]
_BY_BLOW: dict[str, str] = CHARTS["fire_by_blow"]


class Fire(NamedRow):
    harms: tuple[Mark, ...]

    @field_serializer("harms")
    def _in_words(self, harms: tuple[Mark, ...]) -> str:
        return listing(_MARKS[mark] for mark in harms) or "nothing on the ground"


FIRE = load_catalog(PACKAGE, "data/fire.toml", "fire_restriction", Fire)


def fire_of(weapon: Weapon) -> Fire:
    return FIRE.find(weapon.harms or _BY_BLOW.get(weapon.blow, "Missiles A"))


def wears_body_suit(sheet: Sheet) -> bool:
    return any(armour.book_name == "Body suit" for armour in ARMOUR.carried(sheet))


def armour_rating(sheet: Sheet) -> int:
    """The body's armour: helmets do not count."""
    return sheet.number(
        "AR", max((armour.rating for armour in ARMOUR.carried(sheet) if "torso" in armour.covers), default=0)
    )


def mark_of(sheet: Sheet) -> Mark:
    if counter(sheet) == HARD_VEHICLE:
        return "hard"
    if counter(sheet) == VEHICLE or flies(sheet):
        return "hard" if own_bonus(sheet) else "soft"
    if wears_body_suit(sheet):
        return "suit"
    return "armoured" if armour_rating(sheet) >= ARMOURED else "unarmoured"


def can_harm(weapon: Weapon, target: Sheet, *, grounded: bool = False) -> bool:
    if flies(target) and not grounded:
        return weapon.anti_air
    return mark_of(target) in fire_of(weapon).harms


def defence_bonus(weapon: Weapon, target: Sheet) -> int:
    """A vehicle's or craft's own bonus, or what troops' armour and shields are worth against light missiles."""
    if counter(target) != TROOPS or fire_of(weapon).name != "Missiles A":
        return own_bonus(target)
    rating = armour_rating(target) + 5 * shield_shift(target)
    return sum(rating >= least for least in (10, 16, 26))
