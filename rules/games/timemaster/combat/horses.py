"""How long a horse can gallop, and how long it can fight. Its tiredness is a condition of its rider's."""

from rules.games.timemaster.health import body
from rules.games.timemaster.health.body import BLOWN, ROUND, WINDED
from rules.games.timemaster.state import FightState, RoundState, is_mounted
from rules.plugin.contract.conditions import MINUTE
from rules.plugin.model.fight import Fighter
from rules.report import Report

GALLOP_ROUNDS, EASING_ROUNDS = 6, 12
FIGHTING_MINUTES, RESTING_MINUTES = 20, 30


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
