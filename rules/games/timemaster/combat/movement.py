"""Moving on the hex map: feet in a round at the scales of personal combat, and moves at those of a battle."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from math import inf

from rules.errors import Refusal
from rules.games.timemaster import state
from rules.games.timemaster.combat.actions import pace_objection
from rules.games.timemaster.combat.attacks.hits import floor
from rules.games.timemaster.combat.counters import HARD_VEHICLE, TROOPS, VEHICLE, counter, flies
from rules.games.timemaster.combat.ranges import PACES, WALK, Gait
from rules.games.timemaster.combat.steps import INITIATIVE, can_act
from rules.games.timemaster.combat.weapons import ARMS_REACH, choose
from rules.games.timemaster.health.harm import ability_passes
from rules.games.timemaster.procedures.movement import HINDRANCES, TERRAIN
from rules.games.timemaster.state import RoundState, SequenceOfPlay
from rules.maps.grids import Facing
from rules.maps.paths import Amount, Path, Step
from rules.plugin.contract.moves import Allowance, Move, MoveRules
from rules.plugin.contract.offers import Moment
from rules.plugin.model.fight import Fight, Fighter, Slot
from rules.plugin.model.figures import Figure, cells_apart, place_of
from rules.report import Report
from rules.text import plural

BATTLE_HEX = 30
"""In feet: the smallest hex of a battle map."""
USUAL_SPEED = 4
"""Ruling: the moves of a vehicle that is given no Speed."""
_COLUMNS = {TROOPS: "infantry", VEHICLE: "truck", HARD_VEHICLE: "other"}


class Moves(MoveRules):
    paces = PACES

    def paces_now(self, figure: Figure) -> Sequence[str]:
        """Once the declaring is over, they keep to the pace that they declared. A charge may need to hurry."""
        turn = figure.scene.state(figure.sheet, RoundState)
        gaits = [gait for gait in PACES if gait.tapped and gait.mounted == state.is_mounted(figure.sheet)]
        if _rating(figure):
            return [gaits[0].name]
        allowed = (turn.pace, "run") if turn.form == "melee" else (turn.pace,)
        declared = [gait for gait in gaits if gait.counts_as in allowed and turn.pace]
        return [gait.name for gait in (declared if declared and state.sequence_of(figure.scene).doing else gaits)]

    def allowance(self, figure: Figure, pace: str, facing: Facing | None = None) -> Allowance:
        gait = PACES.find(pace)
        if gait.mounted != state.is_mounted(figure.sheet):
            paces = ", ".join(each.name for each in PACES if each.mounted != gait.mounted)
            seat = "on foot" if gait.mounted else "mounted"
            raise Refusal(f"{figure.sheet.name} is {seat}. Choose a pace from {paces}.")
        spent = figure.scene.state(figure.sheet, RoundState).covered
        if figure.length >= BATTLE_HEX:
            return _in_battle(figure, gait, spent)
        foes = {place_of(foe) for foe in figure.foes} if figure.length == ARMS_REACH else set()
        furniture = {cell for cell in figure.ground.open_cells if figure.ground.is_cover(cell)}
        budget = max(0, (_rating(figure) * BATTLE_HEX or gait.feet) - spent + _hindered(figure, gait))
        cost = partial(_feet, figure, gait)
        return Allowance(cost, budget, stops=foes, risky=foes | furniture, objection=_objection(figure, gait))

    def turning(self, figure: Figure, pace: str, path: Path, sides: int) -> Amount | None:
        return sides * TERRAIN.find("turn").costs[_column(figure)] if figure.length >= BATTLE_HEX else 0

    def in_words(self, figure: Figure, pace: str, cost: Amount) -> str:
        return plural(int(cost), "move") if figure.length >= BATTLE_HEX else f"{round(float(cost), 1):g} ft"

    def contact(self, figure: Figure) -> int:
        return int(figure.length <= ARMS_REACH)

    def is_open(self, moment: Moment) -> bool:
        sequence = moment.fight.part(SequenceOfPlay)
        if moment.slot is None or (moment.slot.rank[0] < INITIATIVE and not sequence.tactical):
            return True
        doing = sequence.doing_in(moment.slot.rank[0])
        return doing == "move" or (sequence.tactical and doing is None)

    def excludes_attack(self, figure: Figure, move: Move) -> bool:
        return move.pace == "sprint" or _flees(figure, move)

    def plan(self, figure: Figure, move: Move) -> None:
        turn = figure.scene.state(figure.sheet, RoundState)
        turn.pace = PACES.find(move.pace).counts_as
        turn.fleeing = turn.fleeing or _flees(figure, move)
        if self.excludes_attack(figure, move):
            turn.form = "other"
        elif turn.form in ("talent", "rest"):
            turn.form = ""

    def is_due(self, fight: Fight, fighter: Fighter, slot: Slot) -> bool:
        return fighter.id in slot.fighters and fight.part(SequenceOfPlay).doing_in(slot.rank[0]) == "move"

    def take(self, figure: Figure, move: Move, report: Report) -> None:
        scene, sheet = figure.scene, figure.sheet
        turn = scene.state(sheet, RoundState)
        turn.covered += float(move.cost)
        if not move.path.last:
            turn.turned = turn.turned or figure.grid.turns(figure.facing, move.facing) > 1
        elif not turn.pace or PACES.find(move.pace).feet > PACES.find(turn.pace).feet or _flees(figure, move):
            if _flees(figure, move):
                report.say(f"{sheet.name} leaves the melee, and makes no attack this round.")
            self.plan(figure, move)
        for step in move.path.steps:
            figure.go(step.end, step.heading)
            turn.gone = (turn.gone or 0) + figure.length
            climbs = figure.length < BATTLE_HEX and figure.ground.is_cover(step.end)
            if climbs and ability_passes(scene, sheet, "AGL", report, ("gets over", "falls")) is False:
                floor(scene, sheet)
                return
        figure.go(move.path.end, move.facing)


def _objection(figure: Figure, gait: Gait) -> str:
    """What the book has against moving at this pace now."""
    sheet = figure.sheet
    turn = figure.scene.state(sheet, RoundState)
    if not can_act(figure.fighter) or state.holder_of(figure.fight, figure.fighter):
        return f"By the book {sheet.name} is {turn.stopped or 'held fast'}, and cannot move this round."
    return pace_objection(figure.scene, sheet, gait.counts_as)


def _hindered(figure: Figure, gait: Gait) -> int:
    """The feet that this round's shots, and standing up, take off."""
    turn = figure.scene.state(figure.sheet, RoundState)
    shots = turn.attacks * HINDRANCES.find("shots").value if turn.form == "missile" else 0
    rising = HINDRANCES.find("standing up").value if state.rounds_since_floored(figure.scene, figure.sheet) == 1 else 0
    return (shots + rising) * gait.times_a_walk


