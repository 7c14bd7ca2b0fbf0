"""Answers *Roll again*, for every kind of roll that has the button."""

from rules.referee.checks.again import FROM_BUTTON, FROM_JOURNAL, Request
from rules.referee.checks.calls import CalledCheck
from rules.referee.checks.rolls import RollAsk
from rules.referee.checks.skills import CheckAsk
from rules.referee.core.actions import Press, action
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.journal.entries import Note, recall
from rules.referee.tables.rolling import TableAsk
from rules.text import mention, stressed

_KINDS: tuple[type[Request], ...] = (CalledCheck, CheckAsk, RollAsk, TableAsk)
REQUESTS = {kind.verb: kind for kind in _KINDS}


def recalled(note: Note) -> Request:
    """The request behind a journalled roll."""
    again = note.memo["again"]
    return REQUESTS[again["verb"]].model_validate(again["fields"])


@action(FROM_JOURNAL.name)
def _from_journal(session: Session, press: Press) -> Reply:
    _, note = recall(session, press.number())
    return _repeat(session, recalled(note), secret=note.memo["again"]["secret"])


@action(FROM_BUTTON.name)
def _from_button(session: Session, press: Press) -> Reply:
    verb, secret, *values = press.args
    kind = REQUESTS[verb]
    fields = {name: value for name, value in zip(kind.model_fields, values, strict=False) if value}
    return _repeat(session, kind.model_validate(fields), secret=secret == "1")


def _repeat(session: Session, request: Request, *, secret: bool) -> Reply:
    session.secret = secret
    reply = request.run(session)
    reply.report.say(stressed(f"A repeat, rolled again by {mention(session.caller.user)}."))
    return reply
