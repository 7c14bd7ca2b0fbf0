"""How range is measured, what it costs each weapon, and how fast it is covered."""

from dataclasses import replace
from fractions import Fraction

from pydantic import Field

from rules.arithmetic import divided_up
from rules.data import NamedRow, load_catalog, load_rows, read_toml
from rules.errors import Refusal
from rules.games.timemaster import PACKAGE
from rules.games.timemaster.combat.weapons import ARMS_REACH, WEAPONS, Weapon
from rules.games.timemaster.state import Pace
from rules.plugin.combat.distance import FOOT, YARD, Band, Distance, Scale, Unit
from rules.plugin.parsing.modifiers import Modifier

HUNDRED_YARDS = 300
WALK = 25
"""Feet in a round."""
CONTACT = f"{ARMS_REACH} ft"
FEET = replace(FOOT, size=1)
HEXES = Unit("hex", "hexes", HUNDRED_YARDS)
"""Those of a dogfight."""

_HOPELESS = -150
_MENU = read_toml(PACKAGE, "data/weapons.toml")["menu"]
_BANDS = load_rows(PACKAGE, "data/weapons.toml", "sky_range", Band)
SKY_RANGES = [band.name for band in _BANDS if band.length]
SCALE = Scale([FEET, replace(YARD, size=3), HEXES], metres=Fraction(FOOT.size), bands=_BANDS)


class Gait(NamedRow):
    feet: int
    mounted: bool = False
    counts_as: Pace = Field(default="walk", exclude=True)
    tapped: bool = Field(default=False, exclude=True)

    @property
    def times_a_walk(self) -> int:
        """The book trebles a walk's loss for a run, so other paces on foot are scaled alike."""
        return 1 if self.mounted else max(1, self.feet // WALK)


PACES = load_catalog(PACKAGE, "data/movement.toml", "pace", Gait)


def range_modifier(weapon: Weapon, distance: Distance | None) -> tuple[list[Modifier], list[str]]:
    """The modifier, or a line to say that the book's figure is lost."""
    if distance is None or weapon.melee:
        return [], []
    if by_house := WEAPONS.range_modifier(weapon, distance):
        return [by_house], []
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


def range_choices(weapon: Weapon, *, airborne: bool) -> list[tuple[str, str]]:
    """The ranges to ask among, each labelled with its penalty: those in reach, up to one that nobody could hit at."""
    if by_house := WEAPONS.range_choices(weapon):
        return by_house
    kind = "aerial" if weapon.aerial else "heavy" if weapon.heavy else "personal"
    choices = []
    for text in SKY_RANGES if airborne and not weapon.aerial else _MENU[kind]:
        distance = SCALE.read(text)
        in_reach = not weapon.reach or (distance.length or 0) <= weapon.reach
        penalty = range_penalty(weapon, distance) if in_reach else None
        if penalty is not None and penalty >= _HOPELESS:
            choices.append((f"{text} ({penalty})" if penalty else text, text))
    return choices if weapon.near or weapon.far or weapon.reach else []
