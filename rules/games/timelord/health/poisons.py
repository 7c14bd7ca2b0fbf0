"""Poisons and infection. Each attacks Strength with its present potency, again and again."""

from functools import partial

from pydantic import AliasChoices, Field

from rules.data import Row
from rules.errors import Refusal
from rules.games.timelord.character.abilities import common, special, strength
from rules.games.timelord.checks.difference import contest
from rules.games.timelord.health import wounds as health
from rules.games.timelord.health.options import read_numbers
from rules.games.timelord.state import ACTION_TURN, RESEARCH_TURN, Health
from rules.plugin.contract.conditions import HOUR, MINUTE, Affliction
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Condition, Sheet, Value
from rules.plugin.parsing.durations import duration
from rules.report import Report
from rules.text import code, plural

QUICK, SLOW, DOSED, INFECTION = "Quick poison", "Slow poison", "Dosed poison", "Infection"


class Poison(Row):
    wounds: int = Field(ge=1, le=20, validation_alias=AliasChoices("wounds", "potency"))
    """Its rating: the most that its potency reaches."""
    minutes: int = Field(default=0, ge=0)
    hours: int = Field(default=0, ge=0)
    lethal: bool = True
    immunity: bool = False
    """Whether the victim's Special Immunity covers it."""


def _dose(kind: str, sheet: Sheet, numbers: dict[str, Value], every: int) -> tuple[Condition, bool]:
    """The condition that a dose starts or adds to, and whether it is new."""
    common(sheet, "Strength")
    running = sheet.condition(kind)
    if running and not numbers:
        return running, False
    poison = read_numbers(Poison, numbers, "wounds 4")
    condition = running or Condition(kind=kind, every=every)
    condition.every = poison.minutes * MINUTE + poison.hours * HOUR or condition.every
    condition.numbers |= {"wounds": poison.wounds, "lethal": int(poison.lethal), "immunity": int(poison.immunity)}
    return condition, running is None


def _attack(scene: Scene, sheet: Sheet, poison: Condition, potency: int, report: Report) -> bool:
    """It wounds only when it overcomes. Gives whether it is still at work."""
    poison.numbers["potency"], poison.note = potency, f"potency {potency} of {poison.number('wounds')}"
    if health.is_dead(sheet):
        return False
    if potency <= 0:
        report.say(f"{sheet.name}'s {poison.kind.lower()} has run its course.")
        return False
    resistance = strength(sheet, "Iron Constitution") + poison.number("immunity") * special(sheet, "Special Immunity")
    beaten, working = contest(scene.dice, ("potency", potency), ("Strength", resistance), sheet)
    outcome = f"is overcome, and takes {plural(_succumb(scene, sheet, poison), 'Wound')}" if beaten else "resists"
    report.say(f"{poison.kind}: {sheet.name} {'dies' if health.is_dead(sheet) else outcome}{working}")
    return not health.is_dead(sheet)


def _succumb(scene: Scene, sheet: Sheet, poison: Condition) -> int:
    """A drug that is not lethal stops short of killing, and opens no wound that could worsen."""
    state, wounds = sheet.part(Health), poison.number("potency")
    if poison.number("lethal"):
        health.add_wounds(sheet, wounds)
    else:
        state.tended |= health.level(sheet) != health.SERIOUS
        state.wounds = min(state.wounds + wounds, health.death_limit(sheet))
    health.fall(scene, sheet)
    return wounds


def _start_quick(scene: Scene, sheet: Sheet, numbers: dict[str, Value], report: Report) -> Condition | None:
    """A further dose restores the full rating, and no more."""
    poison, new = _dose(QUICK, sheet, numbers, ACTION_TURN)
    working = _attack(scene, sheet, poison, poison.number("wounds"), report)
    if working and not scene.fight:
        command = code('/rest time:"2 minutes"')
        report.say(f"It strikes again each action turn. Play that out with {command}.")
    return poison if new and working else None


def _start_slow(
    kind: str, every: int, scene: Scene, sheet: Sheet, numbers: dict[str, Value], report: Report
) -> Condition | None:
    """A further dose makes a fading poison climb again."""
    poison, new = _dose(kind, sheet, numbers, every)
    poison.numbers["fading"] = 0
    report.say(f"It climbs by 1 every {duration(poison.every)} to {poison.number('wounds')}, then fades.")
    return poison if new else None


def _start_infection(scene: Scene, sheet: Sheet, numbers: dict[str, Value], report: Report) -> Condition | None:
    rated = numbers if numbers.keys() & {"wounds", "potency"} else {"wounds": 3, **numbers}
    return _start_slow(INFECTION, 6 * HOUR, scene, sheet, rated, report)


def _start_dosed(scene: Scene, sheet: Sheet, numbers: dict[str, Value], report: Report) -> Condition | None:
    poison, new = _dose(DOSED, sheet, numbers, RESEARCH_TURN)
    poison.waited = 0
    working = _attack(scene, sheet, poison, min(poison.number("potency") + 1, poison.number("wounds")), report)
    return poison if new and working else None


def _fade(scene: Scene, sheet: Sheet, poison: Condition, report: Report) -> bool:
    return _attack(scene, sheet, poison, poison.number("potency") - 1, report)


def _climb_then_fade(scene: Scene, sheet: Sheet, poison: Condition, report: Report) -> bool:
    if poison.number("fading") or poison.number("potency") >= poison.number("wounds"):
        poison.numbers["fading"] = 1
        return _fade(scene, sheet, poison, report)
    return _attack(scene, sheet, poison, poison.number("potency") + 1, report)


def neutralise(sheet: Sheet) -> None:
    kinds = QUICK, SLOW, DOSED, INFECTION
    if not sheet.condition(*kinds):
        raise Refusal(f"{sheet.name} has no poison or infection. Leave out the antidote to treat Wounds.")
    sheet.lift(*kinds)


POISONS = (
    Affliction(
        QUICK,
        "Strikes at its full rating, then 1 weaker each action turn. Add “lethal no” for a sleeping drug.",
        "wounds 4",
        _start_quick,
        _fade,
        ("Quick-acting poison", "Venom"),
    ),
    Affliction(
        SLOW,
        "Climbs by 1 each research turn to its rating, then fades at the same rate.",
        "wounds 4, minutes 15",
        partial(_start_slow, SLOW, RESEARCH_TURN),
        _climb_then_fade,
        ("Slow-acting poison",),
    ),
    Affliction(
        DOSED,
        "Climbs by 1 each time that it is added, and fades by 1 for each interval with no dose.",
        "wounds 5, hours 24",
        _start_dosed,
        _fade,
    ),
    Affliction(
        INFECTION,
        "A slow poison from a dirty wound: rating 3, moving every 6 hours, unless you say otherwise.",
        "wounds 3, hours 6",
        _start_infection,
        _climb_then_fade,
    ),
)
