"""Starting, sharing out and ending a campaign."""

from itertools import count

from rules.errors import Refusal
from rules.games.registry import game_called
from rules.names import MAX_NAME, checked_name, fold
from rules.referee.campaigns.choosing import choose
from rules.referee.campaigns.starter import starter_buttons
from rules.referee.cards.decks import begin_campaign
from rules.referee.core.ledger import SERVER
from rules.referee.core.records import Binding, Campaign, Character
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.report import Report
from rules.text import channel_link, code, listing, mention

MAX_GMS, MAX_CHANNELS = 20, 50
PARTY_SHOWN = 12


def start(session: Session, game: str, name: str | None) -> Reply:
    rules = game_called(game)
    campaign = establish(session, Campaign(name=checked_name(name or f"{rules.name} campaign"), game=rules.id))
    report = Report(f"{campaign.name} begins", [f"{mention(session.caller.user)} is the gamemaster."])
    report.footer = rules.name if name else ""
    begin_campaign(session, report)
    steps = (
        f"Players: {code('/character create')} with just a name, then {code('/skill')}.",
        f"Gamemaster: {code('/encounter start')} for a fight, {code('/undo')} for a mistake.",
        f"Anyone: {code('/help')}, or the buttons to play at once.",
    )
    return Reply(report.show("Next", "\n".join(steps)), controls=starter_buttons())


def establish(session: Session, campaign: Campaign) -> Campaign:
    """Store a new campaign in this channel, with the person asking as its gamemaster."""
    session.need_store()
    _need_free_channel(session)
    campaign.name = _unused(session, campaign.name)
    campaign.gms = [session.caller.user]
    campaign.channels = []
    _bind(session, session.ledger.put(campaign, SERVER))
    return campaign


def show(session: Session) -> Reply:
    campaign = session.need_campaign()
    party = [label.name for label in session.ledger.labels(Character, session.campaign_key) if not label.hidden]
    report = Report(campaign.name).show("Game", f"{session.game().name} ({campaign.game})")
    report.show("Gamemaster", listing(map(mention, campaign.gms)) or "nobody")
    report.show("Channels", " ".join(map(channel_link, campaign.channels)))
    report.show("Adventure", f"{campaign.adventure} {campaign.adventure_name}".strip())
    more = f" and {len(party) - PARTY_SHOWN} more" if party[PARTY_SHOWN:] else ""
    report.show("Party", ", ".join(party[:PARTY_SHOWN]) + more if party else "nobody yet")
    return Reply(report.show("Entered dice, cards and scores", _who_enters(campaign)))


def appoint(session: Session, user: int | None, *, remove: bool) -> Reply:
    campaign = session.need_campaign() if session.caller.manager else session.need_gm("appoint gamemasters")
    user = user or session.caller.user
    if remove and user not in campaign.gms:
        raise Refusal(f"{mention(user)} is not a gamemaster here. See who is with {code('/campaign show')}.")
    if remove:
        campaign.gms.remove(user)
    elif user not in campaign.gms:
        campaign.gms.append(user)
    if not campaign.gms:
        raise Refusal("A campaign needs a gamemaster. Appoint another first.")
    if len(campaign.gms) > MAX_GMS:
        raise Refusal(f"A campaign can have {MAX_GMS} gamemasters. Remove one first.")
    report = Report("Gamemasters changed", [f"{mention(user)} is {'no longer' if remove else 'now'} a gamemaster."])
    return Reply(report.show("Gamemaster", listing(map(mention, campaign.gms))))


def link(session: Session, name: str | None) -> Reply:
    """Add this channel to a campaign. One that has ended starts again."""
    session.need_store()
    _need_free_channel(session)
    campaign = choose(session, name)
    if len(campaign.channels) >= MAX_CHANNELS:
        raise Refusal(f"A campaign can have {MAX_CHANNELS} channels. Use a thread, which follows its channel.")
    if not campaign.channels:
        campaign.name = _unused(session, campaign.name)
    _bind(session, campaign)
    report = Report(f"This channel joins {campaign.name}")
    return Reply(report.show("Channels", " ".join(map(channel_link, campaign.channels))))


def settings(session: Session, entered: str | None, name: str | None, replies: str | None = None) -> Reply:
    campaign = session.need_gm("change the campaign's settings")
    if entered:
        campaign.gm_enters = entered == "gm"
    if replies:
        campaign.compact = replies == "compact"
    if name:
        name = checked_name(name)
        campaign.name = name if fold(name) == fold(campaign.name) else _unused(session, name)
    report = Report(f"{campaign.name}: settings").show("Entered dice, cards and scores", _who_enters(campaign))
    report.show("Replies", "compact" if campaign.compact else "full")
    return Reply(report, private=not (entered or name or replies))


def end(session: Session) -> Reply:
    campaign = session.need_campaign() if session.caller.manager else session.need_gm("end the campaign")
    free_channels(session, campaign)
    again = f"Its characters and log are kept. {code('/campaign link')} takes it up again."
    return Reply(Report(f"{campaign.name} has ended", [again]))


def free_channels(session: Session, campaign: Campaign) -> None:
    for channel in campaign.channels:
        if binding := session.ledger.get(Binding, SERVER, channel):
            session.ledger.remove(binding)
    campaign.channels = []


def _bind(session: Session, campaign: Campaign) -> None:
    key = session.ledger.key(campaign)
    campaign.channels.append(session.caller.channel)
    session.ledger.put(Binding(campaign=key), SERVER, session.caller.channel)
    session.enter(key)


def _need_free_channel(session: Session) -> None:
    if campaign := session.campaign:
        raise Refusal(
            f"This channel belongs to {campaign.name}. Use another, or free this one with {code('/campaign end')}."
        )


def _unused(session: Session, name: str) -> str:
    """The name, numbered if a running campaign has it."""
    taken = {fold(each.name) for each in session.ledger.all(Campaign, SERVER) if each.channels}
    candidates = (name if number == 1 else f"{name[: MAX_NAME - 4]} {number}" for number in count(1))
    return next(candidate for candidate in candidates if fold(candidate) not in taken)


def _who_enters(campaign: Campaign) -> str:
    return "the gamemaster alone" if campaign.gm_enters else "anyone"
