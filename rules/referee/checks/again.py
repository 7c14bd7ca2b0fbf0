"""*Roll again*. In a campaign the request is in the journal; elsewhere the button itself holds it."""

from abc import abstractmethod
from typing import Any, ClassVar

from rules.plugin.model.parts import Model
from rules.referee.core.actions import Press, action
from rules.referee.core.replies import Button, Reply
from rules.referee.core.session import Session
from rules.referee.journal.entries import Note, recall
from rules.text import mention


class Request(Model):
    """A roll that can be repeated. Old buttons list its fields in order, so new ones go last."""

    verb: ClassVar[str]

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        _VERBS[cls.verb] = cls

    @abstractmethod
    def run(self, session: Session) -> Reply: ...

    def again_button(self, session: Session) -> Button:
        if session.campaign_key:
            fields = self.model_dump(exclude_defaults=True)
            session.log.memo["again"] = {"verb": self.verb, "secret": session.secret, "fields": fields}
            return _from_journal.button("Roll again", session.entry_id)
        values = ["" if value is None else int(value) if isinstance(value, bool) else value for _, value in self]
        return _from_button.button("Roll again", self.verb, int(session.secret), *values)


_VERBS: dict[str, type[Request]] = {}


def recalled(note: Note) -> Request:
    """The request behind a journalled roll."""
    again = note.memo["again"]
    return _VERBS[again["verb"]].model_validate(again["fields"])


@action("again")
def _from_journal(session: Session, press: Press) -> Reply:
    _, note = recall(session, press.number())
    return _repeat(session, recalled(note), secret=note.memo["again"]["secret"])


@action("repeat")
def _from_button(session: Session, press: Press) -> Reply:
    verb, secret, *values = press.args
    kind = _VERBS[verb]
    fields = {name: value for name, value in zip(kind.model_fields, values, strict=False) if value}
    return _repeat(session, kind.model_validate(fields), secret=secret == "1")


def _repeat(session: Session, request: Request, *, secret: bool) -> Reply:
    session.secret = secret
    reply = request.run(session)
    reply.report.say(f"A repeat, rolled again by {mention(session.caller.user)}.")
    return reply
