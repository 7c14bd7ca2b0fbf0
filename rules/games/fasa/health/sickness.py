"""Disease and poison, which run through four stages."""

from functools import partial

from rules.errors import Refusal
from rules.games.fasa.checks.levels import MASTERY, read_level
from rules.games.fasa.checks.ratings import save
from rules.games.fasa.checks.rolls import Grade
from rules.games.fasa.health.body import is_machine, max_op_end, status
from rules.games.fasa.health.injury import wound
from rules.games.fasa.tables import checked, throw
from rules.plugin.contract.conditions import DAY, HOUR, MINUTE, Affliction
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Condition, Sheet, Value
from rules.plugin.parsing.pairs import read_count, take_only
from rules.report import Report
from rules.text import plural

STAGES = ("inoculation", "incubation", "maturation", "termination")
SAVES_A_STAGE = 2
"""The book asks for several chances, and gives no number."""
UNITS = {"minutes": MINUTE, "hours": HOUR, "days": DAY}
EXAMPLE = "virulence IV, damage 1D6, hours 2"


def given_seconds(numbers: dict[str, Value]) -> int:
    """The time in the numbers, or 0."""
    return sum(read_count(numbers, unit) * size for unit, size in UNITS.items())


def need_flesh(sheet: Sheet) -> None:
    if is_machine(sheet):
        raise Refusal(f"{sheet.name} is a machine, and is not affected. Name someone living.")
    if status(sheet).condition == "dead":
        raise Refusal(f"{sheet.name} is dead. Name someone living.")


def _catch(kind: str, scene: Scene, sheet: Sheet, numbers: dict[str, Value], report: Report) -> Condition | None:
    need_flesh(sheet)
    take_only(numbers, ["virulence", "damage", *UNITS])
    damage = [checked(amount) for amount in str(numbers.get("damage", "")).split("/") if amount]
    if "virulence" not in numbers or len(damage) not in (1, len(STAGES)):
        raise Refusal(f"Give the virulence, and one damage or four (0/1D3/1D6/2D6), such as: {EXAMPLE}.")
    virulence, seconds = read_level(str(numbers["virulence"]), "virulence", MASTERY), given_seconds(numbers)
    grade = save(scene, sheet, "END", f"against {kind.lower()}", report, virulence)
    if grade.passed:
        report.say("Immune, it seems." if grade is Grade.CRITICAL_SUCCESS else "It does not take hold.")
        return None
    if not seconds:
        # The book runs from 1D6 minutes to 1D6 days by virulence. Where one gives way to the next is ours.
        unit = "minutes" if virulence >= 6 else "hours" if virulence >= 3 else "days"
        count = scene.dice.die(6)
        seconds = count * UNITS[unit]
        report.say(f"Each stage lasts {plural(count, unit[:-1])}.")
    progress = SAVES_A_STAGE * (grade is Grade.CRITICAL_FAILURE)
    kept: dict[str, Value] = {"virulence": virulence, "damage": "/".join(damage), "progress": progress}
    report.say(f"It takes hold: {STAGES[progress // SAVES_A_STAGE]}.")
    return Condition(kind=kind, every=seconds // SAVES_A_STAGE, note=STAGES[progress // SAVES_A_STAGE], numbers=kept)


def _run(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
    if max_op_end(sheet) <= 0:
        return False
    progress = condition.number("progress") % (len(STAGES) * SAVES_A_STAGE)
    stage = progress // SAVES_A_STAGE
    grade = save(scene, sheet, "END", f"in {STAGES[stage]}", report, condition.number("virulence"))
    if grade is Grade.CRITICAL_SUCCESS or (grade.passed and not progress):
        report.say(f"{sheet.name} throws off the {condition.kind.lower()}.")
        return False
    if grade.passed:
        progress -= 1
    else:
        amounts = str(condition.numbers.get("damage", 0)).split("/")
        damage = throw(scene.dice, amounts[stage % len(amounts)])
        report.say(f"Damage: {damage}")
        wound(scene, sheet, damage.total, report)
        progress = (stage + 1) * SAVES_A_STAGE if grade is Grade.CRITICAL_FAILURE else progress + 1
    if progress >= len(STAGES) * SAVES_A_STAGE:
        report.say(f"The {condition.kind.lower()} has run its course, and leaves {sheet.name} at death's door.")
        wound(scene, sheet, max_op_end(sheet), report)
        return False
    condition.numbers["progress"], condition.note = progress, STAGES[progress // SAVES_A_STAGE]
    return True


SICKNESSES = [
    Affliction(kind, "END saves against its virulence, through four stages", EXAMPLE, partial(_catch, kind), _run)
    for kind in ("Poison", "Disease")
]
