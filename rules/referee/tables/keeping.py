"""Adding, changing and deleting a server's own tables."""

from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter

from rules.errors import Refusal
from rules.names import fold
from rules.referee.core.actions import Press, action, confirm
from rules.referee.core.ledger import SERVER
from rules.referee.core.replies import Blank, Form, Reply
from rules.referee.core.session import Session
from rules.referee.core.store import Address
from rules.referee.tables.browsing import heading, row_line
from rules.referee.tables.library import Library, built_in
from rules.referee.tables.records import OwnTable, TableRows
from rules.referee.tables.rights import need_keeper, need_to_keep
from rules.report import Report
from rules.tables.engine import cycle
from rules.tables.files import Reading, read_pasted
from rules.text import code, listing, plural, quote

MAX_TABLES = 500
PREVIEW = 12


@dataclass(frozen=True)
class Choices:
    """How to keep a table. None leaves a setting as the file or the old table has it."""

    hidden: bool | None = None
    once: bool | None = None
    replace: bool = False


def keep(session: Session, reading: Reading, choices: Choices) -> Reply:
    need_keeper(session)
    library = Library(session)
    ledger = session.ledger
    table = reading.table
    _check_names(library, reading)
    rows = TableRows.of(table)
    label = library.labels.exact(table.name)
    if not label and len(library.labels) >= MAX_TABLES:
        raise Refusal(f"A server holds {MAX_TABLES} tables. Make room with {code('/table delete')}.")
    if label and not choices.replace and ledger.read(TableRows, SERVER, label.key) != rows:
        raise Refusal(
            f"There is a table called {quote(label.name)}. Choose another name, or add {code('replace:true')}."
        )
    own = need_to_keep(session, library.record(label.key)) if label else _new_table(session, table.name)
    own.name = table.name
    own.links = list(reading.links)
    own.drawn = []
    own.once = own.once or reading.once
    if own.campaign:
        own.author = session.caller.user
    _apply(own, choices)
    _refuse_cycle(session, library, own)
    ledger.put(rows, SERVER, ledger.key(own))
    report = _understood(f"{'Replaced' if label else 'Added'} {table.name}", reading)
    if missing := [quote(name) for name in own.links if not library.has(name)]:
        report.say(f"It links to {listing(missing[:5])}, which you have yet to add.")
    report.say(*_settings(own), f"Roll it with {code(f'/table roll name:{table.name}')}.")
    return Reply(report, private=True)


def open_box(session: Session, name: str | None, choices: Choices) -> Form:
    need_keeper(session)
    blanks = [
        Blank("Name", name or ""),
        Blank("Rows", hint="One result to a line, with or without ranges: 1-2 Empty", long=True),
    ]
    return _pasted.form("Add a table", blanks, choices.hidden, choices.once, choices.replace)


def change(session: Session, name: str, choices: Choices) -> Reply:
    own = Library(session).find_own(name)
    _apply(own, choices)
    return Reply(Report(own.name, _settings(own) or ["Anyone may roll it, and rows can repeat."]), private=True)


def reset(session: Session, name: str) -> Reply:
    own = Library(session).find_own(name)
    count = len(own.drawn)
    own.drawn = []
    return Reply(Report(own.name, [f"Put back {plural(count, 'row')}."]), private=True)


def ask_to_delete(session: Session, name: str) -> Reply:
    own = Library(session).find_own(name)
    yes = _delete.button("Delete", session.ledger.key(own), style="danger")
    return confirm(f"Delete {own.name}?", f"It goes for the whole server. {code('/table export')} keeps a copy.", yes)


@action("add-table")
def _pasted(session: Session, press: Press) -> Reply:
    """A box holds 4,000 characters at most, which is quick enough to read on the event loop."""
    hidden, once, replace = (None if arg == "None" else arg == "True" for arg in press.args)
    name, text = press.values
    try:
        return keep(session, read_pasted(text, name), Choices(hidden, once, bool(replace)))
    except Refusal as refusal:  # Discord has closed the box, and what was typed would be lost
        raise Refusal(f"{refusal}\n\nYou sent:\n{text}") from None


@action("delete-table")
def _delete(session: Session, press: Press) -> Reply:
    need_keeper(session)
    own = need_to_keep(session, Library(session).record(press.args[0]))
    session.ledger.remove(own)
    session.ledger.place(Address(TableRows.kind, SERVER, press.args[0]), None)
    return Reply(Report(f"Deleted {own.name}", [f"{code('/undo')} brings it back."]), private=True).in_place()


def _check_names(library: Library, reading: Reading) -> None:
    name = reading.table.name
    if fold(name) in built_in():
        raise Refusal(f"{quote(name)} is the name of a built-in table. Give yours another with {code('name:')}.")
    for each in (name, *reading.links):
        if (label := library.labels.exact(each)) and not library.sees(label):
            raise Refusal(f"Another gamemaster is using the name {quote(each)}. Choose another.")


def _new_table(session: Session, name: str) -> OwnTable:
    campaign = session.campaign_key if session.gm else ""
    return session.ledger.put(OwnTable(name=name, campaign=campaign, author=session.caller.user), SERVER)


def _apply(own: OwnTable, choices: Choices) -> None:
    if choices.hidden is not None:
        own.hidden = choices.hidden
    if choices.once is not None:
        own.once = choices.once
    if not own.once:
        own.drawn = []


def _settings(own: OwnTable) -> list[str]:
    lines = []
    if own.hidden:
        lines.append("It is hidden from players.")
    if own.once:
        lines.append(f"Each row is drawn once, until {code('/table reset')}.")
    return lines


def _refuse_cycle(session: Session, library: Library, own: OwnTable) -> None:
    if not own.links:
        return
    tables = {fold(each.name): each for each in (*session.ledger.all(OwnTable, SERVER), own)}
    try:
        TopologicalSorter({name: map(fold, each.links) for name, each in tables.items()}).prepare()
    except CycleError as error:
        loop = [tables[name] for name in reversed(error.args[1])]
        unseen = {label.name for label in library.labels if not library.sees(label)}
        raise cycle(["a hidden table" if each.name in unseen else each.name for each in loop]) from None


def _understood(title: str, reading: Reading) -> Report:
    table = reading.table
    entries = table.entries
    report = Report(title, [f"Read as {reading.form}: {plural(len(entries), 'row')}, {table.dice} ({reading.basis})."])
    report.say("", heading(table))
    if len(entries) <= PREVIEW:
        report.say(*map(row_line, entries))
    else:
        report.say(*map(row_line, entries[: PREVIEW - 3]), "…", *map(row_line, entries[-2:]))
    report.say("")
    if reading.beyond:
        report.say(f"{table.dice} cannot reach {plural(reading.beyond, 'row')} without a modifier.")
    return report
