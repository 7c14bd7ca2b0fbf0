"""Acid on armour and flesh."""

from rules.games.aftermath.character.build import CHART, step
from rules.games.aftermath.checks.arithmetic import TURN
from rules.games.aftermath.checks.rolls import Rolls
from rules.games.aftermath.combat.armour import armour_value, wear_away
from rules.games.aftermath.combat.hit_location import locate
from rules.games.aftermath.health.harm import is_dead, strike
from rules.games.aftermath.health.hazards.poison import dose
from rules.games.aftermath.health.locations import FACE
from rules.games.aftermath.health.numbers import Given
from rules.games.aftermath.state import Body
from rules.games.aftermath.tables import TABLES, Outcome
from rules.plugin.contract.conditions import Affliction
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Condition, Sheet, Value
from rules.report import Report

_PARTIALLY_BLIND = 3


def _splash(scene: Scene, sheet: Sheet, typed: dict[str, Value], report: Report) -> Condition | None:
    given = Given(typed, "strength", "location", "incubation", "masked")
    strength, wait = given.number("strength"), given.span("incubation", 0, TURN).seconds
    location = given.number("location", 0, high=30) or locate(Rolls(scene, report), sheet)
    if location == FACE and strength > 1 and given.word("masked", "no", "yes") == "no" and "HLH" in sheet.stats:
        report.say("Its fumes act as a poison.")
        if fumes := dose(scene, sheet, {"vector": "aerosol", "strength": strength - 1}, report):
            fumes.numbers["gloom"] = _PARTIALLY_BLIND
            sheet.conditions.append(fumes)
    numbers: dict[str, Value] = {"strength": strength, "first": strength, "location": location}
    numbers["armour"] = armour_value(scene, sheet, location)
    acid = Condition(kind="Acid", every=max(1, wait), note=f"on location {location}", numbers=numbers)
    return acid if not is_dead(sheet) and (wait or _eat(scene, sheet, acid, report)) else None


def _eat(scene: Scene, sheet: Sheet, acid: Condition, report: Report) -> bool:
    rolls, location, acid.every = Rolls(scene, report), acid.number("location"), TURN
    bite = rolls.effect(f"Acid on {sheet.name}", acid.number("strength"))
    eaten = min(bite, acid.number("armour"))
    acid.numbers |= {"armour": acid.number("armour") - eaten, "strength": acid.number("strength") - 1}
    wear_away(sheet, location, eaten)
    if points := bite - eaten:
        report.say(f"{sheet.name} takes {points} lethal damage.")
        strike(rolls, sheet, points, "L")
        if location == FACE and not acid.number("scarred"):  # Ruling: one splash rolls once, when it first bites.
            acid.numbers["scarred"] = 1
            _scar(rolls, sheet, points, acid.number("first"))
    return acid.number("strength") > 0 and not is_dead(sheet)


def _scar(rolls: Rolls, sheet: Sheet, points: int, strength: int) -> None:
    drawn = TABLES.roll("acid-effect", rolls.scene.dice, points)
    rolls.say(f"Acid effect {drawn.number}: {drawn.text}")
    sheet.part(Body).scars.append(f"Acid to the face: {drawn.text.lower()}")
    if any("looks" in entry.read(Outcome).effects for entry in drawn.entries):
        sheet.stats["Looks"] = CHART[max(0, step(sheet, "Looks") - strength)].low


ACID = Affliction("Acid", "Eats armour and then flesh, weakening each turn", "strength 3, location 6", _splash, _eat)
