"""`/redo`: puts back what `/undo` took, latest undo first."""

from dataclasses import replace
from typing import ClassVar

from pydantic import Field

from rules.errors import Refusal
from rules.plugin.model.parts import Model
from rules.referee.core.actions import Press, action
from rules.referee.core.ledger import SERVER, Stored
from rules.referee.core.records import Binding
from rules.referee.core.replies import Button, Reply
from rules.referee.core.session import Session
from rules.referee.core.store import Change, Entry, Search
from rules.referee.journal.describing import REDONE, reply_for
from rules.referee.journal.restoring import known_changes, restore
from rules.text import code

MAX_REDOS = 100

_CHANGED_SINCE = f"Something has changed since that undo, so it cannot be redone. {code('/undo')} that change first."


class Undone(Model):
    entry: int
    undo: int
    """The entry that undid it."""
    changes: int
    """How many records it changed, which shows whether the store has forgotten them since."""


class RedoStack(Stored):
    """In the server's scope, under a channel's id."""

    kind: ClassVar[str] = "redo"
    travels: ClassVar[bool] = False
    undone: list[Undone] = Field(default_factory=list)
    """Oldest undo first."""


def offer_redo(session: Session, entry: Entry, changes: int) -> Button:
    """Note that this command has undone the entry, and give the button that redoes it."""
    stack = _stack(session) or session.ledger.put(RedoStack(), SERVER, session.caller.channel)
    stack.undone.append(Undone(entry=entry.id, undo=session.entry_id, changes=changes))
    if dropped := stack.undone[:-MAX_REDOS]:
        session.transaction.abandon([each.entry for each in dropped])
        stack.undone = stack.undone[-MAX_REDOS:]
    return _redo_pressed.button("Redo", session.entry_id)


def redo(session: Session, undo_id: int | None = None) -> Reply:
    """`undo_id` is the undo whose button was pressed, which must be the next in line."""
    stack = _stack(session) or RedoStack()
    undone, entry, changes = _next_in_line(session, stack)
    if undo_id not in (None, undone.undo):
        raise Refusal(f"That is not the next thing for you to redo here. {code('/redo')} takes them in order.")
    if len(changes) != undone.changes:
        raise Refusal("What that undo took is no longer stored, so it cannot be redone. Make the change again.")
    _check_nothing_changed(session, undone)
    session.enter(entry.campaign)
    restored = restore(session, entry, changes, _CHANGED_SINCE)
    session.enter(entry.campaign)  # the redo may have brought back the campaign, or changed who runs it
    session.transaction.amend(replace(entry, undoable=True, undone=False))
    session.log.memo = {"redid": entry.id}
    stack.undone.remove(undone)
    if not stack.undone:
        session.ledger.remove(stack)
    return reply_for(session, REDONE, entry, restored)


@action("redo")
def _redo_pressed(session: Session, press: Press) -> Reply:
    return redo(session, press.number())


def _stack(session: Session) -> RedoStack | None:
    return session.ledger.get(RedoStack, SERVER, session.caller.channel)


def _next_in_line(session: Session, stack: RedoStack) -> tuple[Undone, Entry, list[Change]]:
    """This channel's latest undo for its gamemaster, and for anyone else the latest of their own."""
    for undone in reversed(stack.undone):
        undo = session.transaction.entry(undone.undo)
        if not (undo and (session.gm or undo.actor == session.caller.user)):
            continue
        if entry := session.transaction.entry(undone.entry):
            changes = session.transaction.changes(entry.id)
            if _may_redo(session, entry, changes):
                return undone, entry, changes
    whose = "" if session.gm else " of yours"
    raise Refusal(f"There is no undo{whose} to redo in this channel. See what has happened with {code('/log')}.")


def _may_redo(session: Session, entry: Entry, changes: list[Change]) -> bool:
    if entry.campaign == session.campaign_key:
        return session.gm or entry.actor == session.caller.user
    # Undoing the start of a campaign, or a link, has left this channel with none.
    return not session.campaign_key and any(change.address.kind == Binding.kind for change in changes)


def _check_nothing_changed(session: Session, undone: Undone) -> None:
    """Outside a campaign people share nothing, so only their own changes count."""
    actor = None if session.campaign_key else session.caller.user
    later = Search(channel=session.caller.channel, actor=actor, undoable=True, after=undone.undo)
    if any(session.transaction.changes(entry.id) for entry in known_changes(session, later)):
        raise Refusal(_CHANGED_SINCE)
