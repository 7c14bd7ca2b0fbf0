"""Tasks with a procedure of their own: those whose difficulty the book sets, wagers, telekinesis and intuition."""

from math import ceil
from typing import Annotated

from pydantic import Field

from rules.data import NamedRow, load_catalog
from rules.errors import Refusal
from rules.games.fasa import PACKAGE
from rules.games.fasa.character.skills import ABILITIES
from rules.games.fasa.checks.levels import NUMERALS, numeral, read_level
from rules.games.fasa.checks.powers import Funds
from rules.games.fasa.checks.ratings import HELPED_BY_ITN, check_of, side_of
from rules.games.fasa.checks.rolls import Side, attempt, meaning, roll_in_line
from rules.games.fasa.checks.rolls import difficulty as task_at
from rules.games.fasa.health.body import VITALS
from rules.games.fasa.health.injury import show_status, tire
from rules.games.fasa.tables import Amount, throw
from rules.names import Catalog
from rules.plugin.contract.checks import show_result
from rules.plugin.contract.procedures import Actor, Modifiers, Option, procedure
from rules.plugin.model.results import CRITICAL_FAILURE, CRITICAL_SUCCESS
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier
from rules.report import Report
from rules.text import code, plural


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


SQUARES_A_LEVEL = 5
KG_A_LEVEL = 50
"""The table's figure. The prose has 90."""


@procedure("gamble", "Wager on a game of chance")
def gamble(
    scene: Scene,
    character: Actor,
    against: Annotated[Sheet | None, Option("The opponent")] = None,
    difficulty: Annotated[str | None, Option("Or the house's level", suggest=NUMERALS)] = None,
    modifier: Modifiers = (),
) -> Report:
    task = task_at(read_level(difficulty))
    if against:
        theirs = side_of(against, ABILITIES.find("Gambling"), [HELPED_BY_ITN])
        task = Side(theirs.level, f"{against.name}'s Gambling", theirs.detail, theirs.secret)
    own, other = throw(scene.dice, "2D6"), throw(scene.dice, "2D6")
    report = Report(f"{character.name} gambles").say(f"The deal: {own} against {other}")
    modifiers = [HELPED_BY_ITN, Modifier("the deal", own.total - other.total, "column"), *modifier]
    grade = attempt(scene, character, check_of(scene, character, "Gambling", task, modifiers), report)
    return report.lead(meaning("wager", grade))


@procedure("telekinesis", "Move something by thought")
def telekinesis(
    scene: Scene,
    kg: Annotated[int, Option("Its weight", low=1)],
    squares: Annotated[int, Option("How far to move it", low=1)],
    character: Actor,
    away: Annotated[int, Option("Squares between you and it")] = 0,
    modifier: Modifiers = (),
) -> Report:
    VITALS.need_able(character)
    level = side_of(character, ABILITIES.find("Telekinesis")).level
    if kg > KG_A_LEVEL * level or max(squares, away) > SQUARES_A_LEVEL * level:
        limits = character.secret(f": {KG_A_LEVEL * level} kg and {SQUARES_A_LEVEL * level} squares", "")
        raise Refusal(f"That is past {character.name}'s limits{limits}. Try something lighter or nearer.")
    strains = {"weight": -(kg // 5), "range": -(away // level)}
    modifiers = [*(Modifier(name, value, "column") for name, value in strains.items() if value), *modifier]
    report = Report(f"{character.name} moves {kg:,} kg")
    report.say(*check_of(scene, character, "Telekinesis", 1, modifiers).working)
    moved = 0
    cost = 0.0
    for block in range(1, ceil(squares / level) + 1):
        check = check_of(scene, character, "Telekinesis", block, modifiers)
        if not (grade := roll_in_line(scene, f"Difficulty {NUMERALS[block - 1]}", check, report)).passed:
            report.say("It drops like a stone." if grade == CRITICAL_FAILURE else "It is set down gently.")
            break
        moved = min(squares, moved + level)
        cost += ceil(kg / (5 * level)) / (2 if grade == CRITICAL_SUCCESS else 1)
    show_result(report, moved == squares).show("Moved", plural(moved, "square"))
    report.show("Fatigue", character.secret(ceil(cost)))
    tire(scene, character, ceil(cost), report)
    return show_status(character, report)


@procedure("intuition", "Secretly roll how many ITN saves each player has this adventure", gm=True, private=True)
def intuition(scene: Scene) -> Report:
    if not scene.party():
        raise Refusal(f"There are no players' characters yet. Have them use {code('/character create')}.")
    report = Report("ITN saves for this adventure")
    for sheet in scene.party():
        sheet.part(Funds).intuitions = allowance = scene.dice.die(6)
        report.say(f"{sheet.name}: {allowance}")
    return report
