"""Changing and deleting a server's own tables."""

from rules.referee.core.actions import Press, action, confirm
from rules.referee.core.ledger import SERVER
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.core.store import Address
from rules.referee.tables.library import Library
from rules.referee.tables.records import OwnTable, TableRows
from rules.referee.tables.rights import need_keeper, need_to_keep
from rules.referee.tables.shelving import Choices
from rules.report import Report
from rules.text import code, plural


def change(session: Session, name: str, choices: Choices) -> Reply:
    own = Library(session).find_own(name)
    choices.apply(own)
    return Reply(Report(own.name, settings(own) or ["Anyone may roll it, and rows can repeat."]), private=True)


def reset(session: Session, name: str) -> Reply:
    own = Library(session).find_own(name)
    count = len(own.drawn)
    own.drawn = []
    return Reply(Report(own.name, [f"Put back {plural(count, 'row')}."]), private=True)


def ask_to_delete(session: Session, name: str) -> Reply:
    own = Library(session).find_own(name)
    yes = _delete.button("Delete", session.ledger.key(own), style="danger")
    return confirm(f"Delete {own.name}?", f"It goes for the whole server. {code('/table export')} keeps a copy.", yes)


@action("delete-table")
def _delete(session: Session, press: Press) -> Reply:
    need_keeper(session)
    own = need_to_keep(session, Library(session).record(press.args[0]))
    session.ledger.remove(own)
    session.ledger.place(Address(TableRows.kind, SERVER, press.args[0]), None)
    return Reply(Report(f"Deleted {own.name}", [f"{code('/undo')} brings it back."]), private=True).in_place()


def settings(own: OwnTable) -> list[str]:
    lines = []
    if own.hidden:
        lines.append("It is hidden from players.")
    if own.once:
        lines.append(f"Each row is drawn once, until {code('/table reset')}.")
    return lines
