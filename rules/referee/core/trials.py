"""Autocomplete that runs its command on each suggestion first, so that it offers none that would be refused."""

from collections.abc import Callable
from itertools import islice

from rules.dice.source import Dice
from rules.errors import Refusal
from rules.names import MAX_SUGGESTIONS
from rules.referee.core.session import Session
from rules.referee.core.suggestions import Offer, Options, Suggest

Attempt = Callable[[Session, str, Options], object]
"""Runs the command with one value and the other options. It may change models, but must not write to the store."""


def tried(suggest: Suggest, attempt: Attempt) -> Suggest:
    """If none would do, the fault may lie elsewhere. Then enough are offered for the command to say what it is."""

    def offers(session: Session, text: str, options: Options) -> list[Offer]:
        accepted = []
        blameless = []
        for offer in islice(suggest(session, text, options), MAX_SUGGESTIONS):
            value = offer if isinstance(offer, str) else offer[1]
            session.breathe()
            try:
                attempt(Session(session.transaction, session.caller, Dice()), value, options)
            except Refusal as refusal:
                if text or value not in str(refusal):
                    blameless.append(offer)
            else:
                accepted.append(offer)
        return accepted or blameless

    return offers
