"""Daze, stun, system shock, fainting and the other states that take someone out of a fight for a while."""

from rules.games.aftermath.character.abilities import helpless
from rules.games.aftermath.checks.arithmetic import TURN
from rules.games.aftermath.checks.rolls import Rolls
from rules.games.aftermath.health.conditions import Effect, reading
from rules.games.aftermath.health.impairments import effective, suffering
from rules.games.aftermath.state import phase
from rules.plugin.model.sheet import Condition, Sheet
from rules.text import code

DAZED = Effect(halved=True)
STUNNED = Effect(halved=True, cut=50, targets=("DFT", "SPD"), stunned=True)


def dazed(rolls: Rolls, sheet: Sheet, since: int | None = None) -> Condition:
    began = phase(rolls.scene) if since is None else since
    return DAZED.model_copy(update={"phase": began}).lasting("Dazed", TURN, "half BCS and defence")


def stunned(rolls: Rolls, sheet: Sheet) -> Condition:
    return STUNNED.model_copy(update={"phase": phase(rolls.scene)}).lasting("Stunned", TURN, "cannot attack")


def _for_a_turn(rolls: Rolls) -> str:
    """Outside an encounter, nothing else moves the clock."""
    return "for a turn" if rolls.scene.fight else f"until a {code('/rest')} of a turn or two"


def daze(rolls: Rolls, sheet: Sheet) -> None:
    if not is_stunned(sheet):
        sheet.impose(dazed(rolls, sheet))
        rolls.say(f"{sheet.name} is dazed {_for_a_turn(rolls)}: half BCS and defence.")


def stun(rolls: Rolls, sheet: Sheet) -> None:
    sheet.lift("Dazed")
    sheet.impose(stunned(rolls, sheet))
    rolls.say(f"{sheet.name} is stunned {_for_a_turn(rolls)}.")


def is_stunned(sheet: Sheet) -> bool:
    return any(reading(condition).stunned for condition in sheet.conditions)


def clear_head_by_phase(rolls: Rolls, sheet: Sheet) -> None:
    """A daze or a stun ends once the countdown of the next turn has passed the phase on which it began."""
    for condition in sheet.running("Dazed", "Stunned"):
        began = Effect.of(condition).phase
        if condition.steps and phase(rolls.scene) < began:
            sheet.lift(condition.kind)
            _wear_off(rolls, sheet, condition, began)


def clear_head(rolls: Rolls, sheet: Sheet, condition: Condition) -> bool:
    """One that began on a phase outlasts the first bookkeeping phase."""
    if condition.steps == 1 and Effect.of(condition).phase:
        return True
    _wear_off(rolls, sheet, condition, 0)
    return False


def _wear_off(rolls: Rolls, sheet: Sheet, condition: Condition, began: int) -> None:
    if condition.kind == "Stunned":
        sheet.impose(dazed(rolls, sheet, began))
    rolls.say(f"{sheet.name} is {'now only' if condition.kind == 'Stunned' else 'no longer'} dazed.")


def shocked(rolls: Rolls, sheet: Sheet) -> Condition:
    turns = max(1, 50 - (effective(sheet, "HLH") if "HLH" in sheet.stats else 0))
    return Effect(out="unconscious").lasting("System shock", turns * TURN, "out cold")


def shock(rolls: Rolls, sheet: Sheet) -> None:
    sheet.impose(condition := shocked(rolls, sheet))
    rolls.say(f"{sheet.name} blacks out{sheet.secret(f' for {condition.every // TURN} turns', '')}.")


def resist_shock(rolls: Rolls, sheet: Sheet, why: str = "against shock", bonus: int = 0) -> None:
    if not helpless(sheet) and not rolls.save(sheet, "HLH", why, bonus=bonus):
        shock(rolls, sheet)


def come_round(rolls: Rolls, sheet: Sheet, condition: Condition) -> bool:
    rolls.say(f"{sheet.name}'s shock passes.")
    return False


def knocked_out(rolls: Rolls, sheet: Sheet) -> Condition:
    rolls.say(f"{sheet.name} is knocked out.")
    return Effect(out="unconscious").lasting("Knocked out", TURN, "until a Health AST")


def wake(rolls: Rolls, sheet: Sheet, condition: Condition) -> bool:
    if condition.steps == 1 or not rolls.save(sheet, "HLH", "to wake"):
        return True
    daze(rolls, sheet)
    return False


def vomiting(rolls: Rolls, sheet: Sheet) -> Condition:
    rolls.say(f"{sheet.name} is helpless with vomiting.")
    return Effect(out="helpless").lasting("Vomiting", TURN, "until a Health AST")


def keep_vomiting(rolls: Rolls, sheet: Sheet, condition: Condition) -> bool:
    return not rolls.save(sheet, "HLH", "to stop vomiting")


def faint(rolls: Rolls, sheet: Sheet) -> None:
    if disease := suffering(sheet, "fainting"):
        resist_shock(rolls, sheet, "against fainting", -disease.virulence)


def retch(rolls: Rolls, sheet: Sheet) -> None:
    if suffering(sheet, "nausea") and not helpless(sheet) and not rolls.save(sheet, "HLH", "against nausea"):
        sheet.impose(vomiting(rolls, sheet))
