"""Damage and what it sets off: saves, unconsciousness, dying and death, or in a machine its faults."""

from rules.games.fasa.character.sheet import SHEET
from rules.games.fasa.checks.levels import AVERAGE
from rules.games.fasa.checks.ratings import save
from rules.games.fasa.health.body import (
    BEYOND_AID,
    UNC_THRESH,
    Body,
    can_regenerate,
    curr_op_end,
    is_failing,
    is_k9,
    is_machine,
    max_op_end,
)
from rules.games.fasa.tables import TABLES, throw
from rules.plugin.contract.conditions import MINUTE
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.report import Report
from rules.text import code

STRAIN = 2
"""What a failed save against fatigue or collapse costs."""
WOUND_CLOCK, FATIGUE_CLOCK = "fasa.wounds", "fasa.fatigue"
FAULTS_FROM = 16
MINOR, MAJOR = 1, 2


def wound(scene: Scene, sheet: Sheet, amount: int, report: Report) -> None:
    if amount <= 0:
        return
    body = sheet.part(Body)
    before = max_op_end(sheet)
    body.wounds += amount
    body.treated = body.declined = False
    body.treatments = 0
    if body.dead:
        return
    if is_machine(sheet):
        _damage_machine(scene, sheet, before, report)
    elif max_op_end(sheet) <= 1 and can_regenerate(sheet):
        body.collapse()
        report.say(f"{sheet.name} begins to change: {code('/fasa regenerate')}.")
    elif max_op_end(sheet) <= BEYOND_AID:
        kill(sheet)
    elif max_op_end(sheet) <= 0:
        body.collapse()
        report.say(f"{sheet.name} will die without {code('/fasa medic first-aid')}.")
    else:
        stay_conscious(scene, sheet, report)


def roll_wound(scene: Scene, sheet: Sheet, amount: str, report: Report, label: str = "Damage") -> None:
    rolled = throw(scene.dice, amount)
    wound(scene, sheet, rolled.total, report.say(f"{label}: {rolled}"))


def tire(scene: Scene, sheet: Sheet, amount: int, report: Report, *, stun: bool = False) -> None:
    """Temporary damage stops at the UNC THRESH. Any that would have gone past it knocks the character out."""
    body = sheet.part(Body)
    if amount <= 0 or body.dead:
        return
    if is_machine(sheet):
        report.say(f"{sheet.name} is a machine, and takes no temporary damage.")
        return
    taken = min(amount, max(0, curr_op_end(sheet) - UNC_THRESH))
    body.temporary += taken
    body.stun += taken if stun else 0
    if taken < amount:
        knock_out(scene, sheet, report)
    else:
        stay_conscious(scene, sheet, report)


def save_against_fatigue(scene: Scene, sheet: Sheet, why: str, report: Report, level: int = AVERAGE) -> bool:
    """An END save that costs temporary damage if it fails. Returns whether it did."""
    tired = "END" in sheet.stats and not save(scene, sheet, "END", why, report, level).passed
    if tired:
        tire(scene, sheet, STRAIN, report)
    return tired


def stay_conscious(scene: Scene, sheet: Sheet, report: Report) -> None:
    """Under the INACT SAVE a character saves to stay conscious. Under the UNC THRESH there is no save."""
    if sheet.part(Body).unconscious or not is_failing(sheet):
        return
    if curr_op_end(sheet) < UNC_THRESH or not save(scene, sheet, "END", "to stay conscious", report).passed:
        knock_out(scene, sheet, report)


def knock_out(scene: Scene, sheet: Sheet, report: Report) -> None:
    body = sheet.part(Body)
    if body.unconscious or body.dead:
        return
    body.unconscious = True
    report.say(f"{sheet.name} passes out.")
    start_waking(scene, sheet, report)


def can_wake(sheet: Sheet) -> bool:
    """The minutes of unconsciousness are not counted until CURR OP END is back at the UNC THRESH."""
    return curr_op_end(sheet) >= min(UNC_THRESH, 2 * sheet.number("END", 0))


def start_waking(scene: Scene, sheet: Sheet, report: Report) -> None:
    body = sheet.part(Body)
    if body.unconscious and not body.wakes_in and can_wake(sheet):
        minutes = throw(scene.dice, "2D6+15")  # the book also says 2D10+10, but has no ten-sided dice
        body.wakes_in = minutes.total * MINUTE
        report.say(sheet.secret(f"Minutes until {sheet.name} wakes: {minutes}", ""))


def wake(sheet: Sheet, report: Report) -> None:
    body = sheet.part(Body)
    body.temporary = max(0, body.temporary - body.stun)
    body.unconscious = False
    body.wakes_in = body.stun = 0
    report.say(f"{sheet.name} comes round.")


def wake_if_recovered(sheet: Sheet, report: Report) -> None:
    """Healing that lifts a sleeper clear of the INACT SAVE wakes them at once."""
    if sheet.part(Body).unconscious and not is_failing(sheet):
        wake(sheet, report)


def kill(sheet: Sheet) -> None:
    body = sheet.part(Body)
    body.dead = True
    body.unconscious = False
    body.wakes_in = 0
    sheet.conditions.clear()


def save_to_act(scene: Scene, sheet: Sheet, report: Report, *, risky: bool = False) -> bool:
    """Whether someone under the INACT SAVE manages an action. A `risky` one tears their wounds if they fail."""
    if not is_failing(sheet) or save(scene, sheet, "END", "to act", report).passed:
        return True
    report.say(f"{sheet.name} collapses, for {STRAIN} more {'wound' if risky else 'temporary'} damage.")
    harm = wound if risky else tire
    harm(scene, sheet, STRAIN, report)
    return False


def mend(sheet: Sheet, *, wounds: int = 0, temporary: int = 0) -> None:
    body = sheet.part(Body)
    body.wounds = max(0, body.wounds - wounds)
    body.temporary = max(0, body.temporary - temporary)
    body.stun = min(body.stun, body.temporary)
    if max_op_end(sheet) > 0:
        body.dying_for = 0
    for clock, left in ((WOUND_CLOCK, body.wounds), (FATIGUE_CLOCK, body.temporary)):
        if not left:  # rest taken while whole does not count towards the next hurt
            sheet.clocks.pop(clock, None)


def show_status(sheet: Sheet, report: Report) -> Report:
    return report.show("Status", SHEET.status_text(sheet))


def _damage_machine(scene: Scene, sheet: Sheet, before: int, report: Report) -> None:
    """What follows a wound that found MAX OP END at `before`."""
    now = max_op_end(sheet)
    if now <= 0:
        _shut_down(scene, sheet, -now, report)
    elif is_k9(sheet) and now <= FAULTS_FROM and (before > FAULTS_FROM or _fails_again(scene, report)):
        drawn = TABLES.roll("k9-fault", scene.dice)
        faults = sheet.part(Body).faults
        system = drawn.cells["System"]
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
