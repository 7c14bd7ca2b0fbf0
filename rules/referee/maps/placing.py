"""`/encounter place` on a map: standing fighters where they are told to, at no cost."""

from collections import Counter
from collections.abc import Iterator

from rules.errors import Refusal
from rules.maps.cells import Cell, read_cells
from rules.maps.grids import COMPASS
from rules.maps.ground import Ground
from rules.maps.muster import outwards
from rules.plugin.model.fight import Fighter
from rules.plugin.model.positions import moved
from rules.plugin.model.sightings import is_seen
from rules.plugin.model.spots import cell_of, facing_of, stand
from rules.referee.core.session import Session
from rules.referee.encounters.records import Encounter
from rules.referee.maps.fog import known_cells
from rules.referee.maps.lookup import need_ground
from rules.report import Report


def place_on_map(
    session: Session, fight: Encounter, placed: list[Fighter], at: str | None, facing: str | None, report: Report
) -> None:
    """Several fill the cells given, and then those nearest."""
    ground = need_ground(session)
    way = ground.grid.read_facing(facing) if facing else None
    if at:
        cells = _open_cells(session, ground, at)
        others = [each for each in fight.fighters if each not in placed and is_seen(session, each)]
        places = _places(ground, cells, len(placed), Counter(map(cell_of, others)))
        for fighter, cell in zip(sorted(placed, key=lambda each: each.hidden), places, strict=False):
            stand(fighter, cell)
            moved(fight, fighter)
    for fighter in placed:
        stand(fighter, cell_of(fighter), way)
        faces = f", facing {COMPASS[facing_of(fighter)]}" if way or session.game().maps.faces else ""
        report.say(f"{fighter.sheet.name} is at {cell_of(fighter)}{faces}.")
    if at and session.gm:
        _note_crowds(session, fight, ground, placed, report)


def _open_cells(session: Session, ground: Ground, at: str) -> list[Cell]:
    """A player is held to what their side knows, so that neither a leap nor a refusal looks behind the fog."""
    cells = read_cells(at, ground.size)
    known = None if session.gm else known_cells(session, ground)
    if known is not None and not ground.with_walls(known).issuperset(cells):
        raise Refusal("Your side has not seen that part of the map. Walk there, or ask the gamemaster.")
    if free := list(filter(ground.is_open, cells)):
        return free
    raise Refusal(f"{cells[0]} is a wall or a closed door. Choose a cell that one can stand in.")


def _places(ground: Ground, cells: list[Cell], count: int, taken: Counter[Cell | None]) -> Iterator[Cell]:
    """Where there are too few, the rest go to free cells nearby, and failing that they share."""
    yield from cells if count >= len(cells) else sorted(cells, key=lambda cell: taken[cell])
    yield from (cell for cell in outwards(ground, cells) if cell not in cells and not taken[cell])
    while True:
        yield from cells


def _note_crowds(session: Session, fight: Encounter, ground: Ground, placed: list[Fighter], report: Report) -> None:
    room = session.game().maps.scale_of(ground).room
    crowds = Counter(cell_of(each) for each in fight.fighters if is_seen(session, each))
    for cell in dict.fromkeys(map(cell_of, placed)):
        if room and crowds[cell] > room:
            report.say(f"By the book a {ground.grid.noun} holds {room}, and {cell} has {crowds[cell]}.")
