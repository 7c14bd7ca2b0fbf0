"""Moving in Detailed Action Time: a metre a phase, with turning and momentum."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from rules.data import NamedRow, load_catalog
from rules.errors import Refusal
from rules.games.aftermath import PACKAGE
from rules.games.aftermath.character.abilities import cda
from rules.games.aftermath.character.lists import ACTIONS, TimedAction
from rules.games.aftermath.checks.rolls import Rolls
from rules.games.aftermath.combat.countdown import kind_of, pace, phases_free
from rules.games.aftermath.combat.defence import GAITS
from rules.games.aftermath.combat.hexes import motion
from rules.games.aftermath.combat.hexes.motion import Passage, counted, way_called
from rules.games.aftermath.combat.hexes.position import zone_of
from rules.games.aftermath.combat.movement import is_charging, metres_a_phase, momentum, objection_to_moving
from rules.games.aftermath.health.falls import tumble
from rules.games.aftermath.health.locations import hindrance_to_moving
from rules.games.aftermath.state import FightState, Stance
from rules.maps.grids import Facing
from rules.maps.paths import Amount, Path, Step
from rules.names import Catalog
from rules.plugin.contract.moves import Allowance, Move, MoveRules
from rules.plugin.contract.offers import Moment
from rules.plugin.model.fight import Fight, Fighter, Slot
from rules.plugin.model.figures import Figure, place_of
from rules.report import Report
from rules.text import plural

_WAYS = [action for action in ACTIONS if action.pace and action.name != "Close in"]
COMBAT_MOVE, SIDESTEP = "combat move", "sidestep"
_WALK_IN = "walk and step"
"""The pace of a typed blow from afar: a walk whose last metre is taken as a combat move."""
_OTHER_PACES = load_catalog(PACKAGE, "data/actions.toml", "pace", NamedRow)
_HALF_SPEED = ("water", "stairs")


class Moves(MoveRules):
    paces = Catalog("pace", [*(NamedRow(name=way.name.lower(), about=way.about) for way in _WAYS), *_OTHER_PACES])
    replaces = tuple(action.name for action in ACTIONS if action.pace)
    in_stages = True

    def paces_now(self, figure: Figure) -> Sequence[str]:
        return [COMBAT_MOVE, "walk", "run", "dodge"] if self.usual_pace(figure) == "walk" else ["crawl"]

    def usual_pace(self, figure: Figure) -> str:
        upright = figure.sheet.part(Stance).posture == "standing" and not hindrance_to_moving(figure.sheet)
        return "walk" if upright else "crawl"

    def paces_to_strike(self, figure: Figure) -> Sequence[str]:
        return [COMBAT_MOVE, _WALK_IN]

    def allowance(self, figure: Figure, pace: str, facing: Facing | None = None) -> Allowance:
        sheet = figure.sheet
        state = counted(figure)
        way = way_called(pace)
        if pace == COMBAT_MOVE:
            return _combat_move(figure)
        first, in_this_action = phases_free(figure.fight, figure.fighter)
        if first < 1:
            raise Refusal(f"{sheet.name} has no phases left, and moves no further in this turn but by a combat move.")
        halted = f"By the book, {sheet.name} has entered a foe's Active Zone, and moves no further in this turn."
        zones = [zone_of(figure.ground, foe) for foe in figure.foes]
        threatened = {cell for zone in zones for cell in zone}
        if way.running or way.name == "Dodge":  # It takes a hex to stop.
            threatened |= {beside for cell in threatened for beside in figure.grid.neighbours(cell)}
        crowded = set(map(place_of, figure.others)) if figure.length == 1 else set()
        budget = in_this_action if figure.length == 1 and pace != _WALK_IN else first
        backs = pace == SIDESTEP or (facing == figure.facing and not way.running)
        return Allowance(
            _Pricing(figure, way, backs=backs),
            budget,
            stretch=first - budget,
            stops=set() if _rides_on(figure) else {cell for zone in zones for cell, active in zone.items() if active},
            risky=crowded if pace == _WALK_IN else threatened | crowded,
            steers=True,
            keeps_facing=backs,
            objection=objection_to_moving(sheet, way) or (halted if state.halted else ""),
        )

    def turning(self, figure: Figure, pace: str, path: Path, sides: int) -> Amount | None:
        if pace == COMBAT_MOVE:
            return 0 if sides == 1 else None
        still_going = way_called(pace).running if path.last else momentum(figure.scene, figure.sheet)
        return None if still_going else ceil(path.cost) - path.cost + 1

    def in_words(self, figure: Figure, pace: str, cost: Amount) -> str:
        return "0 phases (part of an action)" if pace == COMBAT_MOVE else plural(ceil(cost), "phase")

    def contact(self, figure: Figure) -> int:
        return int(figure.length == 1)

    def room(self, figure: Figure, usual: int | None) -> int | None:
        """Two can share a hex, though nobody is set down in another's."""
        return usual and 2

    def is_open(self, moment: Moment) -> bool:
        state = moment.fighter.part(FightState)
        if moment.slot is None:
            return True
        may_walk = not state.halted and phases_free(moment.fight, moment.fighter)[1] > 0
        return kind_of(moment.slot) != "end" and (may_walk or not (state.stepped or state.moving))

    def is_due(self, fight: Fight, fighter: Fighter, slot: Slot) -> bool:
        return fighter.id in slot.fighters and kind_of(slot) != "end"

    def stand_still(self, figure: Figure, report: Report) -> None:
        if momentum(figure.scene, figure.sheet):
            motion.pull_up(figure, report)

    def take(self, figure: Figure, move: Move, report: Report) -> None:
        state = counted(figure)
        way = way_called(move.pace)
        if move.pace == COMBAT_MOVE:
            state.stepped = True
            figure.go(move.path.end, move.facing)
            return
        backs = move.pace == SIDESTEP or (move.facing == figure.facing and not way.running)
        owed = momentum(figure.scene, figure.sheet)
        motion.spend_phases(figure, way, ceil(move.cost))
        if way.name == "Run":
            motion.count_run_up(figure, move.path, owed)
        passage = Passage(figure, report)
        rolls = Rolls(figure.scene, report)
        if not move.path.last and passage.engaged_with and not rolls.save(figure.sheet, "DFT", "to turn while engaged"):
            passage.draw_attacks(passage.engaged_with)
        walked = move.path.before if move.pace == _WALK_IN and move.path.before else move.path
        arrived = passage.follow(walked, way, keep_facing=backs)
        if arrived:
            figure.go(move.path.end, move.facing)
        if arrived and backs:
            _keep_balance(figure, move, rolls)
        if move.path.last and passage.engaged_with and not _rides_on(figure):
            state.halted = True
            report.say(f"{figure.sheet.name} is engaged, and moves no further in this turn.")
        goes_on = arrived and not state.halted
        state.momentum = motion.momentum_after(figure, way, ceil(move.cost), owed) if goes_on else 0
        state.run_up = state.run_up if arrived else 0
        if is_charging(figure.scene, figure.sheet):
            report.say(f"{figure.sheet.name} is charging: the next blow has half as much Mass again behind it.")
        elif state.momentum:
            report.say(f"{figure.sheet.name} is still in motion, and must walk on or pull up before an action.")


