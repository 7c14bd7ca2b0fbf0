"""Moving on the tactical map, square by square for action points, or in a tackle or a dodge."""

from collections.abc import Sequence
from math import inf

from rules.data import NamedRow, load_catalog
from rules.errors import Refusal
from rules.games.fasa import PACKAGE
from rules.games.fasa.checks.levels import AVERAGE
from rules.games.fasa.combat.to_hit import Attack
from rules.games.fasa.combat.turns import carry_out, riposte_key, weary
from rules.games.fasa.health.body import VITALS, action_points, is_immobile
from rules.games.fasa.state import ACTIONS, CostedAction, FightState, points_left
from rules.maps.cells import Cell
from rules.maps.grids import Facing
from rules.maps.ground import Ground
from rules.maps.paths import Amount, Path, Step
from rules.plugin.contract.moves import Allowance, Move, MoveRules
from rules.plugin.contract.offers import Moment
from rules.plugin.model.fight import Fight, Fighter, Slot
from rules.plugin.model.figures import Figure, cells_apart, place_of
from rules.plugin.model.positions import moved
from rules.plugin.model.scene import Scene
from rules.plugin.model.spots import cell_of, facing_of, stand
from rules.report import Report

DIAGONAL = 1.5
TURN = ACTIONS.find("Turn in place")


class Pace(NamedRow):
    action: str
    """The row of the Action Point Cost Table that prices a straight square."""


PACES = load_catalog(PACKAGE, "data/actions.toml", "pace", Pace)


class Moves(MoveRules):
    paces = PACES
    replaces = (
        TURN.name,
        "Swim",
        *(f"{name}{way}" for name in ("Move", "Run", "Evade", "Crawl") for way in ("", " diagonally")),
    )

    def paces_now(self, figure: Figure) -> Sequence[str]:
        return ["move", "run", "evade", "crawl"]

    def allowance(self, figure: Figure, pace: str, facing: Facing | None = None) -> Allowance:
        action = action_for(pace)
        left = points_left(figure.fighter)
        sheet = figure.sheet
        if is_immobile(sheet):
            raise Refusal(f"{sheet.name} must be carried until his mobility is repaired.")
        if left is not None and left < action.cost:
            raise Refusal(f"{sheet.name} has too few action points left to {pace}. Wait for the next round.")
        outlay = figure.fighter.part(FightState).changes_to(action.needs)
        return Allowance(lambda step: _cost(figure, action, step), inf if left is None else left, outlay=outlay)

    def turning(self, figure: Figure, pace: str, path: Path, sides: int) -> Amount | None:
        """Ruling: only a turn in place is paid for. Any facing can be taken in the course of a move."""
        return 0 if path.last else TURN.cost

    def in_words(self, figure: Figure, pace: str, cost: Amount) -> str:
        return f"{float(cost):g} AP"

    def is_open(self, moment: Moment) -> bool:
        riposting = moment.slot and moment.slot.key == riposte_key(moment.fighter)
        return not (riposting or moment.fighter.part(FightState).prepaid)

    def excludes_attack(self, figure: Figure, move: Move) -> bool:
        return action_for(move.pace).all

    def is_due(self, fight: Fight, fighter: Fighter, slot: Slot) -> bool:
        return fighter.id in slot.fighters and slot.key != riposte_key(fighter)

    def take(self, figure: Figure, move: Move, report: Report) -> None:
        action = action_for(move.pace) if move.path.last else TURN
        if not carry_out(figure.scene, figure.fighter, action, len(move.path.steps), float(move.cost), report):
            return
        figure.go(move.path.end, move.facing)
        if action.all:
            report.say("Running takes all the points that are left, and ends the turn.")
        rough = sum(_cost(figure, action, step) for step in move.path.steps if figure.ground.terrain(step.end))
        if points_left(figure.fighter) is not None and rough > action_points(figure.sheet) / 2:
            weary(figure.scene, figure.fighter, AVERAGE, report)


def action_for(pace: str) -> CostedAction:
    return ACTIONS.find(PACES.find(pace).action)


def _cost(figure: Figure, action: CostedAction, step: Step) -> float:
    """Swimming costs double. Ruling: so does crossing low cover, as stairs do."""
    terrain = figure.ground.terrain(step.end)
    slow = figure.ground.is_cover(step.end) or (terrain and terrain.name == "water")
    return action.cost * (DIAGONAL if step.diagonal else 1) * (2 if slow else 1)


def lunge(scene: Scene, attack: Attack) -> Cell | None:
    """On a map, a tackle carries the tackler to the square before its target."""
    if not (placed := _on_the_map(scene, attack)):
        return None
    ground, tackler, target = placed
    here, there = place_of(tackler), place_of(target)
    beside = [cell for cell in ground.between(here, there) if cell in ground.exits(there).values()]
    in_reach = 1 < (cells_apart(ground.grid, tackler, target) or 0) <= attack.weapon.reach
    if not (in_reach and beside and ground.sees(here, there)):
        return None
    moved(scene.fight, tackler)
    stand(tackler, beside[0], ground.grid.facing_towards(beside[0], there))
    return beside[0]


def sidestep(scene: Scene, attack: Attack, report: Report) -> None:
    """A dodger may move a square. Ruling: they do if a free one shelters them better from this attacker."""
    if not (placed := _on_the_map(scene, attack)) or not scene.fight or is_immobile(attack.target):
        return
    ground, attacker, dodger = placed
    here, danger = place_of(dodger), place_of(attacker)
    taken = {cell_of(each) for each in scene.fight.fighters if not each.hidden and VITALS.can_act(each.sheet)}

    def shelter(cell: Cell) -> tuple[bool, bool]:
        if attack.weapon.melee:
            return cell != danger and cell not in ground.exits(danger).values(), False
        return not ground.sees(danger, cell), ground.is_covered(cell, danger)

    best = max((here, *(cell for cell in ground.exits(here).values() if cell not in taken)), key=shelter)
    if best != here and not attacker.hidden:
        moved(scene.fight, dodger)
        stand(dodger, best, facing_of(dodger))
        report.say(f"{attack.target.name} springs aside{attack.target.secret(f' to {best}', '')}.")


def _on_the_map(scene: Scene, attack: Attack) -> tuple[Ground, Fighter, Fighter] | None:
    """The map, the attacker and the target, if both stand on one."""
    attacker, target = scene.fighter(attack.attacker), scene.fighter(attack.target)
    if scene.ground and attacker and target and cell_of(attacker) and cell_of(target):
        return scene.ground, attacker, target
    return None
