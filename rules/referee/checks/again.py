"""*Roll again*. In a campaign the request is in the journal; elsewhere the button itself holds it."""

from abc import abstractmethod
from typing import ClassVar

from rules.plugin.model.parts import Model
from rules.referee.core.actions import ActionName
from rules.referee.core.replies import Button, Reply
from rules.referee.core.session import Session

FROM_JOURNAL = ActionName("again")
FROM_BUTTON = ActionName("repeat")


class Request(Model):
    """A roll that can be repeated. Old buttons list its fields in order, so new ones go last."""

    verb: ClassVar[str]
    """Its stored name. Each kind is listed in `repeats.REQUESTS`."""

    @abstractmethod
    def run(self, session: Session) -> Reply: ...

    def again_button(self, session: Session) -> Button:
        if session.campaign_key:
            fields = self.model_dump(exclude_defaults=True)
            session.log.memo["again"] = {"verb": self.verb, "secret": session.secret, "fields": fields}
            return FROM_JOURNAL.button("Roll again", session.entry_id)
        values = ["" if value is None else int(value) if isinstance(value, bool) else value for _, value in self]
        return FROM_BUTTON.button("Roll again", self.verb, int(session.secret), *values)
