"""Who may add tables, and whose each one is. Anyone can start a campaign, so being a gamemaster opens no other's."""

from rules.errors import Refusal
from rules.referee.core.ledger import SERVER
from rules.referee.core.records import Campaign
from rules.referee.core.session import Session
from rules.referee.core.store import Search
from rules.referee.journal.entries import Note
from rules.referee.journal.log import walk
from rules.referee.tables.records import OwnTable
from rules.text import code


def is_keeper(session: Session) -> bool:
    """Whether they manage tables here: a manager, this campaign's gamemaster, or outside a campaign any gamemaster."""
    if session.gm or session.caller.manager:
        return True
    if session.campaign_key:
        return False
    return any(each.channels and session.caller.user in each.gms for each in session.ledger.all(Campaign, SERVER))


def need_keeper(session: Session) -> None:
    session.need_store()
    if not is_keeper(session):
        raise Refusal(
            "Only a gamemaster, or someone with Manage Server, can manage tables. "
            f"Ask one, or become one with {code('/campaign start')}."
        )


def keeps(session: Session, own: OwnTable) -> bool:
    """Whether the person asking may change this table, and see it while it is hidden."""
    return session.caller.manager or session.caller.user in _keepers(session, own)


def need_to_keep(session: Session, own: OwnTable) -> OwnTable:
    if not keeps(session, own):
        raise Refusal(
            f"{own.name} is another gamemaster's table. Ask them, or someone with Manage Server, "
            f"or keep a copy of your own with {code('/table export')}."
        )
    return own


def may_link(session: Session, origin: OwnTable, target: OwnTable) -> bool:
    """A link reads a hidden table only if both are one campaign's, or the link's author may see that table."""
    if not target.hidden or (origin.campaign and origin.campaign == target.campaign):
        return True
    return _author(session, origin) in _keepers(session, target)


def _keepers(session: Session, own: OwnTable) -> list[int]:
    """The gamemasters of its campaign or, if it has none, its author."""
    if own.campaign and (campaign := session.ledger.get(Campaign, SERVER, own.campaign)):
        return campaign.gms
    author = _author(session, own)
    return [author] if author else []


def _author(session: Session, own: OwnTable) -> int:
    """For a table that records no author, it is whoever first changed it other than by rolling."""
    if own.author is not None:
        return own.author
    entries = walk(session.transaction, Search(character=session.ledger.key(own)))
    actors = [entry.actor for entry in entries if not Note.of(entry).chance]
    return actors[-1] if actors else 0
