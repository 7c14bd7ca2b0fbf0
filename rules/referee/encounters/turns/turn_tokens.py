"""What a turn's buttons carry, so that they work during that turn and never again.

An undo brings a turn back with its old id. So a ticket also counts the times that the turn has been passed,
which is kept in the journal, where an undo does not reach.
"""

from rules.errors import Refusal
from rules.referee.core.session import Session
from rules.referee.core.store import Entry
from rules.referee.encounters.records import Encounter
from rules.referee.journal.entries import Note, rewrite
from rules.text import code


def ticket(session: Session, fight: Encounter) -> str:
    entry = _beginning(session, fight)
    return f"{fight.turn.id}.{Note.of(entry).memo.get('passed', 0) if entry else 0}"


def retire_ticket(session: Session, fight: Encounter) -> None:
    if entry := _beginning(session, fight):
        note = Note.of(entry)
        note.memo["passed"] = note.memo.get("passed", 0) + 1
        rewrite(session, entry, note)


def redeem(session: Session, shown: str) -> Encounter:
    """The encounter, if it is still at the turn that a button was made for."""
    fight = session.fight
    if fight is None or shown != ticket(session, fight):
        raise Refusal(f"That turn is over, so nothing has changed. See whose it is with {code('/encounter show')}.")
    return fight


def _beginning(session: Session, fight: Encounter) -> Entry | None:
    entry = None if fight.turn.id == session.reserved_id else session.transaction.entry(fight.turn.id)
    return entry if entry and entry.campaign == session.campaign_key else None
