"""What each side sees and remembers."""

from collections.abc import Collection

from rules.maps.cells import Cell
from rules.maps.ground import Ground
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
    return any(cell in ground.seen_from(eye) for eye in _eyes(session, side))


def in_view(session: Session, ground: Ground, side: str = PLAYERS) -> set[Cell]:
    """The cells that any of a side can see now."""
    seen: set[Cell] = set()
    for eye in _eyes(session, side):
        session.transaction.breathe()
        seen |= ground.seen_from(eye)
    return seen


def known_cells(session: Session, ground: Ground, side: str = PLAYERS) -> set[Cell] | None:
    """The cells that a side sees or remembers. None without fog, when it knows them all."""
    fog = fog_of(session)
    if fog is None:
        return None
    rows = {row: int(bits, 16) for row, bits in fog.seen.get(side, {}).items() if row < ground.size.rows}
    columns = range(ground.size.columns)
    remembered = {Cell(column, row) for row, bits in rows.items() for column in columns if bits >> column & 1}
    return remembered | in_view(session, ground, side)


def remember(fog: Fog, side: str, cells: Collection[Cell]) -> None:
    rows: dict[int, int] = {}
    for column, row in cells:
        rows[row] = rows.get(row, 0) | 1 << column
    for row, bits in sorted(rows.items()):
        seen = fog.seen.setdefault(side, {})
        seen[row] = format(bits | int(seen.get(row, "0"), 16), "x")


def _eyes(session: Session, side: str) -> set[Cell]:
    """Where a side looks from. The hidden see nothing for it, since that would show where they are."""
    fighters = session.fight.fighters if session.fight else []
    can_act = session.game().sheet.vitals.can_act
    own = [fighter for fighter in fighters if fighter.side == side and not fighter.hidden]
    awake = [fighter for fighter in own if can_act(fighter.sheet)]
    return {cell for fighter in awake if (cell := cell_of(fighter))}
