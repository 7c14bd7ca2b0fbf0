"""What each side sees and remembers."""

from rules.maps.cells import Cell
from rules.maps.ground import Ground
from rules.maps.regions import Region
from rules.plugin.model.fight import PLAYERS
from rules.plugin.model.sightings import watchers
from rules.referee.core.session import Session
from rules.referee.maps.lookup import fog_of
from rules.referee.maps.records import Fog


def in_view(session: Session, ground: Ground, side: str = PLAYERS) -> Region:
    """The cells that any of a side can see now."""
    return _widened(session, ground, side, Region())


def known_cells(session: Session, ground: Ground, side: str = PLAYERS) -> set[Cell] | None:
    """The cells that a side sees or remembers. None without fog, when it knows them all."""
    fog = fog_of(session)
    return None if fog is None else set(_widened(session, ground, side, _remembered(fog, side)).cells)


def remember(session: Session, ground: Ground, fog: Fog, side: str) -> None:
    before = _remembered(fog, side)
    known = _widened(session, ground, side, before)
    if known != before:
        fog.seen[side] = {row: format(columns, "x") for row, columns in known.rows()}


def _widened(session: Session, ground: Ground, side: str, seen: Region) -> Region:
    """With all that the side can see. Who is awake is slow to ask, so it is asked only of those who would add to it."""
    for fighter, eye in watchers(session, side):
        session.transaction.breathe()
        wider = seen | ground.seen_from(eye)
        if wider != seen and session.is_awake(fighter.sheet):
            seen = wider
    return seen


def _remembered(fog: Fog, side: str) -> Region:
    return Region.of_rows((row, int(columns, 16)) for row, columns in fog.seen.get(side, {}).items())
