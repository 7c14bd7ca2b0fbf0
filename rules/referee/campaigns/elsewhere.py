"""Ending an encounter from another channel, as when its own thread has been deleted."""

from rules.referee.core.actions import Press, action
from rules.referee.core.ledger import Ledger
from rules.referee.core.records import Character
from rules.referee.core.replies import MENU_OPTIONS, Reply
from rules.referee.core.session import Session
from rules.referee.core.store import Address
from rules.referee.encounters.records import Encounter
from rules.referee.encounters.turns import rounds
from rules.report import Report
from rules.text import channel_link, shorten


def end_here_or_choose(session: Session) -> Reply:
    """End this channel's encounter. With none here, offer the gamemaster the campaign's others."""
    if session.fight or not session.gm:
        return rounds.end(session)
    others = list(session.transaction.records(Encounter.kind, session.campaign_key))[:MENU_OPTIONS]
    if not others:
        return rounds.end(session)  # which refuses
    report = Report("There is no encounter here", ["Pick one to end, even if its thread is gone."])
    options = []
    for number, address in enumerate(others, 1):
        outline = _outline(session.ledger, session.campaign_key, address)
        report.say(f"{number}. {channel_link(int(address.key))}: {outline}")
        options.append((f"{number}. {outline}", address.key))
    return Reply(report, private=True, controls=[_end.menu("End an encounter…", options)])


@action("end-elsewhere")
def _end(session: Session, press: Press) -> Reply:
    """It is journalled in this channel, where an undo can reach it."""
    asker = session.caller
    session.caller = asker._replace(channel=int(press.values[0]))
    reply = rounds.end(session)
    session.caller = asker
    session.loaded_fight = None
    return Reply(reply.report, private=True, replace=True)


def _outline(ledger: Ledger, campaign: str, address: Address) -> str:
    """Its round, and who is in it."""
    encounter = ledger.read(Encounter, address.scope, address.key) or Encounter()
    keys = {fighter.character for fighter in encounter.fighters}
    labels = [*ledger.labels(Character, address.scope), *ledger.labels(Character, campaign)]
    names = ", ".join(label.name for label in labels if label.key in keys)
    stage = f"Round {encounter.round}" if encounter.round else "Not begun"
    return shorten(f"{stage}: {names or 'nobody'}", 80)
