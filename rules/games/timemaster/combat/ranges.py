"""How range is measured, and what it costs each weapon."""

from dataclasses import replace
from fractions import Fraction

from rules.arithmetic import divided_up
from rules.data import load_rows
from rules.errors import Refusal
from rules.games.timemaster import PACKAGE
from rules.games.timemaster.combat.weapons import Weapon
from rules.plugin.combat.distance import FOOT, YARD, Band, Distance, Scale, Unit
from rules.plugin.parsing.modifiers import Modifier

HUNDRED_YARDS = 300
FEET = replace(FOOT, size=1)
HEXES = Unit("hex", "hexes", HUNDRED_YARDS)
"""Those of a dogfight."""

_BANDS = load_rows(PACKAGE, "data/weapons.toml", "sky_range", Band)
SKY_RANGES = [band.name for band in _BANDS if band.length]
SCALE = Scale([FEET, replace(YARD, size=3), HEXES], metres=Fraction(FOOT.size), bands=_BANDS)


def range_modifier(weapon: Weapon, distance: Distance | None) -> tuple[list[Modifier], list[str]]:
    """The modifier, or a line to say that the book's figure is lost."""
    if distance is None or weapon.melee:
        return [], []
    if (penalty := range_penalty(weapon, distance)) is None:
        return [], [f"No range figure survives for {weapon.name.lower()}: give one as a modifier."]
    return [Modifier(f"range {distance}", penalty)], []


def range_penalty(weapon: Weapon, distance: Distance) -> int | None:
    """None where the book's figure is lost."""
    if (feet := distance.length) is None:
        raise Refusal("The book's range to a dive bomber is lost. Give one, such as 5 hexes.")
    if weapon.reach and feet > weapon.reach:
        raise Refusal(f"{weapon.name} reaches {weapon.reach} feet at most. Move closer, or pick another weapon.")
    hundreds = divided_up(feet, HUNDRED_YARDS)
    if weapon.aerial:
        return -weapon.far * max(0, hundreds - 1) if weapon.far or weapon.book_name == "Bomb" else None
    on_battle_map = weapon.heavy or distance.unit != FEET or distance.band
    if weapon.far and feet >= HUNDRED_YARDS and on_battle_map:
        return -weapon.far * hundreds
    if weapon.heavy:
        return 0
    return None if weapon.near is None else -int(weapon.near * max(0, divided_up(feet, 10) - 1))
