"""How long a horse can gallop, and how long it can fight. Its tiredness is a condition of its rider's."""

from rules.errors import Refusal
from rules.games.timemaster.health import body
from rules.games.timemaster.health.body import BLOWN, ROUND, WINDED
from rules.games.timemaster.state import FightState, RoundState, is_mounted
from rules.plugin.contract.conditions import MINUTE
from rules.plugin.model.fight import Fighter
from rules.plugin.model.sheet import Sheet
from rules.report import Report
from rules.text import code

GALLOP_ROUNDS, EASING_ROUNDS = 6, 12
FIGHTING_MINUTES, RESTING_MINUTES = 20, 30


def check_horse(sheet: Sheet, report: Report | None = None) -> None:
    """Refuse a gallop with no horse. One on a tired horse is refused too, unless there is a report to say so in."""
    if not is_mounted(sheet):
        raise Refusal(f"{sheet.name} is not on horseback. Mount with {code('/stance stance:mounted')}.")
    if not sheet.condition(BLOWN, WINDED):
        return
    if report is None:
        raise Refusal(f"{sheet.name}'s horse is too tired to gallop. Pick a slower pace.")
    report.say(f"By the book {sheet.name}'s horse is too tired to gallop.")


def tire_horse(fighter: Fighter, report: Report) -> None:
    """Runs as a round ends. Conditions have yet to count that round, so each is started a round longer."""
    sheet = fighter.sheet
    state = fighter.part(FightState)
    galloping = fighter.part(RoundState).pace == "gallop"
    state.galloped = state.galloped + 1 if galloping else 0
    state.ridden = state.ridden + 1 if galloping or is_mounted(sheet) else 0
    if state.galloped >= GALLOP_ROUNDS:
        state.galloped = 0
        body.impose(sheet, BLOWN, (EASING_ROUNDS + 1) * ROUND)
        report.say(f"{sheet.name}'s horse must ease off for {EASING_ROUNDS} rounds.")
    if state.ridden * ROUND >= FIGHTING_MINUTES * MINUTE:
        state.ridden = 0
        body.impose(sheet, WINDED, RESTING_MINUTES * MINUTE + ROUND)
        report.say(f"{sheet.name}'s horse is winded, and needs {RESTING_MINUTES} minutes of rest.")