class _Pricing:
    """The phases that a step takes."""

    def __init__(self, figure: Figure, way: TimedAction, *, backs: bool) -> None:
        sheet, gait = figure.sheet, figure.sheet.part(Stance).gait
        speed = GAITS[gait] if gait else metres_a_phase(sheet, way)
        self._figure = figure
        self._start = figure.cell
        self._running = way.running
        self._backs = backs
        self._owed = momentum(figure.scene, sheet)
        self._phases = figure.length / Fraction(speed)

    def __call__(self, step: Step) -> Amount | None:
        grid = self._figure.grid
        ground = self._figure.ground
        first = step.start == self._start
        sides = grid.turns(step.facing or step.heading, step.heading)
        in_motion = self._owed if first else self._running
        if in_motion and sides > (0 if first and self._owed > 2 else 1):
            return None
        terrain = ground.terrain(step.end)
        slow = ground.is_cover(step.end) or (terrain and terrain.name in _HALF_SPEED)
        starting = Fraction(1, 2) if first and self._running and not self._owed else 0
        return self._phases * (2 if slow else 1) + starting + (sides > 1 and not self._backs)


def _rides_on(figure: Figure) -> bool:
    """No Active Zone halts a mount that is faster than a walk."""
    return figure.sheet.part(Stance).gait not in ("", "walk")


def _combat_move(figure: Figure) -> Allowance:
    """A metre in any direction in the course of an action, which draws no free attack."""
    state = counted(figure)
    own = pace(figure.fighter)
    no_time = own.mna and not state.attacks and own.resolves(phases_free(figure.fight, figure.fighter)[0]) < 1
    objection = objection_to_moving(figure.sheet, way_called("Walk"))
    if state.stepped or state.moving or no_time or momentum(figure.scene, figure.sheet):
        objection = f"By the book, {figure.sheet.name} has no combat move now: it is one metre in an action."
    if figure.length > 1:
        raise Refusal("A combat move is one metre, and these hexes are ten. Choose another pace.")
    taken = set(map(place_of, figure.others))
    return Allowance(lambda step: None if step.end in taken else 1, 1, keeps_facing=True, objection=objection)


def _keep_balance(figure: Figure, move: Move, rolls: Rolls) -> None:
    """A save each time that this turn's steps sideways and backwards come to more than the CDA."""
    state = counted(figure)
    sheet = figure.sheet
    state.backed += sum(figure.grid.turns(move.facing, step.heading) > 1 for step in move.path.steps)
    saves, state.backed = divmod(state.backed, (cda(sheet) if sheet.stats.keys() >= {"DFT", "SPD"} else 0) + 1)
    if not all(rolls.footing(sheet, "DFT") for _ in range(saves)):
        tumble(rolls, sheet)
