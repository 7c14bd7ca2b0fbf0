"""Adding, changing, revealing and deleting notes.

No journal entry holds a note's words, and no public one its name. The log and the recap look the note up,
so one that is made secret, deleted or undone leaves them too.
"""

from collections.abc import Container
from dataclasses import dataclass, replace
from itertools import count

from rules.errors import Refusal
from rules.names import MAX_NAME, checked_name, fold, listed_names
from rules.referee.core.actions import Press, action
from rules.referee.core.replies import Answer, Blank, Form, Reply
from rules.referee.core.session import Session
from rules.referee.notes.notebook import Notebook
from rules.referee.notes.reading import EDIT, REVEAL, note_reply, open_note
from rules.referee.notes.records import MAX_NOTES, MAX_READERS, MAX_TEXT, PLAYERS_SHARE, CampaignNote
from rules.report import Report
from rules.text import code, mention, plural, quote, veil
from rules.uploads.pictures import is_picture, scaled_down
from rules.uploads.text import read_text


@dataclass(frozen=True)
class Contents:
    """What was typed or attached."""

    text: str = ""
    picture: bytes = b""


def read_contents(typed: str | None, data: bytes | None = None) -> Contents:
    """An attached file is a picture, or more text. It takes time: keep it off the event loop."""
    if data is None:
        return Contents(typed or "")
    if is_picture(data):
        return Contents(typed or "", scaled_down(data)[0])
    return Contents("\n\n".join(filter(None, (typed, read_text(data).strip()))))


def add(session: Session, name: str, contents: Contents, *, secret: bool) -> Answer:
    """With nothing to put in it, it opens a form."""
    name = _free_name(session, name)
    check_room(session, 1)
    if contents == Contents():
        return _written.form("A secret note" if secret else "A note", _blanks(name, ""), int(secret))
    note = store(session, name, contents, secret=secret)
    return note_reply(session, note, private=secret)


def store(session: Session, name: str, contents: Contents, *, secret: bool) -> CampaignNote:
    check_room(session, 1)
    note = CampaignNote(name=name, hidden=secret, owner=0 if session.gm else session.caller.user)
    _fill(session, session.ledger.put(note, session.campaign_key), contents)
    if secret:
        _log_privately(session, "A secret note is written", note)
    else:
        _log_publicly(session, "A note is written", note)
    return note


def edit(session: Session, name: str, contents: Contents, rename: str | None, secret: bool | None) -> Answer:
    """With nothing to change, it opens a form."""
    note = _own(session, name)
    if contents == Contents() and not rename and secret is None:
        return _edit_form(session, note)
    if rename:
        note.name = _free_name(session, rename, note)
    _fill(session, note, contents)
    if secret is False and note.hidden:
        return _reveal_to_all(session, note)
    if secret:
        note.hidden = True
        note.readers = []
    _log_privately(session, "A note is changed", note)
    return note_reply(session, note, private=True)


def reveal(session: Session, names: str, player: int | None) -> Reply:
    """Each of several notes gets a message of its own."""
    notes = [_own(session, name) for name in listed_names(names, Notebook(session).begun_by)]
    first, *others = [_revealed(session, note, player) for note in notes]
    first.then += [each for reply in others for each in (replace(reply, then=[]), *reply.then)]
    return first


def _revealed(session: Session, note: CampaignNote, player: int | None) -> Reply:
    if player is None:
        return _reveal_to_all(session, note)
    key = session.ledger.key(note)
    if note.hidden and player not in note.readers:
        if len(note.readers) >= MAX_READERS:
            raise Refusal(f"A secret note has {MAX_READERS} readers at most. Reveal it to everyone instead.")
        note.readers.append(player)
        session.tell("note", "", about=key, to=player)
    _log_privately(session, "A note is revealed to one player", note)
    stub = Report("A note is passed", [f"It is for {mention(player)}."])
    passed = Reply(stub, controls=[open_note.button("Read", key, style="primary")], ping=[player])
    return Reply(Report(f"{note.name} is revealed", [f"{mention(player)} can read it."]), private=True, then=[passed])


