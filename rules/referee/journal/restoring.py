"""Applies an entry's changes, backwards for `/undo` or forwards for `/redo`, and brings the encounter up to date."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.dice.source import Dice
from rules.errors import Refusal
from rules.referee.core.ledger import KINDS, Stored
from rules.referee.core.patches import Conflict
from rules.referee.core.records import Campaign
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.core.store import Address, Change, Entry, Search
from rules.referee.encounters.display.prompts import private_prompt, prompt
from rules.referee.encounters.records import LISTED, Encounter
from rules.referee.encounters.turns.order import hidden_run
from rules.referee.journal.entries import Note
from rules.referee.journal.fighter_changes import apply_by_fighter
from rules.referee.journal.log import walk


class Restored(NamedTuple):
    """A model as it was found and as it is left. None means that there is no such record."""

    address: Address
    was: Stored | None
    now: Stored | None


def restore(session: Session, entry: Entry, changes: Sequence[Change], conflict: str) -> list[Restored]:
    """Later changes to other parts of a record are kept. `conflict` is the refusal if one is in the way."""
    keys = {change.address.key for change in changes}
    restored = []
    for change in changes:
        address = change.address
        record = session.transaction.get(address)
        found = record.body if record else None
        try:
            left = _applied(entry, change, found)
        except Conflict:
            raise Refusal(conflict) from None
        kind = KINDS[address.kind]
        was, now = (kind.model_validate_json(body) if body else None for body in (found, left))
        if kind is Campaign and now is None and _has_later_changes(session, address.key):
            raise Refusal(conflict)
        if kind is not Campaign and now:
            _check_name(session, Restored(address, was, now), keys)
        session.ledger.place(address, now)
        restored.append(Restored(address, was, now))
    session.log.undoable = False
    session.log.restoring = True
    return restored


def known_changes(session: Session, search: Search) -> Iterator[Entry]:
    """Those found that the person asking can know of. Anyone else's private change is no bar to a player."""
    found = walk(session.transaction, search)
    return (each for each in found if session.gm or each.visibility != "gm" or each.actor == session.caller.user)


def refresh_encounter(session: Session, reply: Reply) -> None:
    """Refresh this channel's tracker, and post the turn's prompt again if players would see it differ."""
    campaign = session.campaign
    if not (campaign and campaign.channels and session.fight):
        return
    reply.trackers[session.caller.channel] = False
    if reply.private and session.gm and hidden_run(session.fight):
        reply.then.append(private_prompt(session, session.fight))
        return
    fresh = _prompt(session)
    stale = _prompt(Session(session.transaction, session.caller, Dice()))  # it reads what is not yet restored
    if fresh is None or (stale and _as_seen(stale) == _as_seen(fresh)):
        return
    if stale and stale.ping == fresh.ping:
        fresh.ping = ()
    reply.then.append(fresh)


def _applied(entry: Entry, change: Change, body: str | None) -> str | None:
    try:
        return change.apply(body)
    except Conflict:
        if change.address.kind != Encounter.kind:
            raise
    return apply_by_fighter(change.patch, body, Note.of(entry).memo.get(LISTED))


def _prompt(session: Session) -> Reply | None:
    fight = session.fight
    return prompt(session, fight) if fight and fight.round else None


def _as_seen(reply: Reply) -> object:
    """The last control is Details, which differs from one message to the next."""
    return reply.report.view(gm=False), reply.controls[:-1]


def _has_later_changes(session: Session, campaign: str) -> bool:
    """Whether anything but its start still stands."""
    return len(session.transaction.entries(Search(campaign=campaign, undoable=True, limit=2))) > 1


def _check_name(session: Session, restored: Restored, keys: set[str]) -> None:
    """`keys` are those of all the records that are being restored, which may swap names among themselves."""
    name = getattr(restored.now, "name", "")
    if name and name != getattr(restored.was, "name", ""):
        other = session.transaction.labels(restored.address.kind, restored.address.scope).exact(name)
        if other and other.key not in keys:
            raise Refusal(f"The name {name} has been taken since. Rename or delete its new holder first.")
