"""`/log`: the campaign's journal, as each reader may see it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from itertools import islice

from rules.referee.core.actions import Press, action
from rules.referee.core.replies import Button, File, Menu, Reply
from rules.referee.core.session import Session
from rules.referee.core.store import Entry, Search, Transaction
from rules.referee.journal.entries import Note
from rules.referee.story.telling import told_in
from rules.report import Report
from rules.text import BOLD, CODE, STRIKE, bold, mention, moment, plain, plural, shorten, strike
from rules.uploads.grid import write_csv

PAGE, FILE_ENTRIES, FILE_CHARACTERS = 10, 20_000, 2_000_000

_SUMMARY_FIELDS = ("Roll", "Total", "Result", "Damage", "Card", "Effect", "Round", "Turn", "Status")
_EMPHASIS = re.compile(f"[{BOLD}{STRIKE}{CODE}]")
_SUMMARY, _SAID = 140, 200


def show_log(session: Session, character: str | None, *, export: bool) -> Reply:
    session.need_campaign()
    key = session.ledger.key(session.characters.find(character)) if character else ""
    return _file(session, key, 0) if export else _page(session, key, 0)


def summary(report: Report, *, gm: bool) -> str:
    """A report's gist, on one line."""
    seen = report.view(gm=gm)
    if "Total" in seen.fields:
        seen.fields.pop("Roll", None)
    told = [f"{name}: {seen.fields[name]}" for name in _SUMMARY_FIELDS if name in seen.fields]
    lines = [line for line in seen.body if line and f"{CODE}/" not in line]  # a tip is stale by now
    words = _EMPHASIS.sub("", " · ".join(told or lines))[: 2 * _SUMMARY].split()
    while len(" ".join(words)) > _SUMMARY:
        words[-2:] = ["…"]
    return " ".join(words)


def walk(transaction: Transaction, search: Search) -> Iterator[Entry]:
    """Every entry that a search finds, fetched a batch at a time."""
    while batch := transaction.entries(search):
        yield from batch
        if len(batch) < search.limit:
            return
        search = replace(search, before=batch[-1].id)


def one_file_of(entries: Iterator[Entry]) -> tuple[list[Entry], bool]:
    """The first entries, as many as fit one file, and whether there are more."""
    taken: list[Entry] = []
    room = FILE_CHARACTERS
    for entry in entries:
        if len(taken) == FILE_ENTRIES or room < 0:
            return taken, True
        taken.append(entry)
        room -= len(entry.body)
    return taken, False


def log_file(name: str, entries: list[Entry], *, reader: int, gm: bool) -> File:
    def rows() -> Iterator[tuple[object, ...]]:
        yield "Time (UTC)", "User", "What", "Working", "Results", "Undone"
        for entry in entries:
            seen = _seen(entry, reader, gm=gm).view(gm=gm)
            time = datetime.fromtimestamp(entry.at, UTC).strftime("%Y-%m-%d %H:%M:%S")
            results = "\n".join(f"{name}: {value}" for name, value in seen.fields.items())
            texts = (plain(text) for text in (seen.title, "\n".join(seen.body), results))
            yield time, f"user {entry.actor}", *texts, "undone" if entry.undone else ""

    return File(f"{name}.csv", lambda: write_csv(rows()))


def _page(session: Session, character: str, before: int) -> Reply:
    entries = list(islice(_readable(session, character, before, PAGE * 2), PAGE + 1))
    report = Report(f"{session.need_campaign().name}: the log", [] if entries else ["Nothing has happened yet."])
    for entry in entries[:PAGE]:
        seen = _seen(entry, session.caller.user, gm=session.gm)
        title = _EMPHASIS.sub("", seen.view(gm=session.gm).title)[:100]
        heading = f"{strike(title)} (undone)" if entry.undone else bold(title)
        if entry.visibility == "secret" and seen.fields:
            heading += " (secret)"
        heading += f" · {mention(entry.actor)} {moment(entry.at)}"
        report.say("\n".join([heading, *_gist(session, entry, seen)]), "")
    controls: list[Button | Menu] = [_turn.button("Newest", character, 0)] if before else []
    if len(entries) > PAGE:
        controls.append(_turn.button("Older", character, entries[PAGE - 1].id))
    return Reply(report, private=True, controls=[*controls, _export.button("Export", character, 0)])


def _gist(session: Session, entry: Entry, seen: Report) -> list[str]:
    """What was said or which note was shown, and then the results."""
    told = [shorten(each.text, _SAID) for each in told_in(session, entry) if each.kind in ("said", "note")]
    results = summary(seen, gm=session.gm) if seen.fields or not told else ""
    return [line for line in (*told[:1], results) if line]


def _file(session: Session, character: str, before: int) -> Reply:
    name = f"{session.need_campaign().name} log"
    entries, more = one_file_of(_readable(session, character, before, 500))
    controls: list[Button | Menu] = [_export.button("Export older entries", character, entries[-1].id)] if more else []
    file = log_file(name, entries, reader=session.caller.user, gm=session.gm)
    return Reply(Report(name, [f"{plural(len(entries), 'entry', 'entries')}, newest first."]), True, controls, [file])


@action("log")
def _turn(session: Session, press: Press) -> Reply:
    return _page(session, press.args[0], press.number(1)).in_place()


@action("logfile")
def _export(session: Session, press: Press) -> Reply:
    return _file(session, press.args[0], press.number(1))


def _readable(session: Session, character: str, before: int, batch: int) -> Iterator[Entry]:
    """The entries that the person asking may see, newest first."""
    session.need_campaign()
    search = Search(session.campaign_key, character=character or None, before=before or None, limit=batch)
    for_all = ("public",) if character else ("public", "secret")
    for entry in walk(session.transaction, search):
        if entry.visibility in for_all or (
            entry.visibility != "none" and (session.gm or entry.actor == session.caller.user)
        ):
            yield entry


def _seen(entry: Entry, reader: int, *, gm: bool) -> Report:
    """The entry's report, or a stub if it is another player's secret roll."""
    if entry.visibility == "secret" and not gm and entry.actor != reader:
        return Report("A secret roll")
    return Note.of(entry).report
