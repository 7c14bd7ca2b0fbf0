"""Disease and poison, which run through four stages."""

from functools import partial

from pydantic import Field, NonNegativeInt

from rules.errors import Refusal
from rules.games.fasa.checks.levels import MASTERY, read_level
from rules.games.fasa.checks.ratings import save
from rules.games.fasa.health.body import VITALS, is_machine, max_op_end
from rules.games.fasa.health.injury import roll_wound, wound
from rules.games.fasa.tables import checked
from rules.plugin.contract.conditions import DAY, HOUR, MINUTE, Affliction, Progress
from rules.plugin.model.results import CRITICAL_FAILURE, CRITICAL_SUCCESS
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Condition, Sheet, Value
from rules.plugin.parsing.durations import duration
from rules.plugin.parsing.numbers import Numbers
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
