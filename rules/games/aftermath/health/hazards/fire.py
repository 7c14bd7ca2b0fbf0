"""Flame on a person."""

from collections import Counter

from rules.games.aftermath.character.gear import numbers
from rules.games.aftermath.checks.arithmetic import TURN
from rules.games.aftermath.checks.rolls import Rolls
from rules.games.aftermath.combat.defence import armour_value, average_armour, layers, wear_away
from rules.games.aftermath.health.conditions import AnyLocation, Effect, Rating
from rules.games.aftermath.health.harm import is_dead, strike
from rules.games.aftermath.health.locations import LOCATIONS
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Condition, Sheet
from rules.plugin.parsing.numbers import Numbers

WHOLE_BODY = 0


class Flame(Numbers):
    rating: Rating = 3
    location: AnyLocation = WHOLE_BODY
    continued: bool = False


class Fire(Effect):
    rating: int = 0
    peak: int = 0
    metal: bool = False
    shield: int = 0
    """The Armor Value of metal that has yet to heat through."""
    cooling: bool = False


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
        fire = Fire(rating=rating, peak=rating, location=location, metal=metal, shield=armour if metal else 0)
        sheet.conditions.append(fire.lasting("Fire", TURN, "burning"))
        rolls.say(f"{sheet.name} is on fire.")
    return points


def flames(sheet: Sheet) -> list[Fire]:
    return [fire for fire in map(Fire.of, sheet.running("Fire")) if not fire.cooling]


def smother(rolls: Rolls, sheet: Sheet, amount: int) -> int:
    """Give the rating of the strongest flame that is left."""
    for fire in flames(sheet):
        fire.rating -= amount
        if fire.rating < 1 and fire.metal and not fire.shield:
            fire.cooling = True
            fire.rating = fire.peak
            fire.condition.note = "hot metal"
        elif fire.rating < 1:
            _burn_out(sheet, fire)
    left = max((fire.rating for fire in flames(sheet)), default=0)
    rolls.say(f"The flames on {sheet.name} are {f'down to rating {left}' if left else 'out'}.")
    return left


def _burn_out(sheet: Sheet, fire: Fire) -> None:
    sheet.end(fire.condition)
    for location in _area(fire.location):
        wear_away(sheet, location, fire.peak)


def touch_flame(rolls: Rolls, sheet: Sheet, flame: Flame) -> None:
    scorch(rolls, sheet, flame.rating, flame.location, ignites=flame.continued)


def burn(rolls: Rolls, sheet: Sheet, condition: Condition) -> bool:
    fire = Fire.of(condition)
    fire.rating += -1 if fire.cooling else 1
    fire.peak = max(fire.rating, fire.peak)
    if fire.rating < 1:
        _burn_out(sheet, fire)
        rolls.say(f"{sheet.name}'s armour has cooled.")
        return False
    heat = rolls.effect(f"{sheet.name}, {condition.note} at rating {fire.rating}", fire.rating)
    if heat > fire.shield:
        strike(rolls, sheet, heat - fire.shield, "L")
        fire.shield = 0
    return not is_dead(sheet)
