"""What each side sees and remembers."""

from collections.abc import Iterator

from rules.maps.cells import Cell
from rules.maps.ground import Ground
from rules.maps.regions import Region
from rules.plugin.model.fight import PLAYERS, Fighter
from rules.plugin.model.spots import cell_of
from rules.referee.core.session import Session
from rules.referee.maps.lookup import fog_of
from rules.referee.maps.records import Fog


def is_seen(session: Session, fighter: Fighter, side: str = PLAYERS) -> bool:
    """Whether a side knows where a fighter is: they are not hidden, and under fog they are its own or in its sight."""
    if fighter.hidden:
        return False
    ground = session.ground
    if ground is None or fighter.side == side or fog_of(session) is None:
        return True
    cell = cell_of(fighter)
    return any(cell in ground.seen_from(eye) and _is_awake(session, each) for each, eye in _watchers(session, side))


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
    for fighter, eye in _watchers(session, side):
        session.transaction.breathe()
        wider = seen | ground.seen_from(eye)
        if wider != seen and _is_awake(session, fighter):
            seen = wider
    return seen


def _remembered(fog: Fog, side: str) -> Region:
    return Region.of_rows((row, int(columns, 16)) for row, columns in fog.seen.get(side, {}).items())


def _watchers(session: Session, side: str) -> Iterator[tuple[Fighter, Cell]]:
    """Who looks for a side, and from where. The hidden do not, since that would show where they are."""
    for fighter in session.fight.fighters if session.fight else ():
        if fighter.side == side and not fighter.hidden and (cell := cell_of(fighter)):
            yield fighter, cell


def _is_awake(session: Session, fighter: Fighter) -> bool:
    return session.game(sheet=fighter.sheet).sheet.vitals.can_act(fighter.sheet)
