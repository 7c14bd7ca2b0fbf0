"""Keeping something as a note with one tap: a result, a card or a chat message."""

from dataclasses import replace

from rules.cards.picture import picture
from rules.errors import Refusal
from rules.names import MAX_NAME, fold
from rules.referee.cards.pictures import note_played, noted_cards
from rules.referee.core.actions import Press, action
from rules.referee.core.replies import Button, Reply
from rules.referee.core.session import Session
from rules.referee.journal.entries import recall, rewrite
from rules.referee.notes.notebook import Notebook
from rules.referee.notes.reading import note_reply
from rules.referee.notes.records import MAX_TEXT, CampaignNote
from rules.referee.notes.writing import Contents, store, unused_name
from rules.text import mention, plain, shorten

_NAME_WORDS = 6


def keep_button(session: Session) -> list[Button]:
    """For this command's reply. Only a campaign has notes."""
    if not session.campaign_key:
        return []
    note_played(session)
    return [_keep.button("Keep as note", session.entry_id)]


def keep_message(session: Session, contents: Contents, author: int, *, secret: bool) -> Reply:
    """Named by its first words. `author` is 0 for a bot's."""
    session.need_campaign()
    if contents == Contents():
        raise Refusal("That message has no text or picture to keep. Choose another.")
    name = " ".join(contents.text.partition("\n")[0].split()[:_NAME_WORDS]).rstrip(",.;:")
    note = _store(session, name or "Picture", contents, secret=secret)
    note.quoted = author
    return _kept(session, note)


@action("note keep")
def _keep(session: Session, press: Press) -> Reply:
    """It keeps what players would read, and is secret if the result was."""
    entry, logged = recall(session, press.number())
    secret = entry.visibility != "public"
    if secret and not session.gm and session.caller.user != entry.actor:
        raise Refusal(f"That result is for {mention(entry.actor)} and the gamemaster to keep.")
    notebook = Notebook(session)
    if earlier := notebook.listed(logged.memo.get("kept", "")):
        return _kept(session, notebook.open(earlier.key))
    seen = logged.report.view(gm=False)
    text = "\n".join([*seen.body, *(f"{name}: {value}" for name, value in seen.fields.items())])
    name, contents = plain(seen.title), Contents(plain(text).strip())
    if cards := noted_cards(logged.memo):
        card, way = cards[-1]
        name = f"{card.name} ({way})"
        contents = replace(contents, picture=picture(card, way))  # it has just been sent, so it is seldom painted
    note = _store(session, name, contents, secret=secret)
    logged.memo["kept"] = session.ledger.key(note)
    rewrite(session, entry, logged)
    return _kept(session, note)


def _store(session: Session, name: str, contents: Contents, *, secret: bool) -> CampaignNote:
    name = unused_name(Notebook(session), shorten(name, MAX_NAME) if fold(name) else "Note")
    note = store(session, name, replace(contents, text=shorten(contents.text, MAX_TEXT)), secret=secret)
    session.log.visibility = "gm" if secret else "public"
    return note


def _kept(session: Session, note: CampaignNote) -> Reply:
    reply = note_reply(session, note, private=True)
    reply.report.footer = "Kept as a secret note." if note.hidden else "Kept as a note that everyone can read."
    return reply
