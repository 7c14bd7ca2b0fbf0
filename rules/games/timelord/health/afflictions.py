"""What `/condition` can start: suffocation and drowning, and the poisons."""

from pydantic import Field

from rules.errors import Refusal
from rules.games.timelord.character.abilities import common, strength
from rules.games.timelord.checks.difference import contest
from rules.games.timelord.health import body
from rules.games.timelord.health.poisons import POISONS
from rules.games.timelord.state import ACTION_TURN, RESEARCH_TURN, SUFFOCATION, Body
from rules.names import Catalog
from rules.plugin.contract.conditions import Affliction
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Condition, Sheet
from rules.plugin.parsing.numbers import Numbers
from rules.report import Report
from rules.text import code, plural

WOUNDS = 3


class Airless(Numbers):
    turns: int = Field(default=0, ge=0, le=200)
    """If given, so many turns are played out at once, and then the air is back."""
    trance: bool = False


def _start(scene: Scene, sheet: Sheet, airless: Airless, report: Report) -> Condition | None:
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
        if not _step(scene, sheet, condition, report):
            return None
    report.say(f"After {plural(airless.turns, 'turn')}, {sheet.name} can breathe again.")
    return None


def _step(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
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
    report.say(f"Turn {turns} without air: {sheet.name} {'holds on' if bore else f'takes {WOUNDS} Wounds'}{working}")
    if not bore:
        body.injure(scene, sheet, WOUNDS, report, at_once=True)
    if body.is_dead(sheet):
        report.say(f"{sheet.name} is dead.")
    return not body.is_dead(sheet)


_AIRLESS = Affliction(
    SUFFOCATION,
    "Turns without air are tested against Strength; each failure is 3 Wounds. Give turns to play them out at once.",
    "turns 6, trance no",
    _start,
    _step,
    ("Drowning",),
    Airless,
)
AFFLICTIONS = Catalog("condition", [*POISONS, _AIRLESS])
