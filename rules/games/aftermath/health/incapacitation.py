"""Daze, stun, system shock and the other states that take someone out of a fight for a while."""

from rules.games.aftermath.checks.arithmetic import TURN
from rules.games.aftermath.checks.rolls import Rolls
from rules.games.aftermath.health.impairments import effective
from rules.games.aftermath.health.numbers import Given
from rules.games.aftermath.state import phase
from rules.plugin.contract.conditions import Affliction
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Condition, Sheet, Value
from rules.report import Report
from rules.text import code

DAZED: dict[str, Value] = {"halved": 1}
STUNNED: dict[str, Value] = {"halved": 1, "cut": 50, "targets": "DFT+SPD", "stunned": 1}


def _dazed(at: int) -> Condition:
    return Condition(kind="Dazed", every=TURN, note="half BCS and defence", numbers=DAZED | {"phase": at})


def _stunned(at: int) -> Condition:
    return Condition(kind="Stunned", every=TURN, note="cannot attack", numbers=STUNNED | {"phase": at})


def _for_a_turn(rolls: Rolls) -> str:
    """Outside an encounter, nothing else moves the clock."""
    return "for a turn" if rolls.scene.fight else f"until a {code('/rest')} of a turn or two"


def daze(rolls: Rolls, sheet: Sheet) -> None:
    if is_stunned(sheet):
        return
    sheet.impose(_dazed(phase(rolls.scene)))
    rolls.say(f"{sheet.name} is dazed {_for_a_turn(rolls)}: half BCS and defence.")


def stun(rolls: Rolls, sheet: Sheet) -> None:
    sheet.lift("Dazed")
    sheet.impose(_stunned(phase(rolls.scene)))
    rolls.say(f"{sheet.name} is stunned {_for_a_turn(rolls)}.")


def is_stunned(sheet: Sheet) -> bool:
    return any(condition.number("stunned") for condition in sheet.conditions)


def clear_heads(sheet: Sheet, now: int, report: Report) -> None:
    """A daze or a stun ends once the countdown of the next turn has passed the phase on which it began."""
    for condition in sheet.running("Dazed", "Stunned"):
        if condition.steps and now < condition.number("phase"):
            sheet.lift(condition.kind)
            _wear_off(sheet, condition, condition.number("phase"), report)


def _wear_off(sheet: Sheet, condition: Condition, at: int, report: Report) -> None:
    if condition.kind == "Stunned":
        sheet.impose(_dazed(at))
    report.say(f"{sheet.name} is {'now only' if condition.kind == 'Stunned' else 'no longer'} dazed.")


def _reel(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
    if condition.steps == 1 and condition.number("phase"):
        return True
    _wear_off(sheet, condition, 0, report)
    return False


def _shocked(sheet: Sheet) -> Condition:
    turns = max(1, 50 - (effective(sheet, "HLH") if "HLH" in sheet.stats else 0))
    return Condition(kind="System shock", every=turns * TURN, note="out cold", numbers={"out": "unconscious"})


def shock(rolls: Rolls, sheet: Sheet) -> None:
    sheet.impose(condition := _shocked(sheet))
    rolls.say(f"{sheet.name} blacks out{sheet.secret(f' for {condition.every // TURN} turns', '')}.")


def resist_shock(rolls: Rolls, sheet: Sheet, why: str = "against shock", bonus: int = 0) -> None:
    if not rolls.save(sheet, "HLH", why, bonus=bonus):
        shock(rolls, sheet)


def _come_round(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
    report.say(f"{sheet.name}'s shock passes.")
    return False


def knock_out(rolls: Rolls, sheet: Sheet) -> None:
    sheet.impose(_knocked_out())
    rolls.say(f"{sheet.name} is knocked out.")


def _knocked_out() -> Condition:
    return Condition(kind="Knocked out", every=TURN, note="until a Health AST", numbers={"out": "unconscious"})


def _wake(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
    rolls = Rolls(scene, report)
    if condition.steps == 1 or not rolls.save(sheet, "HLH", "to wake"):
        return True
    daze(rolls, sheet)
    return False


def vomit(rolls: Rolls, sheet: Sheet) -> None:
    sheet.impose(_vomiting())
    rolls.say(f"{sheet.name} is helpless with vomiting.")


def _vomiting() -> Condition:
    return Condition(kind="Vomiting", every=TURN, note="until a Health AST", numbers={"out": "helpless"})


def _settle(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
    return not Rolls(scene, report).save(sheet, "HLH", "to stop vomiting")


def _plain(typed: dict[str, Value], condition: Condition) -> Condition:
    Given(typed)
    return condition


STUPORS = (
    Affliction(
        "Dazed",
        "Half BCS and defence for a turn",
        "",
        lambda scene, sheet, typed, report: _plain(typed, _dazed(phase(scene))),
        _reel,
    ),
    Affliction(
        "Stunned",
        "Dazed, slowed and unable to attack for a turn, then dazed for another",
        "",
        lambda scene, sheet, typed, report: _plain(typed, _stunned(phase(scene))),
        _reel,
    ),
    Affliction(
        "System shock",
        "Unconscious for 50 turns less Health",
        "",
        lambda scene, sheet, typed, report: _plain(typed, _shocked(sheet)),
        _come_round,
    ),
    Affliction(
        "Knocked out",
        "Unconscious until a Health AST",
        "",
        lambda scene, sheet, typed, report: _plain(typed, _knocked_out()),
        _wake,
    ),
    Affliction(
        "Vomiting",
        "Helpless until a Health AST",
        "",
        lambda scene, sheet, typed, report: _plain(typed, _vomiting()),
        _settle,
    ),
)
