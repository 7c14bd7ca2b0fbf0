"""Finds a campaign by name among those that someone runs, ended ones included."""

from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime

from rules.errors import Refusal
from rules.names import Catalog, fold
from rules.referee.core.ledger import SERVER
from rules.referee.core.records import Campaign
from rules.referee.core.session import Session
from rules.referee.core.store import Search
from rules.referee.core.suggestions import Options, names
from rules.text import code, listing


@dataclass(frozen=True)
class Listed:
    name: str
    """The campaign's own or, where several share that, with a number, the game and how it stands."""
    campaign: Campaign
    aliases: tuple[str, ...] = ()


def choose(session: Session, name: str | None) -> Campaign:
    """The one named. Where that leaves a choice, the one that ended in this channel, or else the only one running."""
    mine = _mine(session)
    if not mine:
        raise Refusal(f"You are the gamemaster of no campaign here. Start one with {code('/campaign start')}.")
    meant = [each for each in mine if not name or fold(each.campaign.name) == fold(name)]
    if name and not meant:
        return mine.find(name).campaign
    if ended := _last_ended_here(session, [each.campaign for each in meant]):
        return ended
    likely = [each for each in meant if each.campaign.channels] or meant
    if len(likely) > 1:
        raise _ambiguous(likely)
    return likely[0].campaign


def named(session: Session, name: str) -> Campaign:
    """The one named, with no guess between two of one name."""
    return _mine(session).find(name).campaign


def campaign_names(session: Session, text: str, options: Options) -> list[str]:
    return names(_mine(session), text)


def ended_names(session: Session, text: str, options: Options) -> list[str]:
    return [each.name for each in _mine(session).suggest(text) if not each.campaign.channels]


def _ambiguous(several: list[Listed]) -> Refusal:
    return Refusal(f"Say which campaign, with {code('name:')}: {listing((each.name for each in several[:8]), 'or')}.")


def _mine(session: Session) -> Catalog[Listed]:
    """Running campaigns first, then the most recently started. A manager has them all."""
    caller = session.caller
    mine = [each for each in session.ledger.all(Campaign, SERVER) if caller.manager or caller.user in each.gms]
    namesakes = Counter(fold(each.name) for each in mine)
    numbers: Counter[str] = Counter()
    listed = []
    for campaign in mine:
        key = fold(campaign.name)
        numbers[key] += 1
        if namesakes[key] == 1:
            listed.append(Listed(campaign.name, campaign))
        else:
            numbered = f"{campaign.name} #{numbers[key]}"
            listed.append(Listed(f"{numbered} ({_standing(session, campaign)})", campaign, (numbered,)))
    listed.sort(key=lambda each: bool(each.campaign.channels))
    return Catalog("campaign of yours", reversed(listed))


def _standing(session: Session, campaign: Campaign) -> str:
    if campaign.channels:
        return f"{campaign.game}, running"
    last = session.transaction.entries(Search(session.ledger.key(campaign), limit=1))
    day = f" {datetime.fromtimestamp(last[0].at, UTC):%Y-%m-%d}" if last else ""
    return f"{campaign.game}, ended{day}"


def _last_ended_here(session: Session, campaigns: list[Campaign]) -> Campaign | None:
    """Of those that have ended, the last to be played in this channel, or in this thread's channel."""
    played = [
        (entry.id, campaign)
        for campaign in campaigns
        if not campaign.channels
        for channel in filter(None, (session.caller.channel, session.caller.parent))
        for entry in session.transaction.entries(Search(session.ledger.key(campaign), channel=channel, limit=1))
    ]
    return max(played, key=lambda pair: pair[0])[1] if played else None
