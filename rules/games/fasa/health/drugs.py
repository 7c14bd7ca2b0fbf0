"""Sedatives and stimulants, which shift CURR OP END until they wear off."""

from dataclasses import dataclass

from rules.errors import Refusal
from rules.games.fasa.checks.levels import AVERAGE
from rules.games.fasa.checks.ratings import endurance, save
from rules.games.fasa.checks.rolls import aside, cross, difficulty
from rules.games.fasa.health.body import UNC_THRESH, Body, curr_op_end, max_op_end
from rules.games.fasa.health.injury import can_wake, knock_out, reel, wake, wound
from rules.games.fasa.health.sickness import need_flesh
from rules.games.fasa.tables import throw
from rules.names import fold
from rules.plugin.contract.conditions import HOUR, MINUTE, Affliction
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Condition, Sheet, Value
from rules.plugin.parsing.pairs import take_only
from rules.report import Report


@dataclass(frozen=True)
class Dose:
    strength: int
    sedates: str
    shock: str


DOSES = {"light": Dose(1, "2D6+6", "1D6-3"), "medium": Dose(2, "2D6+15", "1D6-2"), "heavy": Dose(3, "2D6+25", "1D6")}


def _dose(sheet: Sheet, numbers: dict[str, Value]) -> str:
    need_flesh(sheet)
    take_only(numbers, ["dose"])
    if (dose := fold(str(numbers.get("dose", "light")))) not in DOSES:
        raise Refusal("A dose is light, medium or heavy. Write it like this: dose heavy.")
    return dose


def _sedate(scene: Scene, sheet: Sheet, numbers: dict[str, Value], report: Report) -> Condition | None:
    name = _dose(sheet, numbers)
    drop, hours = throw(scene.dice, DOSES[name].sedates), 2 * DOSES[name].strength
    report.say(f"CURR OP END falls by {drop} for {hours} hours.")
    if (below := drop.total - curr_op_end(sheet)) > 0:
        check = cross(scene, endurance(sheet, below), difficulty(AVERAGE))
        if not aside(scene, f"{sheet.name}, END save against overdose", check, report).passed:
            wound(scene, sheet, max_op_end(sheet) + below, report)
            return None
    condition = Condition(kind="Sedative", every=hours * HOUR, note=name, numbers={"endurance": -drop.total})
    sheet.conditions.append(condition)
    reel(scene, sheet, report)
    return sheet.conditions.pop()


def _sober(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
    condition.numbers["endurance"] = 0
    report.say("The sedative wears off.")
    if sheet.part(Body).unconscious and can_wake(sheet):
        wake(sheet, report)
    return False


def _stimulate(scene: Scene, sheet: Sheet, numbers: dict[str, Value], report: Report) -> Condition:
    name = _dose(sheet, numbers)
    boost, minutes = throw(scene.dice, f"{DOSES[name].strength}D6"), sheet.number("END") * DOSES[name].strength
    report.say(f"CURR OP END rises by {boost}{sheet.secret(f' for {minutes} minutes', '')}.")
    if sheet.part(Body).unconscious and max_op_end(sheet) > 0 and curr_op_end(sheet) + boost.total > UNC_THRESH:
        wake(sheet, report)
    return Condition(kind="Stimulant", every=minutes * MINUTE, note=name, numbers={"endurance": boost.total})


def _crash(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
    dose = DOSES.get(condition.note, DOSES["light"])
    condition.numbers["endurance"] = 0
    if not save(scene, sheet, "END", "as the stimulant wears off", report, 2 + dose.strength).passed:
        shock = throw(scene.dice, dose.shock)
        report.say(f"Shock: {shock}")
        wound(scene, sheet, shock.total, report)
    if not can_wake(sheet):
        knock_out(scene, sheet, report)
    return False


DRUGS = [
    Affliction("Sedative", "Lowers CURR OP END for hours, and may overdose", "dose medium", _sedate, _sober),
    Affliction("Stimulant", "Raises CURR OP END for minutes, at the risk of shock", "dose medium", _stimulate, _crash),
]
