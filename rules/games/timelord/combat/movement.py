"""Moving between the areas of a plan: their difficulties add up, and are set against Move."""

from collections.abc import Sequence

from rules.data import NamedRow, load_catalog
from rules.errors import Refusal
from rules.games.timelord import PACKAGE
from rules.games.timelord.checks.modifiers import ACTIONS
from rules.games.timelord.combat.areas import stride
from rules.games.timelord.combat.armour import ability_in_armour
from rules.games.timelord.combat.attacks.reading import UNCROWDED
from rules.games.timelord.combat.holds import is_held
from rules.games.timelord.procedures.movement import TERRAIN, cover_ground
from rules.games.timelord.state import RoundState
from rules.maps.cells import Cell
from rules.maps.grids import Facing
from rules.maps.paths import Amount
from rules.plugin.contract.moves import Allowance, Move, MoveRules
from rules.plugin.model.fight import Fight, Fighter, Slot
from rules.plugin.model.figures import Figure
from rules.report import Report

WALK, DASH = "walk", "dash"
MOST_BEATEN = 4
"""The dice differ by 5 at most."""


class Moves(MoveRules):
    paces = load_catalog(PACKAGE, "data/terrain.toml", "pace", NamedRow)
    replaces = ("close in", "fall back", "dash")

    def paces_now(self, figure: Figure) -> Sequence[str]:
        turn = figure.scene.state(figure.sheet, RoundState)
        return [WALK] if turn.action else [WALK, DASH]

    def allowance(self, figure: Figure, pace: str, facing: Facing | None = None) -> Allowance:
        """A typed walk that is too long for one becomes a dash, as far as the dice could take it."""
        scene, sheet = figure.scene, figure.sheet
        turn = scene.state(sheet, RoundState)
        declared = ACTIONS.exact(turn.action)
        if is_held(scene, sheet):
            raise Refusal(f"{sheet.name} is restrained, and must break free before moving.")
        if turn.moved or turn.forfeit or (declared and declared.busy):
            done = turn.forfeit or ("moved" if turn.moved else "another action")
            raise Refusal(f"{sheet.name} has {done} this turn. Move in the next.")
        running = ability_in_armour(sheet, "Running").total
        budget = running if pace == DASH and not turn.attacked else stride(scene, sheet)
        stretch = 0 if turn.attacked else running + MOST_BEATEN - budget
        return Allowance(lambda step: _difficulty(figure, step.end), budget, stretch)

    def in_words(self, figure: Figure, pace: str, cost: Amount) -> str:
        return f"{cost} difficulty"

    def contact(self, figure: Figure) -> int:
        return 0

    def excludes_attack(self, figure: Figure, move: Move) -> bool:
        return move.cost > stride(figure.scene, figure.sheet)

    def is_due(self, fight: Fight, fighter: Fighter, slot: Slot) -> bool:
        """Range is taken at the end of the turn, so everyone moves before anyone shoots."""
        return True

    def take(self, figure: Figure, move: Move, report: Report) -> None:
        cells = [figure.cell, *(step.end for step in move.path.steps)]
        route = [_difficulty(figure, cell) for cell in cells[1:]]
        if not route:
            return
        if self.excludes_attack(figure, move):
            report.show("Pace", DASH)
            figure.go(cells[cover_ground(figure.scene, figure.sheet, route, report)])
        else:
            report.show("Pace", WALK)
            figure.scene.state(figure.sheet, RoundState).moved = True
            figure.go(move.path.end)
        if len(figure.within({figure.cell})) >= UNCROWDED:
            report.say(f"{figure.cell} is crowded: only short and natural weapons serve there.")


def _difficulty(figure: Figure, cell: Cell) -> int:
    """Ruling: low cover is obstructed ground."""
    if terrain := figure.ground.terrain(cell):
        return TERRAIN.find(terrain.name).difficulty
    return TERRAIN.find("obstructed" if figure.ground.is_cover(cell) else "easy").difficulty
