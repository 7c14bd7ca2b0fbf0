"""Where each of a group goes, when all are given one order."""

from collections.abc import Collection, Sequence
from math import dist

from rules.maps.cells import Cell
from rules.maps.muster import outwards
from rules.plugin.contract.moves import Move
from rules.plugin.model.fight import Fighter
from rules.plugin.model.figures import Figure, place_of
from rules.referee.core.session import Session
from rules.referee.moving.ways import open_ways


def in_formation(session: Session, figure: Figure, lead: Move, paces: Collection[str]) -> Move | None:
    """The same way and as far as the leader goes, or as near to that as a tap can take them."""
    ways = next(open_ways(session, figure, paces), None)
    if ways is None:
        return None
    centre = figure.grid.centre
    here, start, end = map(centre, (figure.cell, lead.path.stages[0].end, lead.path.end))
    aim = here[0] + end[0] - start[0], here[1] + end[1] - start[1]
    free = (path for cell, path in ways.by_tap().items() if not ways.is_shared(cell))
    path = min(free, key=lambda each: round(dist(centre(each.end), aim), 3))
    return ways.move(path) if path.last else None


def place_round(session: Session, figure: Figure, goal: Cell, group: Sequence[Fighter]) -> Cell:
    """The first goes to the cell itself, and the rest to the free ones nearest it. An area holds them all."""
    ground = figure.ground
    if len(group) == 1 or not ground.is_open(goal) or session.game().maps.scale_of(ground).room is None:
        return goal
    ids = [each.id for each in sorted(group, key=lambda each: each.hidden)]
    taken = {place_of(each) for each in figure.others if each.id not in ids}
    free = (cell for cell in outwards(ground, [goal]) if cell not in taken)
    return dict(zip(ids, free, strict=False)).get(figure.fighter.id, goal)
