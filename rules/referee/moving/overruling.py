"""`/move anyway:true`: a move that the book would stop short is finished, and says so."""

from rules.errors import Refusal
from rules.maps.cells import Cell
from rules.maps.grids import COMPASS, Facing
from rules.maps.paths import Path, Step, spread
from rules.plugin.contract.moves import Move
from rules.plugin.model.fight import Fighter
from rules.plugin.model.figures import Figure, place_of
from rules.plugin.model.sightings import is_seen
from rules.referee.core.session import Session
from rules.referee.maps.figures import is_fogged
from rules.referee.maps.fog import known_cells
from rules.referee.moving.routes import part_move, whole_move
from rules.referee.moving.taking import Made, make_move
from rules.referee.moving.ways import open_ways
from rules.report import Report
from rules.text import code, veil_if


class Overstep(Refusal):
    """The walls allow a move, and the book does not."""

    def __init__(self, reason: Refusal, path: Path) -> None:
        super().__init__(f"{reason} To overrule the book, add {code('anyway:true')}.")
        self.path = path


def lawful_move(session: Session, figure: Figure, to: Cell | Fighter, pace: str | None, facing: Facing | None) -> Move:
    """As `whole_move`, but its refusal is an `Overstep` where only the book is in the way."""
    try:
        return whole_move(session, figure, to, pace, facing)
    except Refusal as reason:
        path = _shortest(session, figure, to)
        if path and (path.last or facing not in (None, figure.facing)):
            raise Overstep(reason, path) from None
        raise


def move_anyway(session: Session, figure: Figure, to: Cell | Fighter, pace: str | None, facing: Facing | None) -> Made:
    """What the book allows of it is paid for and rolled for. Unless the dice stop them there, the rest is free."""
    try:
        move = lawful_move(session, figure, to, pace, facing)
    except Overstep as overstep:
        path = overstep.path
    else:
        return make_move(session, figure, move)
    rules, sheet = session.game().maps.moves, figure.sheet
    pace = pace or rules.usual_pace(figure)
    ways = next(open_ways(session, figure, [pace]), None)
    part = part_move(ways, path.end, None, stretched=False) if ways else None
    if part is None:
        report = Report("", [f"By the book {sheet.name} could not make this move now."])
        report.show("Cost", rules.in_words(figure, pace, 0))
    else:
        made = make_move(session, figure, part)
        if figure.cell != part.path.end or not figure.can_act(sheet):
            return made
        report = made.report
        stop = veil_if(sheet.npc, f"stop at {part.path.end}", "stop short")
        report.say(f"By the book {sheet.name} would {stop}.")
    return _finish(session, figure, path, facing or _last_facing(figure, path, to), report)


def _finish(session: Session, figure: Figure, path: Path, facing: Facing, report: Report) -> Made:
    figure.go(path.end, facing)
    report.title = f"{figure.sheet.name} {'moves to' if path.last else 'turns at'} {path.end}"
    if session.game().maps.faces:
        report.show("Facing", COMPASS[facing])
    return Made(figure.fighter, report, is_seen(session, figure.fighter))


def _last_facing(figure: Figure, path: Path, to: Cell | Fighter) -> Facing:
    if not isinstance(to, Cell) and place_of(to) != path.end:
        return figure.grid.facing_towards(path.end, place_of(to))
    return path.last.heading if path.last else figure.facing


def _shortest(session: Session, figure: Figure, to: Cell | Fighter) -> Path | None:
    """Whatever it would cost, through the cells that the fighter's side knows."""
    ground = figure.ground
    known = known_cells(session, ground) if is_fogged(figure.fighter) else None
    if isinstance(to, Cell):
        goals = {to}
    elif session.game().maps.moves.contact(figure):
        beside = set(ground.exits(place_of(to)).values())
        goals = beside - set(map(place_of, figure.others)) or beside
    else:
        goals = {place_of(to)}

    def cost(step: Step) -> int | None:
        return 1 if known is None or step.end in known else None

    for path in spread(ground, figure.cell, cost):
        session.breathe()
        if path.end in goals:
            return path
    return None
