"""The last step before a report is sent: its reader's view, in the campaign's style."""

from rules.referee.core import secrecy
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.display.compact import compact
from rules.referee.display.explaining import game_of
from rules.referee.display.terms import with_terms
from rules.referee.house.wording import mark
from rules.report import Report
from rules.text import is_aside


def offer_details(session: Session, reply: Reply) -> None:
    """Give *Details* to a roll that can be explained, and to a public reply that holds the gamemaster's secrets."""
    report = reply.report
    if secrecy.offers_details(reply):
        return
    if session.campaign_key and (report.method or (not reply.private and report.has_secrets)):
        reply.controls.append(secrecy.details.button("Details", session.entry_id))
    elif report.method:
        reply.controls.append(secrecy.how_it_is_rolled.button("Details", report.method))


def presented(session: Session, reply: Reply) -> Report:
    report = reply.report.view(gm=reply.private and session.gm)
    mark(session.house, report)
    campaign = session.campaign
    rolled_in = game_of(report)
    if rolled_in and campaign and campaign.compact:
        return compact(report, rolled_in)
    if session.campaign_key and secrecy.offers_details(reply):
        report.lines = [line for line in report.lines if not is_aside(line)]
    if rolled_in:
        return with_terms(report, rolled_in)
    if campaign and (report.headline or "Status" in report.fields):
        return with_terms(report, session.game())
    return report
