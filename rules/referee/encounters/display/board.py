"""The whole encounter at a glance: `/encounter show`, and what the tracker holds."""

from rules.plugin.model.fight import PLAYERS
from rules.referee.core.actions import Press, action
from rules.referee.core.pages import page_of
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.encounters.controls.actions import BOARD, JOIN_BUTTON, NEXT
from rules.referee.encounters.controls.offered import TurnControls
from rules.referee.encounters.display.render import NOBODY, fighter_line, show_turn
from rules.referee.encounters.lookup import need_fight
from rules.referee.encounters.records import Encounter
from rules.referee.encounters.turns.order import line_up
from rules.referee.encounters.turns.turn_tokens import turn_token
from rules.referee.maps.showing import add_map
from rules.report import Report
from rules.text import for_gm, for_players, shorten

FIELD_ROOM, FIELDS_A_PAGE, LINE_ROOM = 800, 5, 400
UP = "▶ "

# It is always there, so that it never gives away that something is hidden.
_DETAILS = BOARD.button("Details", "gm")


def show(session: Session) -> Reply:
    fight = need_fight(session)
    reply = _board(session, fight, gm=False)
    reply.controls = [*TurnControls(session, fight).public(), _DETAILS, *reply.controls]
    reply.trackers = {session.caller.channel: True}
    return reply


def tracker_view(session: Session, fight: Encounter) -> Reply:
    reply = _board(session, fight, gm=False)
    reply.report.title = "Tracker"
    # It is posted below the message that opens an encounter, and on a phone pushes that one's buttons out of sight.
    begin = [] if fight.round else [NEXT.button("Next", turn_token(session, fight), style="primary")]
    reply.controls = [JOIN_BUTTON, *begin, _DETAILS, *reply.controls]
    return reply


@action(BOARD.name)
def _details(session: Session, press: Press) -> Reply:
    reply = _board(session, need_fight(session, "see the details"), gm=True)
    reply.private = True
    return reply


@action("board-page")
def _page(session: Session, press: Press) -> Reply:
    reply = _board(session, need_fight(session), gm=session.gm, page=press.number())
    reply.private = True
    return reply


def _board(session: Session, fight: Encounter, *, gm: bool, page: int | None = None) -> Reply:
    """By default, the page with whoever is up."""
    view = for_gm if gm else for_players
    lines = [
        (UP if fighter.id in fight.turn.up else "") + shorten(line, LINE_ROOM)
        for fighter in line_up(session, fight)
        if (line := view(fighter_line(session, fight, fighter)))
    ]
    blocks = _blocks(lines)
    if page is None:
        up = (index for index, block in enumerate(blocks) if any(line.startswith(UP) for line in block))
        page = next(up, 0) // FIELDS_A_PAGE
    shown = page_of(blocks, page, FIELDS_A_PAGE)
    report = show_turn(session, fight, Report("Encounter"), private=gm).view(gm=gm)
    for index, block in enumerate(shown.items):
        report.show(f"Order, part {index + 1}" if index else "Order", "\n".join(block) or NOBODY)
    if shown.count > 1:
        report.footer = shown.footer(f"{len(lines)} combatants")
    return add_map(session, Reply(report, controls=shown.buttons(_page)), None if gm else PLAYERS)


def _blocks(lines: list[str]) -> list[list[str]]:
    """Runs of lines that each fit a field."""
    blocks: list[list[str]] = [[]]
    room = FIELD_ROOM
    for line in lines:
        if len(line) > room:
            blocks.append([])
            room = FIELD_ROOM
        blocks[-1].append(line)
        room -= len(line) + 1
    return blocks
