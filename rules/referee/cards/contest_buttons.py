"""The buttons that run a contest again with a Time Card."""

from rules.cards.waiting import card_modifier
from rules.errors import Refusal
from rules.referee.cards.contests import ADD, DRAW, is_open
from rules.referee.checks.again import Request
from rules.referee.checks.repeats import recalled
from rules.referee.core.actions import Press, action
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.journal.entries import recall, rewrite
from rules.text import code, mention, stressed


def _claim(session: Session, entry_id: int) -> Request:
    """The contest, to be run again with the one card that it may have."""
    entry, note = recall(session, entry_id)
    sheet = session.characters.by_key(entry.character) if entry.character else None
    if not session.gm and session.caller.user != (sheet.owner if sheet else entry.actor):
        raise Refusal("That card is for the contest's player or the gamemaster to draw. Ask one of them.")
    if not is_open(session, note):
        raise Refusal(f"That contest has had its Time Card. See the result in {code('/log')}.")
    note.memo["card"] = session.entry_id
    rewrite(session, entry, note)
    session.secret = note.memo["again"]["secret"]
    return recalled(note)


@action(DRAW.name)
def _draw(session: Session, press: Press) -> Reply:
    reply = _claim(session, press.number()).model_copy(update={"card": True}).run(session)
    reply.report.say(stressed(f"The same contest, with a card drawn by {mention(session.caller.user)}."))
    return reply


@action(ADD.name)
def _add(session: Session, press: Press) -> Reply:
    recall(session, press.number(1))  # the play must not have been undone
    contest = _claim(session, press.number())
    modifier = f"{contest.model_dump()['modifier'] or ''}, {card_modifier(press.number(2))}"
    reply = contest.model_copy(update={"modifier": modifier}).run(session)
    reply.report.say(stressed("The same contest, with the acquired card."))
    return reply
