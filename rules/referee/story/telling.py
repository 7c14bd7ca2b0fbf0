"""Reads the story back from the journal, as one person may read it."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.plugin.model.story import Beat, BeatKind
from rules.referee.core.session import Session
from rules.referee.core.store import Entry
from rules.referee.journal.entries import Note
from rules.referee.notes.notebook import Notebook
from rules.text import for_gm, for_players

EVENING_GAP = 6 * 60 * 60
"""Seconds without a line of the story that end an evening."""


class Told(NamedTuple):
    """A beat as its reader sees it."""

    entry: int
    at: int
    kind: BeatKind
    text: str
    about: str


def told_in(session: Session, entry: Entry) -> Iterator[Told]:
    """What this entry tells the person asking, in order. One that was undone tells nothing."""
    if entry.undone:
        return
    for beat in Note.of(entry).story:
        if _may_read(session, entry, beat) and (text := _text(session, beat)):
            yield Told(entry.id, entry.at, beat.kind, text, beat.about)


def _may_read(session: Session, entry: Entry, beat: Beat) -> bool:
    if entry.visibility == "none":
        return False
    return entry.visibility == "public" or session.gm or session.caller.user in (entry.actor, beat.to)


def _text(session: Session, beat: Beat) -> str:
    """A note is told by the name that it has now, and only to those who may read it now."""
    if beat.kind != "note":
        return for_gm(beat.text) if session.gm else for_players(beat.text)
    note = Notebook(session).listed(beat.about)
    if note is None:
        return ""
    return note.name + (" (secret)" if note.hidden else "")
