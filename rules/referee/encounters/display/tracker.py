"""The pinned message that keeps itself current: when it is due a refresh, and what it should then hold."""

from collections.abc import Iterator, Mapping
from typing import ClassVar, NamedTuple

from rules.referee.core.ledger import SERVER, Stored
from rules.referee.core.records import Campaign, Character, encounter_scope
from rules.referee.core.replies import Reply
from rules.referee.core.secrecy import veil_hidden
from rules.referee.core.session import Session
from rules.referee.core.store import Address, Label, Record
from rules.referee.encounters.display.board import tracker_view
from rules.referee.encounters.records import Encounter
from rules.referee.maps.records import BattleMap, Fog
from rules.report import Report


class Tracker(Stored):
    """In the server's scope, under a channel's id. It mirrors what Discord has, so undo leaves it alone."""

    kind: ClassVar[str] = "tracker"
    travels: ClassVar[bool] = False
    name: str
    """The key of its campaign."""
    message: int = 0
    may_post: bool = True
    may_pin: bool = True
    warned: str = ""
    """What a gamemaster has been told that it cannot do: `post` or `pin`."""


class Wanted(NamedTuple):
    tracker: Tracker
    reply: Reply | None
    """None once the encounter is over."""


def due(session: Session, changed: Mapping[Address, Record | None]) -> Iterator[int]:
    """The channels whose trackers these changes may have put out of date."""
    yield from (int(address.key) for address in changed if address.kind in (Encounter.kind, BattleMap.kind, Fog.kind))
    keys = {address.key for address in changed if address.kind in (Character.kind, Campaign.kind)}
    if keys:
        campaigns = keys | {address.scope.partition("/")[0] for address in changed}
        for label in session.ledger.labels(Tracker, SERVER):
            if label.name in keys or (label.name in campaigns and _features(session, label, keys)):
                yield int(label.key)


def wanted(session: Session) -> Wanted:
    """For the session's channel, which need not be where the command was given."""
    tracker = session.ledger.read(Tracker, SERVER, session.caller.channel) or Tracker(name="")
    if not session.campaign_key and session.caller.parent is None:
        session.enter(tracker.name)  # a thread has no binding of its own
    campaign = session.campaign
    fight = session.fight if campaign and campaign.channels else None
    if fight is None:
        return Wanted(tracker, None)
    tracker.name = session.campaign_key
    reply = tracker_view(session, fight)
    reply.report = veil_hidden(fight, reply.report).view(gm=False)
    return Wanted(tracker, reply)


def remember(session: Session, tracker: Tracker | None) -> Reply:
    """Store or forget this channel's tracker, out of sight of the log and of undo."""
    session.ledger.place(Address(Tracker.kind, SERVER, str(session.caller.channel)), tracker)
    session.log.undoable, session.log.visibility = False, "none"
    return Reply(Report("Tracker"), private=True)


def _features(session: Session, tracker: Label, keys: set[str]) -> bool:
    """Whether any of these characters is in its encounter. Keys are random, so a search of the text will do."""
    scope = encounter_scope(tracker.name, int(tracker.key))
    record = session.transaction.get(Address(Encounter.kind, scope, tracker.key))
    return record is not None and any(key in record.body for key in keys)
