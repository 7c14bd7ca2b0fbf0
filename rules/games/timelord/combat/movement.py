"""Covering ground, with a plan or without: the areas' difficulties add up, and are set against Move."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Annotated, Literal

from rules.data import NamedRow, load_catalog, read_toml
from rules.errors import Refusal
from rules.games.timelord import PACKAGE
from rules.games.timelord.character.abilities import with_special
from rules.games.timelord.checks.difference import Sum, whole_number
from rules.games.timelord.checks.rules import modified
from rules.games.timelord.combat.areas import stride
from rules.games.timelord.combat.armour import ON_FOOT, ability_in_armour
from rules.games.timelord.combat.attacks.reading import UNCROWDED
from rules.games.timelord.combat.holds import is_held
from rules.games.timelord.health.body import VITALS
from rules.games.timelord.state import RoundState
from rules.maps.cells import Cell
from rules.maps.grids import Facing
from rules.maps.paths import Amount
from rules.plugin.contract.checks import resolve
from rules.plugin.contract.moves import Allowance, Move, MoveRules
from rules.plugin.contract.procedures import Actor, Modifiers, Option, procedure
from rules.plugin.model.fight import Fight, Fighter, Slot
from rules.plugin.model.figures import Figure
from rules.plugin.model.positions import moved
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.model.spots import cell_of
from rules.report import Report
from rules.text import code, list_items, plural

WALK, DASH = "walk", "dash"
MOST_BEATEN = 4
"""The dice differ by 5 at most."""
Way = Literal["Running", "Swimming", "Driving", "Riding", "Piloting", "Sailing"]


class Terrain(NamedRow):
    difficulty: int


TERRAIN = load_catalog(PACKAGE, "data/terrain.toml", "terrain", Terrain)
CARRIERS = read_toml(PACKAGE, "data/terrain.toml")["carrier"]


@procedure("move", "Cover ground in one turn, on foot or by vehicle or mount")
def move(
    scene: Scene,
    areas: Annotated[int, Option("How many areas", low=1, high=30)],
    character: Actor,
    terrain: Annotated[str, Option("One for all, or one per area: easy, easy, scree", suggest=TERRAIN)] = "easy",
    ability: Annotated[Way, Option("Running by default, or Driving with a vehicle")] | None = None,
    vehicle: Annotated[int, Option("The Move of the vehicle or mount; a horse is 4", high=100)] | None = None,
    modifier: Modifiers = (),
) -> Report:
    VITALS.need_able(character)
    route = _route(areas, terrain)
    way = ability or ("Running" if vehicle is None else "Driving")
    report = Report(f"{character.name} moves {plural(areas, 'area')}")
    covered = _cover_ground(scene, character, route, report, way, vehicle, modifier)
    if (fighter := scene.fighter(character)) and cell_of(fighter):
        report.say(f"The token stays where it is, until the gamemaster uses {code('/encounter place at:')}.")
    return report.lead(f"{character.name} covers {plural(covered, 'area')}.")


def _cover_ground(
    scene: Scene, character: Sheet, route: list[int], report: Report, way: Way, vehicle: int | None, modifier: Modifiers
) -> int:
    """Set the route's difficulties against Move. Returns how many of its areas are covered."""
    pace = _pace(character, way, vehicle)
    hurried = sum(route) >= pace.total
    if hurried:
        with_special(pace, character, way)
    ground = Sum("Difficulty").add("terrain", sum(route))
    check = modified("Move", pace, ground, modifier)
    covered = len(route)
    if not resolve(scene, check, report).passed:
        covered = sum(difficulty < pace.total for difficulty in accumulate(route[:-1]))
        report.say(f"{character.name} stumbles, and covers {plural(covered, 'area')}.")
    turn = scene.state(character, RoundState)
    if is_held(scene, character):
        report.say(f"By the book, {character.name} must break free before moving.")
    elif turn.moved or turn.forfeit:
        report.say(f"By the book, {character.name} has {turn.forfeit or 'moved'} this turn, and goes no further.")
    turn.moved = True
    moved(scene.fight, scene.fighter(character), covered)
    if ground.total >= pace.total:
        turn.action = "dash"
        turn.forfeit = "dashed"
        report.say("That takes the turn, with no attack or defence.")
    elif hurried:
        turn.forfeit = f"used {way}"
        report.say(f"Using {way} is this turn's action.")
    else:
        report.say("There is still time for an action.")
    return covered


def _route(areas: int, terrain: str) -> list[int]:
    """Each area's difficulty, in the order that they are entered."""
    pieces = list_items(terrain)
    if len(pieces) not in (1, areas):
        raise Refusal(f"That is {plural(len(pieces), 'terrain')} for {plural(areas, 'area')}. Give one, or one each.")
    route = [
        whole_number(piece, "a difficulty", "2") if piece.isdigit() else TERRAIN.find(piece).difficulty
        for piece in pieces
    ]
    return route if len(route) == areas else route * areas


def _pace(sheet: Sheet, way: str, vehicle: int | None) -> Sum:
    if way in ON_FOOT and vehicle is not None:
        raise Refusal(f"{way} uses the character's own Move. Leave out the vehicle, or choose another ability.")
    if way in ON_FOOT:
        return ability_in_armour(sheet, "Move", "Move")
    if vehicle is None:
        usual = CARRIERS[way]
        return Sum("Move").add(usual["name"], usual["move"])
    return Sum("Move").add("vehicle or mount", vehicle)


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
        if is_held(scene, sheet):
            raise Refusal(f"{sheet.name} is restrained, and must break free before moving.")
        if turn.moved or turn.forfeit or turn.busy:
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
            figure.go(cells[_cover_ground(figure.scene, figure.sheet, route, report, "Running", None, ())])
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
