"""Poisons and infection. Each attacks Strength with its present potency, again and again."""

from functools import partial
from typing import ClassVar

from pydantic import Field, NonNegativeInt

from rules.data import read_toml
from rules.errors import Refusal
from rules.games.timelord import PACKAGE
from rules.games.timelord.character.abilities import common, special, strength
from rules.games.timelord.checks.difference import contest
from rules.games.timelord.health import body
from rules.games.timelord.state import ACTION_TURN, RESEARCH_TURN, Body
from rules.plugin.contract.conditions import HOUR, MINUTE, Affliction, Progress
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Condition, Sheet
from rules.plugin.parsing.durations import duration
from rules.plugin.parsing.numbers import Numbers
from rules.report import Report
from rules.text import code, plural

QUICK, SLOW, DOSED, INFECTION = "Quick poison", "Slow poison", "Dosed poison", "Infection"
INFECTION_WOUNDS = 3
_INTERVALS = {QUICK: ACTION_TURN, SLOW: RESEARCH_TURN, DOSED: RESEARCH_TURN, INFECTION: 6 * HOUR}
POISON_KINDS = tuple(_INTERVALS)


class Dose(Numbers):
    synonyms: ClassVar = {"potency": "wounds"}

    wounds: int = Field(default=0, ge=1, le=20, description="a whole number from 1 to 20")
    minutes: NonNegativeInt = 0
    hours: NonNegativeInt = 0
    lethal: bool = True
    immunity: bool = False
    """Whether the victim's Special Immunity covers it."""


class Poison(Progress):
    wounds: int = 0
    """Its rating: the most that its potency reaches."""
    potency: int = 0
    lethal: bool = False
    immunity: bool = False
    fading: bool = False


def _start(kind: str, scene: Scene, sheet: Sheet, dose: Dose, report: Report) -> Condition | None:
    """Start a poison, or add to the one that is running. Gives the condition only if it is new and still at work."""
    common(sheet, "Strength")
    running = sheet.condition(kind)
    condition = running or Condition(kind=kind, every=_INTERVALS[kind])
    condition.every = dose.minutes * MINUTE + dose.hours * HOUR or condition.every
    poison = Poison.of(condition)
    poison.wounds = dose.wounds or (INFECTION_WOUNDS if kind == INFECTION else poison.wounds)
    if not poison.wounds:
        raise Refusal(f"{kind} needs its wounds. Give numbers such as {code('wounds 4')}.")
    if dose.model_fields_set or not running:
        poison.lethal = dose.lethal
        poison.immunity = dose.immunity
    poison.fading = False  # a further dose makes a slow poison climb again
    condition.numbers = poison.stored()
    if kind == QUICK:
        at_work = _attack(scene, sheet, condition, poison.wounds, report)
        if at_work and not scene.fight:
            command = code('/rest time:"2 minutes"')
            report.say(f"It strikes again each action turn. Play that out with {command}.")
    elif kind == DOSED:
        condition.waited = 0
        at_work = _attack(scene, sheet, condition, min(poison.potency + 1, poison.wounds), report)
    else:
        at_work = True
        report.say(f"It climbs by 1 every {duration(condition.every)} to {poison.wounds}, then fades.")
    return condition if at_work and not running else None


def _step(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
    """A slow poison climbs to its rating and then fades. The others only fade."""
    poison = Poison.of(condition)
    poison.fading |= condition.kind in (QUICK, DOSED) or poison.potency >= poison.wounds
    condition.numbers = poison.stored()
    return _attack(scene, sheet, condition, poison.potency + (-1 if poison.fading else 1), report)


def _attack(scene: Scene, sheet: Sheet, condition: Condition, potency: int, report: Report) -> bool:
    """It wounds only when it overcomes. Gives whether it is still at work."""
    poison = Poison.of(condition)
    poison.potency = potency
    condition.numbers = poison.stored()
    condition.note = f"potency {potency} of {poison.wounds}"
    if body.is_dead(sheet):
        return False
    if potency <= 0:
        report.say(f"{sheet.name}'s {condition.kind.lower()} has run its course.")
        return False
    resistance = strength(sheet, "Iron Constitution") + (special(sheet, "Special Immunity") if poison.immunity else 0)
    beaten, working = contest(scene.dice, ("potency", potency), ("Strength", resistance), sheet)
    if beaten:
        _succumb(scene, sheet, poison)
    outcome = f"is overcome, and takes {plural(potency, 'Wound')}" if beaten else "resists"
    report.say(f"{condition.kind}: {sheet.name} {'dies' if body.is_dead(sheet) else outcome}{working}")
    return not body.is_dead(sheet)


def _succumb(scene: Scene, sheet: Sheet, poison: Poison) -> None:
    """A drug that is not lethal stops short of killing, and opens no wound that could worsen."""
    if poison.lethal:
        body.add_wounds(sheet, poison.potency)
    else:
        state = sheet.part(Body)
        state.tended |= not body.is_serious(sheet)
        state.wounds = min(state.wounds + poison.potency, body.death_limit(sheet))
    body.fall(scene, sheet)


POISONS = [
    Affliction(**row, start=partial(_start, row["name"]), step=_step, numbers=Dose)
    for row in read_toml(PACKAGE, "data/poisons.toml")["poison"]
]
