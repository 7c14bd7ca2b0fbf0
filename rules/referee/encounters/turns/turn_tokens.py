"""What a turn's buttons carry, so that they work during that turn and never again.

An undo brings a turn back with its old id. So a token also counts the times that the turn has been passed,
which is kept in the journal, where an undo does not reach.
"""

from rules.errors import Refusal
from rules.referee.core.session import Session
from rules.referee.core.store import Entry
from rules.referee.encounters.records import Encounter
from rules.referee.journal.entries import Note, rewrite
from rules.text import code


def turn_token(session: Session, fight: Encounter) -> str:
    entry = _opening_entry(session, fight)
    return f"{fight.turn.id}.{Note.of(entry).memo.get('passed', 0) if entry else 0}"


def retire_token(session: Session, fight: Encounter) -> None:
    """Count a passing of the present turn, which spends its buttons."""
    if entry := _opening_entry(session, fight):
        note = Note.of(entry)
        note.memo["passed"] = note.memo.get("passed", 0) + 1
        rewrite(session, entry, note)


def is_current(session: Session, fight: Encounter, token: str) -> bool:
    return token == turn_token(session, fight)


def need_turn(session: Session, token: str) -> Encounter:
    """The encounter, if it is still at the turn that a button was made for."""
    fight = session.fight
    if fight is None or not is_current(session, fight, token):
        raise Refusal(f"That turn is over, so nothing has changed. See whose it is with {code('/encounter show')}.")
    return fight


def _opening_entry(session: Session, fight: Encounter) -> Entry | None:
    entry = None if fight.turn.id == session.reserved_id else session.transaction.entry(fight.turn.id)
    return entry if entry and entry.campaign == session.campaign_key else None
