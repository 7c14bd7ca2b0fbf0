"""How K-9 and other robots take damage."""

from rules.games.fasa.health.body import Body, is_k9, max_op_end
from rules.games.fasa.tables import TABLES, throw
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.report import Report

FAULTS_FROM = 16
MINOR, MAJOR = 1, 2


def damaged(scene: Scene, sheet: Sheet, before: int, report: Report) -> None:
    """What follows a wound that found MAX OP END at `before`."""
    now = max_op_end(sheet)
    if now <= 0:
        _shut_down(scene, sheet, -now, report)
    elif is_k9(sheet) and now <= FAULTS_FROM and (before > FAULTS_FROM or _fails_again(scene, report)):
        drawn = TABLES.roll("k9-fault", scene.dice)
        faults, system = sheet.part(Body).faults, drawn.cells["System"]
        faults[system] = MAJOR if system in faults else MINOR
        size = "Major" if faults[system] == MAJOR else "Minor"
        report.say(f"{size} failure, {drawn.roll}: {system}. {drawn.cells['Effect']}.")


def _fails_again(scene: Scene, report: Report) -> bool:
    face = scene.dice.die(6)
    report.say(f"Another system fails on 1 to 3: {face}")
    return face <= 3


def _shut_down(scene: Scene, sheet: Sheet, below: int, report: Report) -> None:
    report.say(f"{sheet.name} shuts down.")
    if below and is_k9(sheet):
        rolled = throw(scene.dice, "3D6")
        sheet.part(Body).dead = rolled.total < below
        verdict = "beyond repair" if rolled.total < below else "a major repair will do"
        report.say(f"Salvage: {rolled}{sheet.secret(f' against {below} below zero', '')}, {verdict}")
