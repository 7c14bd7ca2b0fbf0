"""Runs after every command: marks trackers for a refresh, and keeps the hidden out of the reply."""

from collections.abc import Mapping
from dataclasses import replace

from rules.referee.core.records import Character
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.core.store import Address, Record
from rules.referee.encounters.display.tracker import due
from rules.referee.encounters.hiding import is_hidden
from rules.referee.encounters.records import LISTED, Encounter


def keep_up(session: Session, reply: Reply, changed: Mapping[Address, Record | None]) -> Encounter | None:
    """Mark trackers for a refresh. Returns the encounter whose hidden combatants the reply must not name."""
    reply.trackers = dict.fromkeys(due(session, changed), False) | reply.trackers
    reply.then = [each for further in reply.then for each in (replace(further, then=[]), *further.then)]
    if not session.campaign_key:
        return session.loaded_fight
    if _concerns_only_the_hidden(session, changed):
        reply.private = True
    here = Address(Encounter.kind, session.encounter_scope, str(session.caller.channel))
    before = session.transaction.get(here)
    record = changed.get(here, before)
    if here in changed and session.loaded_fight and session.log.undoable:
        session.log.memo[LISTED] = session.loaded_fight.stored_ids
    return session.fight if record and record.hidden and _met_the_hidden(session, record) else session.loaded_fight


def _concerns_only_the_hidden(session: Session, changed: Mapping[Address, Record | None]) -> bool:
    """Whether a hidden combatant acted, and changed nobody in sight. An attack settles for itself who sees it."""
    actor = session.log.character
    if not session.gm or session.log.visibility or not (actor and session.ledger.holds(actor)):
        return False
    touched = (session.by_key(address.key) for address in changed if address.kind == Character.kind)
    return is_hidden(session, actor) and all(sheet and is_hidden(session, sheet) for sheet in touched)


def _met_the_hidden(session: Session, encounter: Record) -> bool:
    """If not, a name in the reply is a coincidence, such as a table's row, and blanking it would be a hint."""
    opened = session.ledger.opened(Character)
    fighters = Encounter.model_validate_json(encounter.body).fighters if opened else []
    return any(fighter.hidden and fighter.character in opened for fighter in fighters)
