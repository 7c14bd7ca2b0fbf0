"""`/table import` and `/table add`: every table of a file, in one preview and one undo."""

from dataclasses import astuple

from pydantic import BaseModel

from rules.errors import Refusal
from rules.referee.core.actions import Press, action
from rules.referee.core.replies import MENU_OPTIONS, Blank, File, Form, Menu, Reply, refusal
from rules.referee.core.session import Session
from rules.referee.journal.entries import recall
from rules.referee.tables.previews import SKETCHES, Sketch, look, preview
from rules.referee.tables.records import OwnTable, TableRows
from rules.referee.tables.rights import need_keeper
from rules.referee.tables.shelving import Choices, Shelf
from rules.report import Report
from rules.tables.files import Batch, Reading, read_pasted
from rules.text import bold, code, listing, plain, plural, quote, shorten

LISTED, FAULTS_LISTED, MOST_MENUS = 12, 5, 4

Unread = list[tuple[str, str]]
"""Names, each with a cause."""


class Arrival(BaseModel):
    """A table that has been read. One that waits for a button is kept in the import's memo."""

    sketch: Sketch
    rows: TableRows
    links: list[str]
    once: bool

    @classmethod
    def of(cls, reading: Reading) -> "Arrival":
        rows = TableRows.of(reading.table)
        return cls(sketch=Sketch.of(reading), rows=rows, links=reading.links, once=reading.draft.once)


Kept = list[tuple[OwnTable, Arrival]]


def keep(session: Session, batch: Batch, choices: Choices) -> Reply:
    need_keeper(session)
    overlaps = [(each.table.name, each.doubt) for each in batch.overlapping]
    if len(overlaps) == 1 and not (batch.readings or batch.unread):
        reply = refusal(overlaps[0][1])
    else:
        reply = _add(session, _arrivals(session, batch.readings), choices, [*overlaps, *batch.unread], bool(overlaps))
    if batch.unused_name:
        reply.report.say(f"Each is named by its heading, so the name {quote(batch.unused_name)} was not used.")
    if batch.overlapping:
        reply.report.say("If overlaps are meant, keep them: a roll then gives every row that covers it.")
        _hold(session, reply, "Keep the overlaps", batch.overlapping, choices)
    if batch.asides:
        names = shorten(listing(quote(each.table.name) for each in batch.asides), 200)
        reply.report.say(f"Left out as notes: {plural(len(batch.asides), 'list')}, {names}.")
        _hold(session, reply, "Add the lists too", batch.asides, choices)
    return reply


def open_box(session: Session, name: str | None, choices: Choices) -> Form:
    need_keeper(session)
    blanks = [
        Blank("Name", name or ""),
        Blank("Rows", hint="One result to a line, with or without ranges: 1-2 Empty", long=True),
    ]
    return _pasted.form("Add a table", blanks, *astuple(choices))


@action("add-table")
def _pasted(session: Session, press: Press) -> Reply:
    """A box holds 4,000 characters at most, which is quick enough to read on the event loop."""
    hidden, once, replace = (None if arg == "None" else arg == "True" for arg in press.args)
    name, text = press.values
    batch = read_pasted(text, name)
    reply = keep(session, batch, Choices(hidden, once, bool(replace)))
    if not reply.refused and (batch.unread or batch.overlapping):  # the form has closed, and part was left out
        reply.files.append(File("typed.txt", text.encode()))
    return reply


@action("add-held-tables")
def _add_held(session: Session, press: Press) -> Reply:
    entry, note = recall(session, press.number())
    if entry.actor != session.caller.user:
        raise Refusal(f"That file is someone else's. Send your own with {code('/table import')}.")
    arrivals = [Arrival.model_validate(each) for each in note.memo["held"][press.number(1)]]
    return _add(session, arrivals, Choices(*note.memo["choices"]), [])


def _arrivals(session: Session, readings: list[Reading]) -> list[Arrival]:
    arrivals = []
    for reading in readings:
        session.breathe()
        arrivals.append(Arrival.of(reading))
    return arrivals


