"""`/undo`: puts back what a journal entry changed, and nothing else."""

from dataclasses import replace

from rules.errors import Refusal
from rules.referee.core.ledger import KINDS, Stored
from rules.referee.core.patches import Conflict
from rules.referee.core.records import Campaign, Character
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.core.store import Change, Entry, Record, Search
from rules.referee.journal.entries import Note
from rules.referee.journal.log import summary
from rules.report import Report
from rules.text import bold, code, mention

_BUILT_ON = "Something done since depends on that change. Undo the later one first, in the channel where it was made."


def undo(session: Session) -> Reply:
    entry = _latest(session)
    note, changes = Note.of(entry), session.transaction.changes(entry.id)
    if not session.gm:
        _check_player(session, entry, note, changes)
    private = entry.visibility != "public"
    note.report.fields.pop("Status", None)  # how things stand now is what matters
    gist = summary(note.report, gm=private and session.gm)
    report = Report(f"Undone: {note.report.title}", [*filter(None, [gist])])
    if entry.actor != session.caller.user:
        report.say(f"It was done by {mention(entry.actor)}.")
    keys = {change.address.key for change in changes}
    for change in changes:
        was, model = _restore(session, change, keys)
        if isinstance(model, Character) and isinstance(was, Character):
            rules = session.game(sheet=model).sheet
            if (status := rules.status_text(model)) != rules.status_text(was):
                report.say(f"{bold(model.name)} is now {status}")
    session.transaction.amend(replace(entry, undoable=False, undone=True))
    session.log.undoable, session.log.memo = False, {"undid": entry.id}
    if entry.visibility == "secret":
        session.log.visibility = "gm"
    return Reply(report, private=private)


def _latest(session: Session) -> Entry:
    """This channel's last change for its gamemaster, and for anyone else their own last."""
    search = Search(channel=session.caller.channel, undoable=True, limit=1)
    here = session.campaign_key
    found = session.transaction.entries(search)
    if found and not here:
        session.enter(found[0].campaign)  # the last change may be the end of a campaign
    if found and not session.gm:
        session.enter(here)
        found = session.transaction.entries(replace(search, campaign=here, actor=session.caller.user))
    if not found or found[0].campaign != session.campaign_key:
        whose = "" if session.gm else " of yours"
        raise Refusal(f"There is no change{whose} to undo in this channel. See what has happened with {code('/log')}.")
    return found[0]


def _check_player(session: Session, entry: Entry, note: Note, changes: list[Change]) -> None:
    if note.chance and entry.campaign:
        raise Refusal("Dice or cards decided your last change, so only the gamemaster can undo it. Ask them.")
    later = Search(campaign=entry.campaign, after=entry.id, undoable=True, limit=1)
    made_a_character = any(change.address.kind == Character.kind and change.created for change in changes)
    if made_a_character and entry.campaign and session.transaction.entries(replace(later, channel=entry.channel)):
        # They surely mean the later change, and would be sorry to lose a sheet.
        raise Refusal("The last change here is not yours, so only the gamemaster can undo it. Ask them.")
    for key in {entry.character, *(change.address.key for change in changes)} - {""}:
        if session.transaction.entries(replace(later, character=key)):
            raise Refusal("Something done since builds on your last change, so only the gamemaster can undo it.")


def _restore(session: Session, change: Change, keys: set[str]) -> tuple[Stored | None, Stored | None]:
    """The model as it was found and as it is left. Later changes to other parts of it are kept."""
    address, kind = change.address, KINDS[change.address.kind]
    now = session.transaction.get(address)
    try:
        body = change.inverse().apply(now.body if now else None)
    except Conflict:
        raise Refusal(_BUILT_ON) from None
    found, model = (kind.model_validate_json(text) if text else None for text in (now and now.body, body))
    _check_fits(session, change, now, model, keys)
    session.ledger.place(address, model)
    return found, model


def _check_fits(session: Session, change: Change, now: Record | None, model: Stored | None, keys: set[str]) -> None:
    """`keys` are those of all the records that are being put back."""
    address = change.address
    if model is None and address.kind == Campaign.kind:
        if len(session.transaction.entries(Search(campaign=address.key, undoable=True, limit=2))) > 1:
            raise Refusal(_BUILT_ON)
    elif model and address.kind != Campaign.kind and (name := model.record().name) and name != (now and now.name):
        other = session.transaction.labels(address.kind, address.scope).exact(name)
        if other and other.key not in keys:
            raise Refusal(f"The name {name} has been taken since. Rename or delete its new holder first.")
