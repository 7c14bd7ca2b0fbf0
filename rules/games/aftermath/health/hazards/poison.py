"""Poison through its stages, and smoke, which works as one."""

from rules.games.aftermath.checks.arithmetic import TURN, save_number
from rules.games.aftermath.checks.rolls import Rolls
from rules.games.aftermath.health.harm import hurt, is_dead, kill
from rules.games.aftermath.health.hazards.disease import survives_crisis, used_up
from rules.games.aftermath.health.hazards.formula import VECTORS
from rules.games.aftermath.health.impairments import effective, known_drt, listed_in, stage
from rules.games.aftermath.health.numbers import Given
from rules.games.aftermath.state import Body
from rules.plugin.contract.conditions import HOUR, Affliction
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Condition, Sheet, Value
from rules.report import Report

_STAGES = ("no effect yet", "first stage", "second stage")
_DOSE = ("type", "targets", "dose")


def _narcosis(level: int) -> dict[str, Value]:
    return {"targets": "WT+DFT+SPD", "cut": 25 * level, "bcs": -2 * level}


def dose(scene: Scene, sheet: Sheet, typed: dict[str, Value], report: Report) -> Condition | None:
    given = Given(typed, "name", "vector", "type", "targets", "incubation", "strength", "cycle", "notes")
    strength, wait = given.number("strength"), given.span("incubation", 0, TURN).seconds
    kind, targets = given.word("type", "lethal", "narcotic", "depressant"), given.attributes("targets")
    sheet.number("HLH")
    numbers: dict[str, Value] = {
        "vector": given.word("vector", *VECTORS),
        "type": kind,
        "targets": "+".join(targets) if kind == "lethal" else "WT+DFT+SPD",
        "dose": strength,
        "strength": strength,
        "cycle": max(1, given.span("cycle", 1, TURN).seconds),
        "notes": given.text("notes"),
    }
    for earlier in sheet.running("Poison"):
        if all(earlier.numbers.get(key) == numbers[key] for key in _DOSE) and not earlier.number("hangover"):
            if not Rolls(scene, report).save(sheet, "HLH", "against another dose"):
                earlier.numbers["strength"] = strength
                report.say("The poison is back at full strength.")
            return None
    poison = Condition(kind="Poison", every=max(1, wait), note="incubating", numbers=numbers)
    return poison if wait or _step(scene, sheet, poison, report) else None


def _step(scene: Scene, sheet: Sheet, poison: Condition, report: Report) -> bool:
    rolls = Rolls(scene, report)
    if poison.number("hangover"):
        return _hangover(rolls, sheet, poison)
    poison.every, bonus = poison.number("cycle") or TURN, used_up(poison, "drug")
    if not poison.number("advance"):
        wrong = bool(poison.number("wrong aid"))
        resisted = rolls.save(sheet, "HLH", "against poison", critical=wrong, bonus=bonus)
        return not resisted and _advance(rolls, sheet, poison)
    grade = rolls.graded(sheet, "HLH", "against poison", bonus)
    if grade == "critical":
        poison.numbers["strength"] = left = poison.number("strength") - 1
        report.say(f"The poison weakens to {left}." if left else f"{sheet.name} is free of the poison.")
        return left > 0
    return grade == "ability" or _advance(rolls, sheet, poison)


def _deepen(rolls: Rolls, sheet: Sheet, poison: Condition) -> bool:
    """Roll its effect die, and give whether that brings the crisis."""
    health, before = sheet.number("HLH", 0), poison.note
    advance = poison.number("advance") + rolls.effect(f"The {poison.kind.lower()} advances", poison.number("strength"))
    level, lethal = stage(advance, health), poison.numbers.get("type") == "lethal"
    poison.numbers |= {"advance": advance} | ({"cut": 25 * level, "bcs": -level} if lethal else _narcosis(level))
    poison.note = "crisis" if advance > health else _STAGES[level]
    if poison.note != before:
        rolls.say(f"{sheet.name}: {poison.note}.")
    return advance > health


def _advance(rolls: Rolls, sheet: Sheet, poison: Condition) -> bool:
    if not _deepen(rolls, sheet, poison):
        return True
    strength, kind = poison.number("strength"), poison.numbers.get("type")
    if kind == "lethal":
        if not survives_crisis(rolls, sheet, "poison"):
            return False
        lost = sheet.part(Body).lost
        lost |= {each: lost.get(each, 0) + strength for each in listed_in(poison, "targets")}
    # Ruling: the coma has no stated length, so it lasts as long as the other two crises.
    poison.every = strength * HOUR
    poison.numbers |= {"hangover": 3, "gloom": 0}
    poison.numbers |= (
        {"halved": 1, "bcs": 0} if kind == "depressant" else {"out": "comatose" if kind == "lethal" else "unconscious"}
    )
    return True


def _hangover(rolls: Rolls, sheet: Sheet, poison: Condition) -> bool:
    """After the crisis come the second stage of a narcotic, and then the first."""
    level, hours = poison.number("hangover"), poison.number("hours") + 1
    if level == 3 or hours >= poison.number("strength") or rolls.save(sheet, "HLH", "to shake off the poison"):
        level, hours = level - 1, 0
        poison.note = f"wearing off, {_STAGES[level]}" if level else "recovered"
        rolls.say(f"{sheet.name}'s poisoning: {poison.note}.")
    poison.numbers = {key: value for key, value in poison.numbers.items() if key not in ("out", "halved")}
    poison.numbers |= {"hangover": level, "hours": hours} | _narcosis(level)
    poison.every = HOUR
    return level > 0


def _enter_smoke(scene: Scene, sheet: Sheet, typed: dict[str, Value], report: Report) -> Condition:
    density = Given(typed, "density").number("density", high=8)
    turns = save_number(effective(sheet, "HLH"), critical=True) - density
    numbers: dict[str, Value] = {"strength": density, "gloom": density}
    return Condition(kind="Smoke", every=max(1, turns) * TURN, note="breathing it", numbers=numbers)


def _breathe(scene: Scene, sheet: Sheet, smoke: Condition, report: Report) -> bool:
    """Ruling: each breath is a fresh dose, so in the smoke a save only holds it off."""
    rolls, smoke.every = Rolls(scene, report), TURN
    if not smoke.number("gloom"):
        return not rolls.save(sheet, "HLH", "to clear the lungs")
    if "out" not in smoke.numbers:
        if not rolls.save(sheet, "HLH", "against smoke") and _deepen(rolls, sheet, smoke):
            smoke.numbers["out"] = "unconscious"
        return True
    points = rolls.effect(f"{sheet.name} chokes, for subdual damage", smoke.number("strength"))
    smoke.numbers["choked"] = choked = smoke.number("choked") + points
    hurt(rolls, sheet, points, "S")
    if choked > (known_drt(sheet) or choked) and not is_dead(sheet):
        kill(rolls, sheet, "the smoke")
    return not is_dead(sheet)


POISONS = (
    Affliction(
        "Poison",
        "Lethal, narcotic or depressant; it advances each cycle",
        "strength 3, type lethal, targets DFT+SPD, incubation 2 turns, cycle 1 turn",
        dose,
        _step,
        ("venom",),
    ),
    Affliction("Smoke", "Dims sight, dulls, and at last chokes", "density 2", _enter_smoke, _breathe),
)
