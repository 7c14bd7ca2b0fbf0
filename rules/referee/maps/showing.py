"""`/map show`, and the picture and positions that go on other replies."""

from rules.maps.cells import read_cells
from rules.maps.grids import COMPASS
from rules.maps.ground import Ground
from rules.maps.view import View, Window
from rules.plugin.model.fight import PLAYERS
from rules.referee.core.actions import Press, action
from rules.referee.core.replies import File, Reply
from rules.referee.core.session import Session
from rules.referee.encounters.lookup import run_by
from rules.referee.maps.lookup import fog_of, need_ground
from rules.referee.maps.view import Outlook, Standing, outlook
from rules.report import Report
from rules.text import as_typed, bold, plural, shorten

FIELD_ROOM, NAME_ROOM = 950, 20
PLACES_AT_MOST = 16
_CONDITIONS = {"well": "", "hurt": "hurt", "out": "out of action", "dead": "dead"}


def show(session: Session, at: str | None = None, *, whole: bool = False, players: bool = False) -> Reply:
    """Anyone who may see more than the players' side does, or less, is answered privately."""
    ground = need_ground(session)
    side = PLAYERS if players else _side_of(session)
    window = None
    if whole:
        window = Window.whole(ground.size)
    elif at:
        window = Window.around(read_cells(at, ground.size), ground.size)
    seen = outlook(session, ground, side, window)
    report = Report("The map" if side else "The gamemaster's map", [_position(each) for each in seen.standing])
    if places := _places(seen.view):
        report.show("Places", places)
    report.footer = _caption(session, seen.view)
    reply = Reply(report, private=side != PLAYERS, files=[_file(session, seen)])
    if seen.view.window != Window.whole(ground.size):
        reply.controls.append(_whole.button("Whole map"))
    if side is None:
        reply.controls.append(_share.button("Show the players theirs"))
    return reply


def add_map(session: Session, reply: Reply, side: str | None = PLAYERS, window: Window | None = None) -> Reply:
    """Give a reply the picture, if there is a map, and a key that also serves where files cannot be sent."""
    if ground := session.ground:
        seen = outlook(session, ground, side, window)
        reply.files.append(_file(session, seen))
        if seen.standing:
            reply.report.show("Positions", _key(seen.standing))
        reply.report.footer = "\n".join(filter(None, (reply.report.footer, _caption(session, seen.view))))
    return reply


def described(session: Session, ground: Ground) -> str:
    """Its size and scale."""
    scale = session.game().maps.scale_of(ground)
    return f"{ground.size} {ground.grid.name}" + (f" of {scale.name}" if scale.name[0].isdigit() else "")


@action("map-whole")
def _whole(session: Session, press: Press) -> Reply:
    reply = show(session, whole=True)
    reply.private = True
    return reply


@action("map-share")
def _share(session: Session, press: Press) -> Reply:
    return show(session, players=True)


def _side_of(session: Session) -> str | None:
    """None for a gamemaster from whose players anything is kept."""
    fighters = session.fight.fighters if session.fight else []
    fog = fog_of(session)
    if session.gm:
        return None if fog or any(each.hidden for each in fighters) else PLAYERS
    sides = [each.side for each in run_by(session, fighters)]
    return sides[0] if fog and sides and PLAYERS not in sides else PLAYERS


def _caption(session: Session, view: View) -> str:
    notes = (
        described(session, view.ground),
        f"showing {view.window}" if view.window != Window.whole(view.ground.size) else "",
        "fog is on" if view.lit is not None else "",
        "purple rings the unseen" if any(token.secret for _, token in view.tokens) else "",
        "green is in reach" if view.reach else "",
    )
    return " · ".join(filter(None, notes))


def _places(view: View) -> str:
    """The labels in the picture, in words."""
    ground, (columns, rows) = view.ground, view.window
    known = ground.labelled if view.known is None else ground.labelled & view.known
    shown = sorted(cell for cell in known if cell.column in columns and cell.row in rows)
    return ", ".join(f"{as_typed(ground.label(cell))}: {cell}" for cell in shown[:PLACES_AT_MOST])


def _position(each: Standing) -> str:
    token = each.token
    notes = (token.facing and f"facing {token.facing}", _CONDITIONS[token.condition], "unseen" if token.secret else "")
    return ", ".join(filter(None, (_entry(each), *notes)))


def _entry(each: Standing) -> str:
    return f"{bold(each.token.tag)} {shorten(each.fighter.sheet.name, NAME_ROOM)}: {each.cell}"


def _key(standing: list[Standing]) -> str:
    entries: list[str] = []
    room = FIELD_ROOM
    for entry in map(_entry, standing):
        room -= len(entry) + 6
        if room < 0:
            entries.append(f"and {len(standing) - len(entries)} more in /map show")
            break
        entries.append(entry)
    return "\n".join(entries)


def _file(session: Session, seen: Outlook) -> File:
    view = seen.view
    opening = f"A map of {described(session, view.ground)}, with {plural(len(seen.standing), 'token')}."
    return File(view.file_name, view.paint, " ".join([opening, *map(_spoken, seen.standing)]))


def _spoken(each: Standing) -> str:
    token = each.token
    notes = (
        f"{each.fighter.sheet.name} ({each.fighter.side}) is at {each.cell}",
        f"facing {COMPASS[token.facing]}" if token.facing else "",
        _CONDITIONS[token.condition],
        "to act" if token.up else "",
    )
    return ", ".join(filter(None, notes)) + "."
