"""Acid on armour and flesh."""

from rules.games.aftermath.character.build import CHART, step
from rules.games.aftermath.checks.arithmetic import TURN
from rules.games.aftermath.checks.rolls import Rolls
from rules.games.aftermath.combat.defence import armour_value, wear_away
from rules.games.aftermath.combat.hit_location import locate
from rules.games.aftermath.health.conditions import NO_TIME, AnyLocation, Effect, InTurns, Rating
from rules.games.aftermath.health.harm import is_dead, strike
from rules.games.aftermath.health.hazards.poison import Dose, dose
from rules.games.aftermath.health.locations import FACE
from rules.games.aftermath.state import Body
from rules.games.aftermath.tables import TABLES, Outcome
from rules.plugin.model.sheet import Condition, Sheet
from rules.plugin.parsing.numbers import Numbers

_PARTIALLY_BLIND = 3


class Splash(Numbers):
    strength: Rating
    location: AnyLocation = 0
    incubation: InTurns = NO_TIME
    masked: bool = False


class Acid(Effect):
    strength: int = 0
    first: int = 0
    """The strength with which it struck."""
    armour: int = 0
    scarred: bool = False


def splash_acid(rolls: Rolls, sheet: Sheet, given: Splash) -> Condition | None:
    strength, wait = given.strength, given.incubation.seconds
    location = given.location or locate(rolls, sheet)
    if location == FACE and strength > 1 and not given.masked and "HLH" in sheet.stats:
        rolls.say("Its fumes act as a poison.")
        if fumes := dose(rolls, sheet, Dose(vector="aerosol", strength=strength - 1)):
            Effect.of(fumes).gloom = _PARTIALLY_BLIND
            sheet.conditions.append(fumes)
    acid = Acid(strength=strength, first=strength, location=location, armour=armour_value(rolls.scene, sheet, location))
    condition = acid.lasting("Acid", wait, f"on location {location}")
    return condition if not is_dead(sheet) and (wait or corrode(rolls, sheet, condition)) else None


def corrode(rolls: Rolls, sheet: Sheet, condition: Condition) -> bool:
    acid = Acid.of(condition)
    condition.every = TURN
    bite = rolls.effect(f"Acid on {sheet.name}", acid.strength)
    eaten = min(bite, acid.armour)
    acid.armour -= eaten
    acid.strength -= 1
    wear_away(sheet, acid.location, eaten)
    if points := bite - eaten:
        rolls.say(f"{sheet.name} takes {points} lethal damage.")
        strike(rolls, sheet, points, "L")
        if acid.location == FACE and not acid.scarred:  # Ruling: one splash rolls once, when it first bites.
            acid.scarred = True
            _scar(rolls, sheet, points, acid.first)
    return acid.strength > 0 and not is_dead(sheet)


def _scar(rolls: Rolls, sheet: Sheet, points: int, strength: int) -> None:
    drawn = TABLES.roll("acid-effect", rolls.scene.dice, points)
    rolls.say(f"Acid effect {drawn.number}: {drawn.text}")
    sheet.part(Body).scars.append(f"Acid to the face: {drawn.text.lower()}")
    if any("looks" in entry.read(Outcome).effects for entry in drawn.entries):
        sheet.stats["Looks"] = CHART[max(0, step(sheet, "Looks") - strength)].low
