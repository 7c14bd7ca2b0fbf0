"""What `/condition` starts. A poison attacks Strength with its present potency, and lack of air with its turns."""

from functools import partial
from typing import ClassVar

from pydantic import Field, NonNegativeInt

from rules.data import read_toml
from rules.errors import Refusal
from rules.games.timelord import PACKAGE
from rules.games.timelord.character.abilities import common, special, strength
from rules.games.timelord.checks.difference import contest
from rules.games.timelord.health import body
from rules.games.timelord.state import ACTION_TURN, RESEARCH_TURN, SUFFOCATION, Body
from rules.names import Catalog
from rules.plugin.contract.conditions import HOUR, MINUTE, Affliction, Progress
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Condition, Sheet
from rules.plugin.parsing.durations import duration
from rules.plugin.parsing.numbers import Numbers
from rules.report import Report
from rules.text import code, plural

QUICK, SLOW, DOSED, INFECTION = "Quick poison", "Slow poison", "Dosed poison", "Infection"
INFECTION_WOUNDS = 3
AIRLESS_WOUNDS = 3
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


def _give_dose(kind: str, scene: Scene, sheet: Sheet, dose: Dose, report: Report) -> Condition | None:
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


def _work(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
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


class Airless(Numbers):
    turns: int = Field(default=0, ge=0, le=200)
    """If given, so many turns are played out at once, and then the air is back."""
    trance: bool = False


def _lose_air(scene: Scene, sheet: Sheet, airless: Airless, report: Report) -> Condition | None:
    common(sheet, "Strength")
    if sheet.condition(SUFFOCATION):
        raise Refusal(f"{sheet.name} is without air already. End that with {code('/condition remove')}.")
    condition = Condition(kind=SUFFOCATION, every=RESEARCH_TURN if airless.trance else ACTION_TURN)
    if not airless.turns:
        turn = "research turn" if airless.trance else "action turn"
        report.say(f"Each {turn} without air is 1 harder to bear, until {code('/condition remove')}.")
        return condition
    for turn_number in range(1, airless.turns + 1):
        condition.steps = turn_number
        if not _go_without_air(scene, sheet, condition, report):
            return None
    report.say(f"After {plural(airless.turns, 'turn')}, {sheet.name} can breathe again.")
    return None


def _go_without_air(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
    """Someone unconscious first tries to come round, and takes the Wounds with no test if they cannot."""
    if body.is_dead(sheet):
        return False
    turns = condition.steps
    condition.note = f"{plural(turns, 'turn')} without air"
    if sheet.part(Body).unconscious:
        report.say(body.try_to_wake(scene, sheet))
    bore = False
    working = ""
    if not sheet.part(Body).unconscious:
        stamina = strength(sheet, "Iron Constitution")
        if stamina > turns:
            return True
        bore, working = contest(scene.dice, ("Strength", stamina), ("turns", turns), sheet)
    report.say(
        f"Turn {turns} without air: {sheet.name} {'holds on' if bore else f'takes {AIRLESS_WOUNDS} Wounds'}{working}"
    )
    if not bore:
        body.injure(scene, sheet, AIRLESS_WOUNDS, report, at_once=True)
    if body.is_dead(sheet):
        report.say(f"{sheet.name} is dead.")
    return not body.is_dead(sheet)


_ROWS = read_toml(PACKAGE, "data/conditions.toml")
_POISONS = [
    Affliction(**row, start=partial(_give_dose, row["name"]), step=_work, numbers=Dose) for row in _ROWS["poison"]
]
_AIRLESS = Affliction(**_ROWS["suffocation"], start=_lose_air, step=_go_without_air, numbers=Airless)
AFFLICTIONS = Catalog("condition", [*_POISONS, _AIRLESS])