def _feet(figure: Figure, gait: Gait, step: Step) -> Amount:
    """Ruling: terrain's loss is spread over its hexes, so that a whole round in it goes as far as the book says."""
    if figure.ground.is_cover(step.end):
        return figure.length - HINDRANCES.find("furniture").value * gait.times_a_walk
    terrain = figure.ground.terrain(step.end)
    hindrance = HINDRANCES.exact(terrain.name) if terrain else None
    return Fraction(figure.length * WALK, WALK + hindrance.value) if hindrance else figure.length


def _column(figure: Figure) -> str:
    """Of the Terrain and Movement Table."""
    return "cavalry" if state.is_mounted(figure.sheet) else _COLUMNS.get(counter(figure.sheet), "infantry")


def _in_battle(figure: Figure, gait: Gait, spent: float) -> Allowance:
    column = _column(figure)
    turning = TERRAIN.find("turn").costs[column]

    def cost(step: Step) -> int | None:
        terrain = None if flies(figure.sheet) else figure.ground.terrain(step.end)
        if (moves := TERRAIN.find(terrain.name if terrain else "clear").costs.get(column)) is None:
            return None
        sides = figure.grid.turns(step.facing, step.heading) if step.facing else 0
        return (moves or TERRAIN.find("clear").costs[column]) + sides * turning

    moves = _rating(figure) or max(1, round(gait.feet / BATTLE_HEX + 0.01))
    budget = inf if flies(figure.sheet) else max(0, moves - spent)
    return Allowance(cost, budget, steers=bool(turning), objection=_objection(figure, gait))


def _rating(figure: Figure) -> int:
    """A ground counter's moves in a round or a tactical turn, or 0 for anyone who goes by their pace."""
    sheet = figure.sheet
    if not counter(sheet) or flies(sheet):
        return 0
    speed = sheet.number("Speed", 0 if counter(sheet) == TROOPS else USUAL_SPEED)
    return sheet.number("Tactical Speed", speed) if figure.length > BATTLE_HEX else speed


def _flees(figure: Figure, move: Move) -> bool:
    """Whether it takes them out of reach of every foe who stands ready to fight them hand to hand."""
    reach = ARMS_REACH // figure.length
    near = [foe for foe in figure.foes if (cells_apart(figure.grid, figure.fighter, foe) or 0) <= reach]
    fighting = [foe for foe in near if choose(foe.sheet).melee]
    return bool(fighting) and all(figure.grid.distance(move.path.end, place_of(foe)) > reach for foe in fighting)
