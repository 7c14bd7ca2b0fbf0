"""What gets into the blood: disease and poison, which run through four stages, and sedatives and stimulants."""

from functools import partial
from typing import Annotated

from pydantic import Field, NonNegativeInt

from rules.data import NamedRow, load_catalog
from rules.errors import Refusal
from rules.games.fasa import PACKAGE
from rules.games.fasa.checks.levels import AVERAGE, MASTERY, read_level
from rules.games.fasa.checks.ratings import endurance, save
from rules.games.fasa.checks.rolls import cross_reference, difficulty, roll_in_line
from rules.games.fasa.health.body import UNC_THRESH, VITALS, Body, Drug, curr_op_end, is_machine, max_op_end
from rules.games.fasa.health.injury import can_wake, knock_out, roll_wound, stay_conscious, wake, wound
from rules.games.fasa.tables import Amount, checked, throw
from rules.plugin.contract.conditions import DAY, HOUR, MINUTE, Affliction, Progress
from rules.plugin.model.results import CRITICAL_FAILURE, CRITICAL_SUCCESS
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Condition, Sheet, Value
from rules.plugin.parsing.durations import duration
from rules.plugin.parsing.numbers import Numbers, word_among
from rules.report import Report

STAGES = ("inoculation", "incubation", "maturation", "termination")
SAVES_A_STAGE = 2
"""The book asks for several chances, and gives no number."""
EXAMPLE = "virulence IV, damage 1D6, hours 2"


class Timed(Numbers):
    minutes: NonNegativeInt = Field(0, description="a whole number")
    hours: NonNegativeInt = Field(0, description="a whole number")
    days: NonNegativeInt = Field(0, description="a whole number")

    @property
    def seconds(self) -> int:
        return self.minutes * MINUTE + self.hours * HOUR + self.days * DAY


class Infection(Timed):
    virulence: Value = ""
    damage: Value = ""


class Course(Progress):
    """How far a disease or poison has run."""

    virulence: int = 0
    damage: Value = 0
    """One amount, or one for each stage with slashes between."""
    progress: int = 0
    """Failed saves, less those that have been made good."""


def need_flesh(sheet: Sheet) -> None:
    if is_machine(sheet):
        raise Refusal(f"{sheet.name} is a machine, and is not affected. Name someone living.")
    VITALS.need_patient(sheet)


def _catch(kind: str, scene: Scene, sheet: Sheet, numbers: Infection, report: Report) -> Condition | None:
    need_flesh(sheet)
    damage = [checked(amount) for amount in str(numbers.damage).split("/") if amount]
    if numbers.virulence == "" or len(damage) not in (1, len(STAGES)):
        raise Refusal(f"Give the virulence, and one damage or four (0/1D3/1D6/2D6), such as: {EXAMPLE}.")
    virulence = read_level(str(numbers.virulence), "virulence", MASTERY)
    grade = save(scene, sheet, "END", f"against {kind.lower()}", report, virulence)
    if grade.passed:
        report.say("Immune, it seems." if grade == CRITICAL_SUCCESS else "It does not take hold.")
        return None
    seconds = numbers.seconds or _stage_seconds(scene, virulence, report)
    stage = 1 if grade == CRITICAL_FAILURE else 0
    course = Course(virulence=virulence, damage="/".join(damage), progress=stage * SAVES_A_STAGE)
    report.say(f"It takes hold: {STAGES[stage]}.")
    return Condition(kind=kind, every=seconds // SAVES_A_STAGE, note=STAGES[stage], numbers=course.stored())


def _stage_seconds(scene: Scene, virulence: int, report: Report) -> int:
    """The book runs from 1D6 minutes to 1D6 days by virulence. Where one gives way to the next is ours."""
    unit = MINUTE if virulence >= 6 else HOUR if virulence >= 3 else DAY
    seconds = scene.dice.die(6) * unit
    report.say(f"Each stage lasts {duration(seconds)}.")
    return seconds


def _run(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
    if max_op_end(sheet) <= 0:
        return False
    course = Course.of(condition)
    progress = course.progress % (len(STAGES) * SAVES_A_STAGE)
    stage = progress // SAVES_A_STAGE
    grade = save(scene, sheet, "END", f"in {STAGES[stage]}", report, course.virulence)
    if grade == CRITICAL_SUCCESS or (grade.passed and not progress):
        report.say(f"{sheet.name} throws off the {condition.kind.lower()}.")
        return False
    if grade.passed:
        progress -= 1
    else:
        amounts = str(course.damage).split("/")
        roll_wound(scene, sheet, amounts[stage % len(amounts)], report)
        progress = (stage + 1) * SAVES_A_STAGE if grade == CRITICAL_FAILURE else progress + 1
    if progress >= len(STAGES) * SAVES_A_STAGE:
        report.say(f"The {condition.kind.lower()} has run its course, and leaves {sheet.name} at death's door.")
        wound(scene, sheet, max_op_end(sheet), report)
        return False
    course.progress = progress
    condition.numbers = course.stored()
    condition.note = STAGES[progress // SAVES_A_STAGE]
    return True


_ABOUT = "END saves against its virulence, through four stages"
SICKNESSES = [
    Affliction(kind, _ABOUT, EXAMPLE, partial(_catch, kind), _run, numbers=Infection) for kind in ("Poison", "Disease")
]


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
