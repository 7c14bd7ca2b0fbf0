"""Tasks for which the book sets the skill and the difficulty."""

from typing import Annotated

from pydantic import Field

from rules.data import NamedRow, load_catalog
from rules.games.fasa import PACKAGE
from rules.games.fasa.checks.levels import numeral
from rules.games.fasa.checks.ratings import check_of
from rules.games.fasa.checks.rolls import attempt, meaning
from rules.games.fasa.tables import Amount, throw
from rules.names import Catalog
from rules.plugin.contract.procedures import Actor, Modifiers, Option, procedure
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier
from rules.report import Report


class Task(NamedRow):
    skill: str = Field(default="TARDIS Systems", exclude=True)
    level: int = Field(exclude=True)
    takes: str = ""
    hours: Amount | None = None
    success: str = ""
    failure: str = Field(default="Nothing comes of it.", exclude=True)
    informs: bool = Field(default=False, exclude=True)
    system: str = ""
    jams: int = 0
    switch: bool = Field(default=False, exclude=True)
    removes: str = Field(default="", exclude=True)


def _load(key: str) -> Catalog[Task]:
    tasks = load_catalog(PACKAGE, "data/tasks.toml", key, Task)
    return Catalog(
        tasks.what, (each.model_copy(update={"about": f"{each.skill} at {numeral(each.level)}"}) for each in tasks)
    )


TARDIS_TASKS, GADGET_TASKS = _load("tardis_task"), _load("gadget_task")


def carry_out(scene: Scene, sheet: Sheet, task: Task, modifiers: list[Modifier], report: Report) -> bool:
    grade = attempt(scene, sheet, check_of(scene, sheet, task.skill, task.level, modifiers), report)
    if task.informs:
        report.lead(meaning("knowledge", grade))
    elif outcome := task.success if grade.passed else task.failure:
        report.lead(outcome)
    if task.hours:
        report.say(f"Hours taken: {throw(scene.dice, task.hours)}")
    elif task.takes:
        report.say(f"It takes {task.takes}.")
    return bool(grade.passed)


@procedure("gadget", "Use or escape a device")
def gadget(
    scene: Scene,
    task: Annotated[str, Option("What to try", suggest=GADGET_TASKS)],
    character: Actor,
    target: Annotated[Sheet | None, Option("Whom a cybermat has hold of")] = None,
    modifier: Modifiers = (),
) -> Report:
    chosen = GADGET_TASKS.find(task)
    report = Report(f"{character.name}: {chosen.name}")
    if carry_out(scene, character, chosen, list(modifier), report):
        victim = target or character
        if held := victim.condition(chosen.removes):
            victim.end(held)
    return report
