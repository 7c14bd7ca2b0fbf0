"""Making room: a gamemaster deletes an ended campaign, and a manager removes what one member has made."""

from collections import Counter

from rules.errors import Refusal
from rules.referee.campaigns.choosing import named
from rules.referee.campaigns.managing import free_channels
from rules.referee.core.actions import Press, action, confirm
from rules.referee.core.ledger import SERVER
from rules.referee.core.records import Campaign, Character, Rationed
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.core.shares import made_by, maker_of
from rules.referee.core.store import Address, Record
from rules.referee.encounters.combatants.saved import SavedNpc
from rules.referee.tables.records import OwnTable, TableRows
from rules.report import Report
from rules.text import code, listing, mention, plural, shorten

KINDS: dict[str, type[Rationed]] = {
    "characters": Character,
    "campaigns": Campaign,
    "tables": OwnTable,
    "npcs": SavedNpc,
}
MEMBERS_SHOWN = 10

_UNDO = f"{code('/undo')} in this channel brings everything back."
_UNDO_BUT_LOG = f"{code('/undo')} in this channel brings back all but the log, which goes for good."


def ask_to_delete(session: Session, name: str) -> Reply:
    campaign = _deletable(session, named(session, name))
    yes = _delete.button("Delete", session.ledger.key(campaign), style="danger")
    return confirm(f"Delete {campaign.name}?", f"Its characters and all else in it go too. {_UNDO_BUT_LOG}", yes)


def show_usage(session: Session) -> Reply:
    """Who has made the most of each kind."""
    _need_manager(session)
    transaction = session.transaction
    report = Report("Who holds what", [f"Remove a member's with {code('/manage remove')}."])
    for kind in KINDS.values():
        makers = Counter(maker_of(transaction, record) for record in transaction.records(kind.kind).values())
        lines = [f"{makers.total():,} of {kind.most:,}; each member may make {kind.share:,}."]
        lines += [f"{mention(user)}: {count:,}" for user, count in makers.most_common(MEMBERS_SHOWN) if user]
        report.show(f"{kind.noun[0].upper()}{kind.noun[1:]}s", "\n".join(lines))
    return Reply(report, private=True)


def ask_to_remove(session: Session, user: int, what: str) -> Reply:
    records = _removable(session, user, what)
    names = shorten(listing(record.name for record in records.values()), 300)
    contents = f"Their characters go with them. {_UNDO_BUT_LOG}" if KINDS[what] is Campaign else _UNDO
    yes = _remove.button("Remove", user, what, len(records), style="danger")
    question = f"Remove {plural(len(records), KINDS[what].noun)}?"
    listed = f": {names}" if KINDS[what] is Campaign else ""  # a character's name may be a gamemaster's secret
    return confirm(question, f"{mention(user)} made them{listed}. {contents}", yes)


@action("delete-campaign")
def _delete(session: Session, press: Press) -> Reply:
    campaign = _deletable(session, session.ledger.get(Campaign, SERVER, press.args[0]))
    _remove_campaign(session, campaign)
    return Reply(Report(f"Deleted {campaign.name}", [_UNDO_BUT_LOG]), private=True, replace=True)


@action("remove-made")
def _remove(session: Session, press: Press) -> Reply:
    user = press.number()
    what = press.args[1]
    records = _removable(session, user, what)
    if len(records) != press.number(2):
        raise Refusal(f"What they hold has changed since you asked. Run {code('/manage remove')} again.")
    for address in records:
        if address.kind == OwnTable.kind:
            session.ledger.place(Address(TableRows.kind, SERVER, address.key), None)
        if address.kind != Campaign.kind:
            session.ledger.place(address, None)
        elif campaign := session.ledger.get(Campaign, SERVER, address.key):
            _remove_campaign(session, campaign)
    if session.campaign is None:
        session.enter("")  # this channel's may be among them, and an undo looks for what was done outside one
    undo = _UNDO_BUT_LOG if KINDS[what] is Campaign else _UNDO
    report = Report(f"Removed {plural(len(records), KINDS[what].noun)}", [f"{mention(user)} made them.", undo])
    return Reply(report, private=True, replace=True)


def _deletable(session: Session, campaign: Campaign | None) -> Campaign:
    caller = session.caller
    if campaign is None or not (caller.manager or caller.user in campaign.gms):
        raise Refusal(f"That campaign is gone, or is not yours. Run {code('/campaign delete')} again.")
    if campaign.channels:
        raise Refusal(f"{campaign.name} is running. First use {code('/campaign end')} in its channel.")
    return campaign


def _removable(session: Session, user: int, what: str) -> dict[Address, Record]:
    """What they made, but for characters that someone else plays."""
    _need_manager(session)
    made = made_by(session.transaction, KINDS[what], user)
    records = {address: record for address, record in made.items() if record.owner in (0, user)}
    if not records:
        raise Refusal(f"{mention(user)} has made no {what} here. See who has with {code('/manage usage')}.")
    return records


def _remove_campaign(session: Session, campaign: Campaign) -> None:
    free_channels(session, campaign)
    for address in session.transaction.records(campaign=session.ledger.key(campaign)):
        session.ledger.place(address, None)
    session.transaction.drop_log(session.ledger.key(campaign))
    session.ledger.remove(campaign)


def _need_manager(session: Session) -> None:
    session.need_store()
    if not session.caller.manager:
        raise Refusal("Only someone with Manage Server can do that. Ask one of them.")
