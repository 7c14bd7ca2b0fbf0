"""Poison through its stages, and smoke, which works as one."""

from typing import Annotated

from pydantic import Field

from rules.games.aftermath.checks.arithmetic import TURN, save_number
from rules.games.aftermath.checks.rolls import Rolls
from rules.games.aftermath.health.conditions import NO_TIME, Attributes, Illness, InTurns, Rating, Span, Text
from rules.games.aftermath.health.harm import suffocate
from rules.games.aftermath.health.hazards.disease import survives_crisis
from rules.games.aftermath.health.hazards.formula import Vector
from rules.games.aftermath.health.impairments import effective, stage
from rules.games.aftermath.state import Body
from rules.plugin.contract.conditions import HOUR
from rules.plugin.model.sheet import Condition, Sheet
from rules.plugin.parsing.numbers import Numbers, word_among

_STAGES = ("no effect yet", "first stage", "second stage")
_NUMBED = ("WT", "DFT", "SPD")
_IN_CRISIS = 3


class Dose(Numbers):
    strength: Rating
    name: Text = ""
    vector: Vector = "subcutaneous"
    type: Annotated[str, word_among("lethal", "narcotic", "depressant")] = "lethal"
    targets: Attributes = ()
    incubation: InTurns = NO_TIME
    cycle: InTurns = Span(1, TURN)
    notes: Text = ""


class Smoke(Numbers):
    density: int = Field(ge=1, le=8, description="a whole number from 1 to 8")


def dose(rolls: Rolls, sheet: Sheet, given: Dose) -> Condition | None:
    sheet.number("HLH")
    targets = given.targets if given.type == "lethal" else _NUMBED
    for earlier in map(Illness.of, sheet.running("Poison")):
        if (earlier.type, earlier.targets, earlier.dose) == (
            given.type,
            targets,
            given.strength,
        ) and not earlier.hangover:
            if not rolls.save(sheet, "HLH", "against another dose"):
                earlier.strength = given.strength
                rolls.say("The poison is back at full strength.")
            return None
    poison = Illness.model_validate(
        dict(given) | {"targets": targets, "dose": given.strength, "cycle": max(1, given.cycle.seconds)}
    )
    condition = poison.lasting("Poison", given.incubation.seconds, "incubating")
    return condition if given.incubation.seconds or take_effect(rolls, sheet, condition) else None


def take_effect(rolls: Rolls, sheet: Sheet, condition: Condition) -> bool:
    poison = Illness.of(condition)
    if poison.hangover:
        return _wear_off(rolls, sheet, poison)
    condition.every = poison.cycle or TURN
    bonus = poison.use_up_aid()
    if not poison.advance:
        resisted = rolls.save(sheet, "HLH", "against poison", critical=poison.wrong_aid, bonus=bonus)
        return not resisted and _advance(rolls, sheet, poison)
    grade = rolls.graded(sheet, "HLH", "against poison", bonus)
    if grade == "critical":
        poison.strength = left = poison.strength - 1
        rolls.say(f"The poison weakens to {left}." if left else f"{sheet.name} is free of the poison.")
        return left > 0
    return grade == "ability" or _advance(rolls, sheet, poison)


def _set_stage(poison: Illness, level: int) -> None:
    """A lethal poison that is wearing off acts as a narcotic."""
    poison.cut = 25 * level
    poison.bcs = -level
    if poison.type != "lethal" or poison.hangover:
        poison.targets = _NUMBED
        poison.bcs = -2 * level


def _deepen(rolls: Rolls, sheet: Sheet, poison: Illness) -> bool:
    """Roll its effect die, and give whether that brings the crisis."""
    health = sheet.number("HLH", 0)
    condition = poison.condition
    poison.advance += rolls.effect(f"The {condition.kind.lower()} advances", poison.strength)
    _set_stage(poison, level := stage(poison.advance, health))
    note = "crisis" if poison.advance > health else _STAGES[level]
    if note != condition.note:
        condition.note = note
        rolls.say(f"{sheet.name}: {note}.")
    return poison.advance > health


def _advance(rolls: Rolls, sheet: Sheet, poison: Illness) -> bool:
    if not _deepen(rolls, sheet, poison):
        return True
    if poison.type == "lethal":
        if not survives_crisis(rolls, sheet, "poison"):
            return False
        lost = sheet.part(Body).lost
        lost |= {each: lost.get(each, 0) + poison.strength for each in poison.targets}
    # Ruling: the coma has no stated length, so it lasts as long as the other two crises.
    poison.condition.every = max(1, poison.strength) * HOUR
    poison.hangover = _IN_CRISIS
    poison.gloom = 0
    if poison.type == "depressant":
        poison.halved = True
        poison.bcs = 0
    else:
        poison.out = "comatose" if poison.type == "lethal" else "unconscious"
    return True


def _wear_off(rolls: Rolls, sheet: Sheet, poison: Illness) -> bool:
    """After the crisis come the second stage of a narcotic, and then the first."""
    poison.hours += 1
    due = poison.hangover >= _IN_CRISIS or poison.hours >= poison.strength
    if due or rolls.save(sheet, "HLH", "to shake off the poison"):
        poison.hangover = min(poison.hangover, _IN_CRISIS) - 1
        poison.hours = 0
        poison.condition.note = f"wearing off, {_STAGES[poison.hangover]}" if poison.hangover > 0 else "recovered"
        rolls.say(f"{sheet.name}'s poisoning: {poison.condition.note}.")
    poison.out = ""
    poison.halved = False
    _set_stage(poison, poison.hangover)
    poison.condition.every = HOUR
    return poison.hangover > 0


def enter_smoke(rolls: Rolls, sheet: Sheet, given: Smoke) -> Condition:
    turns = max(1, save_number(effective(sheet, "HLH"), critical=True) - given.density)
    return Illness(strength=given.density, gloom=given.density).lasting("Smoke", turns * TURN, "breathing it")


def breathe_smoke(rolls: Rolls, sheet: Sheet, condition: Condition) -> bool:
    """Ruling: each breath is a fresh dose, so in the smoke a save only holds it off."""
    smoke = Illness.of(condition)
    condition.every = TURN
    if not smoke.gloom:
        return not rolls.save(sheet, "HLH", "to clear the lungs")
    if not smoke.out:
        if not rolls.save(sheet, "HLH", "against smoke") and _deepen(rolls, sheet, smoke):
            smoke.out = "unconscious"
        return True
    points = rolls.effect(f"{sheet.name} chokes, for subdual damage", smoke.strength)
    smoke.choked += points
    return suffocate(rolls, sheet, points, smoke.choked, "the smoke")
