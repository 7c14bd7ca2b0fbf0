"""Which arms and legs a character can use."""

from typing import Literal

from rules.games.aftermath.health.conditions import Effect
from rules.games.aftermath.health.locations import LEFT, RIGHT, is_vital, region, side_of
from rules.games.aftermath.state import Body, Stance
from rules.plugin.model.sheet import Sheet


def lost_sides(sheet: Sheet, limb: Literal["arm", "leg"]) -> set[int]:
    """The sides, `RIGHT` or `LEFT`, on which that limb is crippled, numb, severed or held.

    Ruling: a broken limb is useless too, until it knits.
    """
    body = sheet.part(Body)
    injured = [Effect.of(each).location for each in sheet.running("Disabled", "Mending")]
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
