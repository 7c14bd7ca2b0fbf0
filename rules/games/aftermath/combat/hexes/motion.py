"""A move as it is made: its phases and momentum, and the free attacks, people and bad ground on the way."""

from dataclasses import dataclass, field
from itertools import pairwise
from math import ceil, floor

from rules.errors import Refusal
from rules.games.aftermath.character.abilities import helpless
from rules.games.aftermath.character.lists import ACTIONS, MODIFIERS, TimedAction
from rules.games.aftermath.checks.rolls import Rolls
from rules.games.aftermath.combat.countdown import pace, phases_free
from rules.games.aftermath.combat.hexes.position import facing_modifiers, restrictions, zone_of
from rules.games.aftermath.combat.movement import is_charging, momentum
from rules.games.aftermath.combat.rules import Combat
from rules.games.aftermath.combat.weapons import SCALE
from rules.games.aftermath.procedures.movement import slip
from rules.games.aftermath.procedures.wrestling import knock_down, slip_past
from rules.games.aftermath.state import FightState, Stance
from rules.maps.cells import Cell
from rules.maps.grids import Facing
from rules.maps.paths import Amount, Path
from rules.plugin.combat.brief import fields_in_a_line
from rules.plugin.contract.combat import AttackRequest
from rules.plugin.model.fight import Fighter
from rules.plugin.model.figures import Figure, cells_apart
from rules.plugin.parsing.modifiers import read_modifiers
from rules.report import Report
from rules.text import bold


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
    state.forget("doing", "left")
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
    state.forget("momentum", "run_up")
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


@dataclass
class Passage:
    """One move. Each foe gets one free attack in it at most."""

    figure: Figure
    report: Report
    struck_by: set[int] = field(default_factory=set)

    def __post_init__(self) -> None:
        self._posture = self.figure.sheet.part(Stance).posture
        self._zones = [(foe, zone_of(self.figure.ground, foe)) for foe in self.figure.foes]
        self._at = self.figure.cell
        self._phase = 0

    @property
    def engaged_with(self) -> list[Fighter]:
        return [foe for foe, zone in self._zones if zone.get(self.figure.cell)]

    @property
    def goes_on(self) -> bool:
        """Whether they are still up, and have not been knocked aside."""
        sheet = self.figure.sheet
        return not helpless(sheet) and sheet.part(Stance).posture == self._posture and self.figure.cell == self._at

    def follow(self, path: Path, way: TimedAction, *, keep_facing: bool) -> bool:
        """Returns whether they reached its end."""
        for before, stage in pairwise(path.stages):
            assert stage.last is not None
            fast = way.running or way.name == "Dodge"
            if not self.enter(stage.end, None if keep_facing else stage.last.heading, fast=fast):
                return False
            phases = ceil(stage.cost) - max(self._phase, floor(before.cost))
            if fast and phases and self.figure.ground.terrain(stage.end):
                self._phase = ceil(stage.cost)
                slip(2 if way.name == "Dodge-run" else 1, self._rolls, self.figure.sheet, phases)
        return self.goes_on

    def enter(self, cell: Cell, facing: Facing | None, *, fast: bool) -> bool:
        """Ruling: leaving an Active Zone draws a free attack, as entering any zone does."""
        self.draw_attacks(self.engaged_with)
        if not self.goes_on:
            return False
        self.figure.go(cell, facing)
        self._at = cell
        self.draw_attacks([foe for foe, zone in self._zones if cell in zone])
        others = self.figure.within({cell}) if self.figure.length == 1 else []
        return all(self.goes_on and self._get_past(other, fast=fast) for other in others) and self.goes_on

    def draw_attacks(self, foes: list[Fighter]) -> None:
        for foe in foes:
            if foe.id not in self.struck_by and not helpless(self.figure.sheet):
                self.struck_by.add(foe.id)
                self.report.say(*_free_attack(self.figure.of(foe), self.figure.fighter))

    @property
    def _rolls(self) -> Rolls:
        """Rolls that write their lines in the move's report, and keep their fields out of it."""
        own = Report("")
        own.lines = self.report.lines
        return Rolls(self.figure.scene, own)

    def _get_past(self, other: Fighter, *, fast: bool) -> bool:
        """A foe opposes it, and so does anyone who is run into. An opposed move ends there."""
        if fast or other.side != self.figure.fighter.side:
            self.report.say(f"{self.figure.sheet.name} runs into {other.sheet.name}.")
            knock_down(is_charging(self.figure.scene, self.figure.sheet), self._rolls, self.figure.sheet, other.sheet)
            return False
        return slip_past(self._rolls, self.figure.sheet, other.sheet)


def _free_attack(foe: Figure, mover: Fighter) -> list[str]:
    """It takes nothing from the action that the foe is busy with."""
    scene = foe.scene
    rules = Combat()
    modifiers = ", ".join([*facing_modifiers(foe, mover, melee=True), *restrictions(foe)])
    request = AttackRequest(
        foe.sheet,
        mover.sheet,
        modifiers=(*read_modifiers(modifiers, MODIFIERS), *scene.effects(foe.sheet)),
        distance=SCALE.of(cells_apart(foe.grid, foe.fighter, mover) or 0),
        remembered=True,
    )
    try:
        rules.to_hit(scene, request)
    except Refusal:
        return []
    state = foe.fighter.part(FightState)
    stance = foe.sheet.part(Stance)
    busy = state.model_dump(include={"attacks", "doing", "left", "moving", "momentum", "run_up"})
    guard = stance.guard
    state.forget(*busy)
    made = rules.attack(scene, request)
    vars(state).update(busy)
    stance.guard = guard
    return [bold(f"Free attack: {made.title}"), *made.lines, fields_in_a_line(made)]
