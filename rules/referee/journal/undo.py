"""`/undo`: puts back what a journal entry changed, and nothing else."""

from dataclasses import replace

from rules.errors import Refusal
from rules.referee.core.records import Character
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.core.store import Change, Entry, Search
from rules.referee.journal.describing import UNDONE, passed_over, reply_for
from rules.referee.journal.entries import Note
from rules.referee.journal.redo import offer_redo
from rules.referee.journal.restoring import known_changes, restore
from rules.text import code

_BUILT_ON = "Something done since depends on that change. Undo the later one first, in the channel where it was made."


def undo(session: Session) -> Reply:
    entry = _latest(session)
    changes = session.transaction.changes(entry.id)
    if not session.gm:
        _check_player(session, entry, changes)
    restored = restore(session, entry, [change.inverse() for change in changes], _BUILT_ON)
    session.transaction.amend(replace(entry, undoable=False, undone=True))
    session.log.memo = {"undid": entry.id}
    reply = reply_for(session, UNDONE, entry, restored)
    reply.report.say(*passed_over(session, entry))
    reply.controls.append(offer_redo(session, entry, len(changes)))
    return reply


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


def _check_player(session: Session, entry: Entry, changes: list[Change]) -> None:
    """Refuse what only the gamemaster may undo."""
    if Note.of(entry).chance and entry.campaign:
        raise Refusal("Dice or cards decided your last change, so only the gamemaster can undo it. Ask them.")
    later = Search(campaign=entry.campaign, after=entry.id, undoable=True)
    made_a_character = any(change.address.kind == Character.kind and change.created for change in changes)
    if made_a_character and entry.campaign and any(known_changes(session, replace(later, channel=entry.channel))):
        # They surely mean the later change, and would be sorry to lose a sheet.
        raise Refusal("The last change here is not yours, so only the gamemaster can undo it. Ask them.")
    for key in {entry.character, *(change.address.key for change in changes)} - {""}:
        since = replace(later, character=key)
        if any(session.transaction.entries(since) if key == entry.character else known_changes(session, since)):
            raise Refusal("Something done since builds on your last change, so only the gamemaster can undo it.")
