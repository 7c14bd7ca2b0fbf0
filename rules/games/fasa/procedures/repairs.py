"""Repairs, which go the same way for a TARDIS and for K-9."""

from collections.abc import Sequence
from typing import Annotated

from rules.errors import Refusal
from rules.games.fasa.checks.ratings import check_of
from rules.games.fasa.checks.rolls import attempt
from rules.games.fasa.health.body import Body, is_k9, is_machine, max_op_end
from rules.games.fasa.health.injury import MAJOR, show_status
from rules.games.fasa.tables import throw
from rules.plugin.contract.procedures import Actor, Modifiers, Option, procedure
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier
from rules.report import Report
from rules.text import code


def roll_repair(
    scene: Scene, sheet: Sheet, skill: str, modifiers: Sequence[Modifier], report: Report, *, major: bool, slow: bool
) -> bool:
    """The hours are spent whether or not it works."""
    grade = attempt(scene, sheet, check_of(scene, sheet, skill, 5 if major else 4, modifiers), report)
    hours = throw(scene.dice, "1D6" if major else "1D3")
    report.show("Hours", f"{2 * hours.total}, twice {hours}" if slow else hours)
    return bool(grade.passed)


@procedure("repair", "Repair K-9 or another robot")
def repair_robot(
    scene: Scene,
    target: Annotated[Sheet, Option("The robot")],
    character: Actor,
    pressed: Annotated[bool, Option("Under pressure or without tools")] = False,
    modifier: Modifiers = (),
) -> Report:
    """One repair restarts a unit that is shut down, or mends its worst fault, or else its dents."""
    body = target.part(Body)
    if not is_machine(target):
        raise Refusal(f"{target.name} is not a robot. Use {code('/fasa medic treat')}, or set Race to Robot or K-9.")
    if body.dead or not (body.wounds or body.faults):
        raise Refusal(f"{target.name} is {'beyond repair' if body.dead else 'in good order'}. There is nothing to do.")
    down = max_op_end(target) <= 0
    system = "" if down else max(body.faults, key=body.faults.__getitem__, default="")
    report = Report(f"{character.name} repairs {target.name}" + (f": {system}" if system else ""))
    can_speak = is_k9(target) and not down and not {"Communications", "Computer"} & body.faults.keys()
    sheet = character
    skill = "Electronics"
    if can_speak and "K-9 Maintenance" in target.stats:
        report.say(f"{target.name} directs the work.")
        sheet = target
        skill = "K-9 Maintenance"
    if roll_repair(scene, sheet, skill, modifier, report, major=down or body.faults.get(system) == MAJOR, slow=pressed):
        body.faults.pop(system, None)
        if not system or not body.faults:
            body.wounds = 0
    return show_status(target, report)
