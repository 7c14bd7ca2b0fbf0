"""Showing, listing and searching notes."""

from collections.abc import Sequence

from rules.errors import Refusal
from rules.referee.core.actions import ActionName, Press, action
from rules.referee.core.pages import page_of
from rules.referee.core.replies import MENU_OPTIONS, Button, File, Menu, Reply
from rules.referee.core.session import Session
from rules.referee.notes.notebook import SEE_THEM, Listed, Notebook
from rules.referee.notes.records import CampaignNote
from rules.report import Report
from rules.search.terms import stems_of, words_of
from rules.text import bold, code, listing, mention, plural, quote, shorten

EDIT, REVEAL = ActionName("note edit"), ActionName("note reveal")

_QUOTED, _EXCERPT, _LEAD = 5, 90, 25


def note_reply(session: Session, note: CampaignNote, *, private: bool) -> Reply:
    """A private one has buttons for whoever may change the note."""
    reply = Reply(Report(note.name, [note.text] if note.text else []), private)
    if note.picture and (picture := session.transaction.picture(note.picture)):
        name = "handout.png" if picture.startswith(b"\x89PNG") else "handout.jpg"
        reply.files.append(File(name, picture, f"The picture of the note {note.name}"))
    elif note.picture:
        reply.report.say("Its picture has yet to be imported.")
    if note.quoted:
        reply.report.show("From", mention(note.quoted))
    if private and Notebook(session).may_change(note):
        key = session.ledger.key(note)
        reply.controls.append(EDIT.button("Edit", key))
        if note.hidden:
            reply.controls.append(REVEAL.button("Reveal to all", key))
            reply.report.show("Secret", f"Revealed to {listing(map(mention, filter(None, note.readers))) or 'nobody'}")
    elif note.hidden:
        reply.report.footer = "A secret, revealed to you."
    return reply


def show(session: Session, name: str) -> Reply:
    """Words that are in no note's name are searched for."""
    notebook = Notebook(session)
    if not notebook.exact(name) and not notebook.begun_by(name) and notebook.search(name):
        return search(session, name)
    return note_reply(session, notebook.find(name), private=True)


def list_notes(session: Session, page: int = 0) -> Reply:
    notes = list(Notebook(session).newest_first())
    shown = page_of(notes, page, MENU_OPTIONS)
    lines = [_heading(each) for each in shown.items] or [f"None yet. Write one with {code('/note add')}."]
    report = Report("Notes, newest first", lines, footer=shown.footer(plural(len(notes), "note")))
    return Reply(report, private=True, controls=[*_menu(shown.items), *shown.buttons(_turn)])


def search(session: Session, text: str) -> Reply:
    notebook = Notebook(session)
    found = notebook.search(text)
    if not found:
        raise Refusal(f"No note holds {quote(text)}. {SEE_THEM}")
    report = Report(f"Notes on {quote(text)}")
    for each in found[:_QUOTED]:
        report.say(f"{bold(_heading(each))}\n{excerpt(notebook.text_of(each), text)}".strip())
    if found[_QUOTED:]:
        report.footer = "There are more in the menu."
    return Reply(report, private=True, controls=_menu(found))


def excerpt(text: str, question: str = "") -> str:
    """One line of the text, from just before a word of the question."""
    line = " ".join(text.split())
    places = (line.lower().find(term) for term in stems_of(words_of(question)))
    at = min((place for place in places if place >= 0), default=0)
    start = line.rfind(" ", 0, max(at - _LEAD, 0)) + 1
    return ("…" if start else "") + shorten(line[start:], _EXCERPT)


@action("note")
def open_note(session: Session, press: Press) -> Reply:
    """From a menu of keys, or from a button that holds one."""
    key = press.values[0] if press.values else press.args[0]
    return note_reply(session, Notebook(session).open(key), private=True)


@action("notes")
def _turn(session: Session, press: Press) -> Reply:
    return list_notes(session, press.number()).in_place()


def _heading(note: Listed) -> str:
    return f"{note.name} (secret)" if note.hidden else note.name


def _menu(notes: Sequence[Listed]) -> list[Button | Menu]:
    return [open_note.menu("Read a note", [(each.name, each.key) for each in notes])] if notes else []