def delete(session: Session, name: str) -> Reply:
    note = _own(session, name)
    session.ledger.remove(note)
    _log_privately(session, "A note is deleted", note)
    return Reply(Report(f"Deleted the note {note.name}", [f"{code('/undo')} brings it back."]), private=True)


def check_room(session: Session, adding: int) -> None:
    notebook = Notebook(session)
    make_room = f"Make room with {code('/note delete')}."
    if not session.gm and notebook.count(session.caller.user) + adding > PLAYERS_SHARE:
        raise Refusal(f"Each player can keep {plural(PLAYERS_SHARE, 'note')}. {make_room}")
    if notebook.count() + adding > MAX_NOTES:
        raise Refusal(f"A campaign holds {plural(MAX_NOTES, 'note')}. {make_room}")


def unused_name(notebook: Notebook, name: str, taken: Container[str] = ()) -> str:
    """The name, numbered if the reader has a note of that name or it is among the folded ones in `taken`."""
    names = (name if number == 1 else f"{name[: MAX_NAME - 5]} {number}" for number in count(1))
    return next(each for each in names if not notebook.exact(each) and fold(each) not in taken)


@action("note write")
def _written(session: Session, press: Press) -> Reply:
    name, text = press.values
    secret = bool(press.number())
    if not text.strip():
        raise Refusal("That note is empty. Write something in it.")
    note = store(session, _free_name(session, name), Contents(text.strip()), secret=secret)
    return note_reply(session, note, private=secret)


@action(EDIT.name)
def _edit_pressed(session: Session, press: Press) -> Form:
    return _edit_form(session, _own_by_key(session, press))


@action("note rewrite")
def _rewritten(session: Session, press: Press) -> Reply:
    note = _own_by_key(session, press)
    name, text = press.values
    note.name = _free_name(session, name, note)
    note.text = _checked(text.strip())
    _log_privately(session, "A note is changed", note)
    return note_reply(session, note, private=True)


@action(REVEAL.name)
def _reveal_pressed(session: Session, press: Press) -> Reply:
    return _reveal_to_all(session, _own_by_key(session, press))


def _reveal_to_all(session: Session, note: CampaignNote) -> Reply:
    """One that is public already is only shown again."""
    if note.hidden:
        note.hidden = False
        note.readers = []
        _log_publicly(session, "A note is revealed", note)
    return note_reply(session, note, private=False)


def _fill(session: Session, note: CampaignNote, contents: Contents) -> None:
    note.text = _checked(contents.text) or note.text
    if contents.picture:
        note.picture = session.transaction.put_picture(contents.picture)


def _checked(text: str) -> str:
    if len(text) > MAX_TEXT:
        raise Refusal(
            f"That has {len(text):,} characters, and a note holds {MAX_TEXT:,}. "
            f"Shorten it, or have the gamemaster's {code('/note import')} split it."
        )
    return text


def _free_name(session: Session, name: str, note: CampaignNote | None = None) -> str:
    name = checked_name(name)
    if Notebook(session).exact(name) and not (note and fold(note.name) == fold(name)):
        raise Refusal(f"There is a note called {quote(name)}. Choose another name, or use {code('/note edit')}.")
    return name


def _own(session: Session, name: str) -> CampaignNote:
    notebook = Notebook(session)
    return notebook.to_change(notebook.find(name))


def _own_by_key(session: Session, press: Press) -> CampaignNote:
    notebook = Notebook(session)
    return notebook.to_change(notebook.open(press.args[0]))


def _edit_form(session: Session, note: CampaignNote) -> Form:
    blanks = _blanks(note.name, note.text, needs_text=not note.picture)
    return _rewritten.form("Edit the note", blanks, session.ledger.key(note))


def _blanks(name: str, text: str, *, needs_text: bool = True) -> list[Blank]:
    return [Blank("Name", name), Blank("Text", text, long=True, required=needs_text)]


def _log_privately(session: Session, title: str, note: CampaignNote) -> None:
    session.log.report = Report(title, [veil(note.name, "")])


def _log_publicly(session: Session, title: str, note: CampaignNote) -> None:
    session.log.report = Report(title)
    session.tell("note", "", about=session.ledger.key(note))
