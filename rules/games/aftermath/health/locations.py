"""The thirty locations of a body, and which of its limbs can be used."""

from typing import Literal

from rules.errors import Refusal
from rules.games.aftermath.health.conditions import reading
from rules.games.aftermath.state import Body, Stance
from rules.games.aftermath.tables import CHARTS
from rules.plugin.model.sheet import Sheet

LOCATIONS = range(1, 31)
FACE = 2
RIGHT, LEFT = 0, 1

# Ruling: each location adjoins the next one along its side towards the head, and arms join at 4 and 5.
_INWARD = {location: location - 2 for location in LOCATIONS[5:]} | {2: 1, 3: 2, 4: 3, 5: 3, 13: 12, 21: 4, 22: 5}


def is_quadruped(sheet: Sheet) -> bool:
    return sheet.number("Legs", 2) >= 4


def region(sheet: Sheet, location: int) -> str:
    regions = CHARTS["regions"]["quadruped" if is_quadruped(sheet) else "biped"]
    return next((name for name, last in regions.items() if location <= last), "torso")


def is_vital(sheet: Sheet, location: int) -> bool:
    return region(sheet, location) in ("head", "neck", "torso")


def side_of(limb_location: int) -> int:
    return RIGHT if limb_location % 2 else LEFT


def place(sheet: Sheet, location: int) -> str:
    """`location 21 (right arm)`. Ruling: the first of a pair is the right side, as 4 is of 4/5."""
    name = region(sheet, location)
    side = "" if is_quadruped(sheet) or is_vital(sheet, location) else ("right ", "left ")[side_of(location)]
    return f"location {location} ({side}{name})"


def checked_location(location: int) -> int:
    if location not in LOCATIONS:
        raise Refusal(f"There is no location {location}. Give one from 1 to 30.")
    return location


def aimed(location: int, goal: int, points: int) -> int:
    """Where a biped is struck once Aim has moved the hit towards the goal."""
    path = _path(location, goal)
    return path[min(points, len(path) - 1)]


def around(sheet: Sheet, location: int, count: int) -> list[int]:
    """A location and those nearest to it, so many in all."""
    beast = is_quadruped(sheet)
    return sorted(LOCATIONS, key=lambda other: abs(other - location) if beast else len(_path(location, other)))[:count]


def _path(location: int, goal: int) -> list[int]:
    start, finish = _to_the_head(location), _to_the_head(goal)
    meeting = next(each for each in start if each in finish)
    return start[: start.index(meeting)] + finish[finish.index(meeting) :: -1]


def _to_the_head(location: int) -> list[int]:
    return [location, *_to_the_head(_INWARD[location])] if location in _INWARD else [location]


def lost_sides(sheet: Sheet, limb: Literal["arm", "leg"]) -> set[int]:
    """The sides, `RIGHT` or `LEFT`, on which that limb is crippled, numb, severed or held.

    Ruling: a broken limb is useless too, until it knits.
    """
    body = sheet.part(Body)
    injured = [reading(each).location for each in sheet.running("Disabled", "Mending")]
    locations = {*body.critical, *body.severed, *injured, sheet.part(Stance).held_at}
    return {side_of(location) for location in locations if region(sheet, location) == limb}


def favoured_side(sheet: Sheet) -> int:
    """Ruling: everyone is right-handed unless the sheet says otherwise."""
    return LEFT if sheet.number("Left-handed", 0) else RIGHT


def usable_arms(sheet: Sheet) -> int:
    return 2 - len(lost_sides(sheet, "arm"))


def must_use_off_hand(sheet: Sheet) -> bool:
    return favoured_side(sheet) in lost_sides(sheet, "arm")


def hindrance_to_moving(sheet: Sheet, *, crawling: bool = False) -> str:
    """Why the book does not let the character move that way, or nothing if it does."""
    stance = sheet.part(Stance)
    if stance.held_by and is_vital(sheet, stance.held_at):
        return f"{sheet.name} is held, and cannot move"
    if lost_sides(sheet, "leg") and not crawling and not stance.gait:
        return f"{sheet.name} has lost the use of a leg, and can only crawl"
    return ""