def _hold(session: Session, reply: Reply, label: str, readings: list[Reading], choices: Choices) -> None:
    held = session.log.memo.setdefault("held", [])
    reply.controls.insert(len(held), _add_held.button(label, session.entry_id, len(held)))
    held.append([each.model_dump() for each in _arrivals(session, readings)])
    session.log.memo["choices"] = astuple(choices)


def _add(session: Session, arrivals: list[Arrival], choices: Choices, unread: Unread, holding: bool = False) -> Reply:
    shelf = Shelf(session, choices)
    kept: Kept = []
    for each in arrivals:
        try:
            own = shelf.add(each.sketch.name, each.rows, each.links, once=each.once)
        except Refusal as refused:
            if len(arrivals) == 1 and not unread:
                raise
            unread.append((each.sketch.name, str(refused)))
        else:
            each.sketch.key = session.ledger.key(own)
            kept.append((own, each))
    if not kept and not holding:
        raise Refusal("\n".join(["No table in that could be added.", *_fault_lines(unread, FAULTS_LISTED)]))
    session.log.memo[SKETCHES] = [each.sketch.model_dump() for _, each in kept]
    reply = _previewed(session, shelf, kept) if kept else refusal("No table in that was added.")
    if missing := [quote(name) for own, _ in kept for name in own.links if not shelf.has(name)]:
        subject = "It links" if len(kept) == 1 else "They link"
        reply.report.say(f"{subject} to {listing(list(dict.fromkeys(missing))[:5])}, which you have yet to add.")
    if unread:
        reply.report.say("", bold(f"Not added: {len(unread):,}"), *_fault_lines(unread, FAULTS_LISTED))
    if len(kept) > LISTED or len(unread) > FAULTS_LISTED:
        lines = [*map(_line, kept), "", *(f"Not added: {line}" for line in _fault_lines(unread, len(unread)))]
        reply.files.append(File("tables.txt", plain("\n".join(lines)).encode()))
    return reply


def _previewed(session: Session, shelf: Shelf, kept: Kept) -> Reply:
    replaced = sum(bool(shelf.library.labels.exact(own.name)) for own, _ in kept)
    verb = "Replaced" if replaced == len(kept) else "Added"
    if len(kept) == 1:
        ((own, only),) = kept
        return preview(f"{verb} {own.name}", own, only.rows.table(own), only.sketch, (session.entry_id, 0))
    report = Report(f"{verb} {plural(len(kept), 'table')}", [_line(each) for each in kept[:LISTED]])
    if len(kept) > LISTED:
        report.say(f"… and {len(kept) - LISTED:,} more, listed in the file.")
    report.say("")
    if 0 < replaced < len(kept):
        report.say(f"{replaced:,} of them took the place of a table with the same name.")
    if hidden := sum(own.hidden for own, _ in kept):
        report.say(f"Hidden from players: {hidden:,}.")
    report.say(f"Roll one with {code('/table roll')}. One {code('/undo')} takes them all back.")
    return Reply(report, private=True, controls=[*_menus(session, kept)])


def _menus(session: Session, kept: Kept) -> list[Menu]:
    """If there is not room for all, those of which something was assumed come first."""
    places = sorted(range(len(kept)), key=lambda at: not (kept[at][1].sketch.first or kept[at][1].sketch.assumed))
    options = [(kept[at][0].name, str(at)) for at in sorted(places[: MOST_MENUS * MENU_OPTIONS])]
    pages = [options[at : at + MENU_OPTIONS] for at in range(0, len(options), MENU_OPTIONS)]
    return [
        look.menu(f"Check or correct one{f', from {page[0][0]}' if at else ''}", page, session.entry_id, at)
        for at, page in enumerate(pages)
    ]


def _line(kept: tuple[OwnTable, Arrival]) -> str:
    own, each = kept
    sketch = each.sketch
    about = f"{plural(len(each.rows.rows), 'row')}, {each.rows.dice} ({sketch.basis})."
    return " ".join([f"{bold(own.name)}: {about}", *sketch.first_line(each.rows.table(own)), *sketch.assumed])


def _fault_lines(unread: Unread, most: int) -> list[str]:
    lines = [f"{bold(name)}: {cause}" for name, cause in unread[:most]]
    return [*lines, f"… and {len(unread) - most:,} more."] if len(unread) > most else lines
