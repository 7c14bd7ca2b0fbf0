"""The phases that a move uses up, and the momentum that it leaves."""

from math import ceil

from rules.games.aftermath.character.lists import ACTIONS, TimedAction
from rules.games.aftermath.checks.rolls import Rolls
from rules.games.aftermath.combat.countdown import pace, phases_free
from rules.games.aftermath.combat.hexes.passage import Passage
from rules.games.aftermath.combat.movement import is_charging, momentum
from rules.games.aftermath.state import FightState, Stance
from rules.maps.paths import Amount, Path
from rules.plugin.model.figures import Figure
from rules.report import Report


def counted(figure: Figure) -> FightState:
    """The fighter's state, or a blank before the first turn, when no phases are counted."""
    return figure.fighter.part(FightState) if figure.fight.round else FightState()


def way_called(name: str) -> TimedAction:
    return ACTIONS.exact(name) or ACTIONS.find("Walk")


def spend_phases(figure: Figure, way: TimedAction, phases: int) -> None:
    state = counted(figure)
    first, _ = phases_free(figure.fight, figure.fighter)
    state.moved_from = state.moved_from if state.moving and state.moved_from else first
    state.moved_to = first - phases + 1
    state.moving = way.name
    state.doing = ""
    state.left = 0
    state.ran = state.ran + phases if way.name == "Run" else 0
    state.run_up = state.run_up if way.name == "Run" else 0
    if way.name == "Crawl":
        figure.sheet.part(Stance).posture = "prone"


def count_run_up(figure: Figure, path: Path, owed: int) -> None:
    """Ruling: a run is straight while it keeps to two neighbouring directions, as any line across hexes does."""
    state = counted(figure)
    headings = set(state.headings) if owed else set()
    begun: Amount = -state.run_up if owed else 1  # From a standstill, the first phase is a walk.
    for step, before in zip(path.steps, path.stages, strict=False):
        if any(figure.grid.turns(each, step.heading) > 1 for each in headings):
            headings.clear()
            begun = before.cost
        headings.add(step.heading)
    state.headings = sorted(headings)
    state.run_up = max(0, ceil(path.cost - begun))


def momentum_after(figure: Figure, way: TimedAction, phases: int, owed: int) -> int:
    """The phases of walking that it takes to stop, by the Stopping Forward Motion Table."""
    own = pace(figure.fighter)
    if way.name == "Run" and (counted(figure).ran >= own.bap or is_charging(figure.scene, figure.sheet)):
        return own.pca + 2
    return {"Run": 1, "Dodge": 1, "Dodge-run": 2}.get(way.name, max(0, owed - phases))


def pull_up(figure: Figure, report: Report) -> None:
    """A Speed save takes off one category. What is left is covered straight ahead, and takes the action."""
    state = counted(figure)
    sheet = figure.sheet
    owed = momentum(figure.scene, sheet)
    state.momentum = 0
    state.run_up = 0
    if Rolls(figure.scene, report).footing(sheet, "SPD", "to pull up"):
        owed = min(owed - 1, 2)
    passage = Passage(figure, report)
    for _ in range(owed if figure.length == 1 else 0):
        ahead = figure.ground.exits(figure.cell).get(figure.facing)
        if ahead is None or not passage.enter(ahead, None, fast=False):
            break
    if owed:
        spend_phases(figure, way_called("walk"), owed)
    report.say(f"{sheet.name} stops at {figure.cell}" + ("." if owed else ", with time to act."))
