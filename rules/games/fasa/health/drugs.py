"""Sedatives and stimulants, which shift CURR OP END until they wear off."""

from functools import partial
from typing import Annotated

from rules.data import NamedRow, load_catalog
from rules.games.fasa import PACKAGE
from rules.games.fasa.checks.levels import AVERAGE
from rules.games.fasa.checks.ratings import endurance, save
from rules.games.fasa.checks.rolls import cross_reference, difficulty, roll_in_line
from rules.games.fasa.health.body import UNC_THRESH, Body, Drug, curr_op_end, max_op_end
from rules.games.fasa.health.injury import can_wake, knock_out, roll_wound, stay_conscious, wake, wound
from rules.games.fasa.health.sickness import need_flesh
from rules.games.fasa.tables import Amount, throw
from rules.plugin.contract.conditions import HOUR, MINUTE, Affliction
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Condition, Sheet
from rules.plugin.parsing.numbers import Numbers, word_among
from rules.report import Report


class Dose(NamedRow):
    strength: int
    sedates: Amount
    shock: Amount


DOSES = load_catalog(PACKAGE, "data/care.toml", "dose", Dose)


class Dosage(Numbers):
    dose: Annotated[str, word_among(*(dose.name for dose in DOSES))] = "light"


def _sedate(scene: Scene, sheet: Sheet, numbers: Dosage, report: Report) -> Condition | None:
    need_flesh(sheet)
    dose = DOSES.find(numbers.dose)
    drop = throw(scene.dice, dose.sedates)
    hours = 2 * dose.strength
    report.say(f"CURR OP END falls by {drop} for {hours} hours.")
    if (below := drop.total - curr_op_end(sheet)) > 0:
        check = cross_reference(scene, endurance(sheet, below), difficulty(AVERAGE))
        if not roll_in_line(scene, f"{sheet.name}, END save against overdose", check, report).passed:
            wound(scene, sheet, max_op_end(sheet) + below, report)
            return None
    condition = Condition(kind="Sedative", every=hours * HOUR, note=dose.name)
    condition.numbers = Drug(endurance=-drop.total).stored()
    sheet.conditions.append(condition)
    stay_conscious(scene, sheet, report)
    return sheet.conditions.pop()


def _sober(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
    condition.numbers = Drug().stored()
    report.say("The sedative wears off.")
    if sheet.part(Body).unconscious and can_wake(sheet):
        wake(sheet, report)
    return False


def _stimulate(scene: Scene, sheet: Sheet, numbers: Dosage, report: Report) -> Condition:
    need_flesh(sheet)
    dose = DOSES.find(numbers.dose)
    boost = throw(scene.dice, f"{dose.strength}D6")
    minutes = sheet.number("END") * dose.strength
    report.say(f"CURR OP END rises by {boost}{sheet.secret(f' for {minutes} minutes', '')}.")
    if sheet.part(Body).unconscious and max_op_end(sheet) > 0 and curr_op_end(sheet) + boost.total > UNC_THRESH:
        wake(sheet, report)
    effect = Drug(endurance=boost.total, dose=dose.name)
    return Condition(kind="Stimulant", every=minutes * MINUTE, note=dose.name, numbers=effect.stored())


def _crash(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
    dose = DOSES.exact(Drug.of(condition).dose or condition.note) or DOSES.find("light")  # 0.1.0 kept only the note
    condition.numbers = Drug().stored()
    if not save(scene, sheet, "END", "as the stimulant wears off", report, 2 + dose.strength).passed:
        roll_wound(scene, sheet, dose.shock, report, "Shock")
    if not can_wake(sheet):
        knock_out(scene, sheet, report)
    return False


_drug = partial(Affliction, example="dose medium", numbers=Dosage)
DRUGS = [
    _drug("Sedative", "Lowers CURR OP END for hours, and may overdose", start=_sedate, step=_sober),
    _drug("Stimulant", "Raises CURR OP END for minutes, at the risk of shock", start=_stimulate, step=_crash),
]
