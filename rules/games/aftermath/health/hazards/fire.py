"""Flame on a person."""

from collections import Counter

from rules.games.aftermath.character.gear import numbers
from rules.games.aftermath.checks.arithmetic import TURN
from rules.games.aftermath.checks.rolls import Rolls
from rules.games.aftermath.combat.armour import armour_value, average_armour, layers, wear_away
from rules.games.aftermath.health.harm import is_dead, strike
from rules.games.aftermath.health.locations import LOCATIONS
from rules.games.aftermath.health.numbers import Given
from rules.plugin.contract.conditions import Affliction
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Condition, Sheet, Value
from rules.report import Report

WHOLE_BODY = 0
NORMAL_FLAME = 3


def _area(location: int) -> range:
    return LOCATIONS if location == WHOLE_BODY else range(location, location + 1)


def _protection(scene: Scene, sheet: Sheet, location: int) -> tuple[int, bool]:
    """The Armor Value, and whether it is metal."""
    outermost = (worn[0] for each in _area(location) if (worn := layers(sheet, each)))
    materials = Counter(numbers(item).metal for item in outermost)
    value = average_armour(sheet) if location == WHOLE_BODY else armour_value(scene, sheet, location)
    return value, materials[True] > materials[False]


def scorch(rolls: Rolls, sheet: Sheet, rating: int, location: int, *, ignites: bool = False) -> int:
    """One touch of flame. Give the damage done."""
    armour, metal = _protection(rolls.scene, sheet, location)
    points = max(0, rolls.effect("Flame", rating) - armour)
    rolls.say(f"{sheet.name} takes {points} lethal damage{sheet.secret(f' through armour {armour}', '')}.")
    strike(rolls, sheet, points, "L")
    if not metal and points > 2 * armour > 0:
        for each in _area(location):
            wear_away(sheet, each)
        rolls.say("The armour there burns away.")
    if (ignites or (points and not metal and rating > armour)) and not is_dead(sheet):
        held = {"rating": rating, "peak": rating, "location": location, "metal": metal, "shield": armour * metal}
        fire = Condition(kind="Fire", every=TURN, note="burning", numbers={key: int(held[key]) for key in held})
        sheet.conditions.append(fire)
        rolls.say(f"{sheet.name} is on fire.")
    return points


def flames(sheet: Sheet) -> list[Condition]:
    return [fire for fire in sheet.running("Fire") if not fire.number("cooling")]


def smother(rolls: Rolls, sheet: Sheet, amount: int) -> int:
    """Give the rating of the strongest flame that is left."""
    for fire in flames(sheet):
        fire.numbers["rating"] = fire.number("rating") - amount
        if fire.number("rating") > 0:
            continue
        if fire.number("metal") and not fire.number("shield"):
            fire.numbers |= {"cooling": 1, "rating": fire.number("peak")}
            fire.note = "hot metal"
        else:
            sheet.end(fire)
            _char(sheet, fire)
    left = max((fire.number("rating") for fire in flames(sheet)), default=0)
    rolls.say(f"The flames on {sheet.name} are {f'down to rating {left}' if left else 'out'}.")
    return left


def _char(sheet: Sheet, fire: Condition) -> None:
    for location in _area(fire.number("location")):
        wear_away(sheet, location, fire.number("peak"))


def _start(scene: Scene, sheet: Sheet, typed: dict[str, Value], report: Report) -> None:
    given = Given(typed, "rating", "location", "continued")
    rating, location = given.number("rating", NORMAL_FLAME), given.number("location", WHOLE_BODY, high=30)
    scorch(Rolls(scene, report), sheet, rating, location, ignites=given.word("continued", "no", "yes") == "yes")


def _burn(scene: Scene, sheet: Sheet, fire: Condition, report: Report) -> bool:
    rolls, rating = Rolls(scene, report), fire.number("rating") + (-1 if fire.number("cooling") else 1)
    fire.numbers |= {"rating": rating, "peak": max(rating, fire.number("peak"))}
    if rating < 1:
        _char(sheet, fire)
        report.say(f"{sheet.name}'s armour has cooled.")
        return False
    heat = rolls.effect(f"{sheet.name}, {fire.note} at rating {rating}", rating)
    if heat > fire.number("shield"):
        strike(rolls, sheet, heat - fire.number("shield"), "L")
        fire.numbers["shield"] = 0
    return not is_dead(sheet)


FIRE = Affliction(
    "Fire", "A flame that may catch and grow; the whole body unless located", "rating 3, location 6", _start, _burn
)
