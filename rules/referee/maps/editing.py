"""`/map draw` and `/map door`."""

import re

from rules.errors import Refusal
from rules.maps.cells import Cell, read_blocks, read_cells
from rules.maps.doors import DoorId, cells_by, door_at, is_ajar, swing
from rules.maps.layout import OPEN, WALL, Layout, Terrain
from rules.maps.lettering import writable
from rules.maps.marks import FLOOR, Feature, drawable, mark_of, put_label
from rules.names import Catalog
from rules.plugin.model.sightings import is_seen
from rules.plugin.model.spots import cell_of
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.encounters.lookup import is_out, run_by
from rules.referee.maps.lookup import fog_of, map_of, need_ground, need_map
from rules.referee.maps.making import changed
from rules.referee.maps.settling import settle
from rules.referee.maps.showing import add_map
from rules.report import Report
from rules.text import code, listing, plural, quote, shorten

ROOM = Feature(name="room", aliases=("box", "outline"), mark=WALL)
LABEL = Feature(name="label", aliases=("name", "text"), mark=OPEN)

_LABELLED = re.compile(r"""(?:label|name|text)\b[:\s]+["“']?(.+?)["”']?|["“](.+)["”]""", re.IGNORECASE)
_MOST_DOORS = 20


def things_to_draw(session: Session) -> Catalog[Feature | Terrain]:
    return drawable(session.game().maps.terrains, ROOM, LABEL)


def draw(session: Session, what: str, at: str, text: str | None = None) -> Reply:
    layout = need_map(session, "draw on the map").layout
    blocks = read_blocks(at, layout.size)
    if labelled := _LABELLED.fullmatch(what):
        what, text = LABEL.name, labelled[1] or labelled[2]
    things = things_to_draw(session)
    names = listing((each.name for each in things), "or")
    thing = things.find(what, f"Choose {names}. To name a place, use {code('what:label')} with {code('text:')}.")
    if thing is LABEL and not text:
        raise Refusal(f"Say what the label reads, with {code('text:')}.")
    cells = {cell for block in blocks for cell in (_rim(block) if thing is ROOM else block)}
    if thing is not LABEL:
        layout.paint(cells, mark_of(layout, thing))
    if thing is FLOOR:
        erased = set(map(str, cells))
        layout.labels = {name: label for name, label in layout.labels.items() if name not in erased}
    if text:
        for block in blocks:
            put_label(layout, _middle(block), text)
    done = quote(text or "") if thing is LABEL else plural(len(cells), "cell")
    report = Report(f"Drawn: {thing.name}", [f"{done} at {shorten(at.upper(), 100)}."])
    if thing is FLOOR and (layout.walls or layout.doors):
        report.say(_rub_out_lines(layout, cells))
    if text and writable(text) != text:
        report.say(f"No font here has all of that label. {code('/map show')} lists it in full.")
    return changed(session, report)


def _rub_out_lines(layout: Layout, cells: set[Cell]) -> str:
    from rules.maps.erasing import rub_out  # shapely loads only once it is needed

    if rub_out(layout, cells):
        return "The file's walls and doors within them are gone."
    return "To rub out a wall or a door that came from the file, name the cells on both sides of it."


def use_door(session: Session, at: str, ajar: bool | None = None) -> Reply:
    """Open or close. A player may, for a door beside a character of theirs."""
    ground = need_ground(session)
    cells = read_cells(at, ground.size)
    found = {cell: door_at(ground.layout, cell) for cell in cells[:_MOST_DOORS]}
    doors = {door: cell for cell, door in found.items() if door is not None}
    if not session.gm:
        _need_hands(session, ground.layout, list(doors), cells[0])
    if not doors:
        raise Refusal(f"There is no door at {cells[0]}. Make one with {code('/map draw what:door')}.")
    battle_map = map_of(session)
    assert battle_map is not None
    lines = []
    for door, cell in doors.items():
        opening = not is_ajar(ground.layout, door) if ajar is None else ajar
        if not opening:
            _need_clear(session, door)
        swing(battle_map.layout, door, ajar=opening)
        lines.append(f"The door at {cell} is {'open' if opening else 'closed'}.")
    report = Report("Door", lines)
    if session.gm and fog_of(session):
        return changed(session, report)
    if session.fight:
        settle(session)
    return add_map(session, Reply(report))


def _need_hands(session: Session, layout: Layout, doors: list[DoorId], asked: Cell) -> None:
    """One refusal serves for a far door and for none, so that it tells nothing of what the fog hides."""
    theirs = run_by(session, session.fight.fighters if session.fight else ())
    hands = {cell_of(fighter) for fighter in theirs if not is_out(session, fighter)}
    if not doors or any(hands.isdisjoint(cells_by(layout, door)) for door in doors):
        raise Refusal(f"No character of yours is beside a door at {asked}. Move next to one, or ask the gamemaster.")


def _need_clear(session: Session, door: DoorId) -> None:
    for fighter in session.fight.fighters if session.fight else ():
        if cell_of(fighter) == door and is_seen(session, fighter):
            raise Refusal(f"{fighter.sheet.name} is in the doorway. It can close once they have moved.")


def _rim(block: list[Cell]) -> list[Cell]:
    first, last = block[0], block[-1]
    return [cell for cell in block if cell.column in (first.column, last.column) or cell.row in (first.row, last.row)]


def _middle(block: list[Cell]) -> Cell:
    first, last = block[0], block[-1]
    return Cell((first.column + last.column) // 2, (first.row + last.row) // 2)
