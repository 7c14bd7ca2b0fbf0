"""A Time Card in a contest: drawn with it, or afterwards from its button."""

from dataclasses import replace
from fractions import Fraction

from rules.cards.deck import deck_of
from rules.cards.effect import next_effects
from rules.cards.hand import Hand
from rules.errors import Refusal
from rules.plugin.checks import CheckRequest, chance
from rules.plugin.game import Game
from rules.plugin.modifiers import Modifier
from rules.referee.actions import Press, action
from rules.referee.again import recalled
from rules.referee.entries import recall, rewrite
from rules.referee.replies import Button, Reply
from rules.referee.session import Session
from rules.report import Report
from rules.text import code, mention


def with_card(session: Session, game: Game, request: CheckRequest, report: Report) -> tuple[CheckRequest, Fraction]:
    """The request as a drawn card shifts it, and its chance of success before the draw."""
    effects = card_chances(session, request).items()
    shares = [share * chance(game.checks.prepare(session, shifted(request, effect)).judge) for effect, share in effects]
    drawn, _ = session.draw_card(request.sheet, report)
    return shifted(request, drawn), sum(shares, Fraction())


def card_chances(session: Session, request: CheckRequest) -> dict[int, Fraction]:
    """The chance of each effect that the next card could have on it."""
    if _has_card(request):
        raise Refusal(f"A contest takes one Time Card. Leave out either {code('card:true')} or that modifier.")
    return next_effects(deck_of(session.world), request.sheet.part(Hand) if request.sheet else Hand())


def shifted(request: CheckRequest, effect: int) -> CheckRequest:
    return replace(request, modifiers=(*request.modifiers, Modifier("Time Card", effect, "card")))


def offer_card(session: Session, game: Game, request: CheckRequest) -> list[Button]:
    if game.checks.cards and session.campaign_key and not _has_card(request):
        return [_draw.button("Draw a Time Card", session.entry_id, style="primary")]
    return []


def _has_card(request: CheckRequest) -> bool:
    return any(modifier.kind == "card" for modifier in request.modifiers)


@action("contest-card")
def _draw(session: Session, press: Press) -> Reply:
    """Once for each contest, unless that draw is undone."""
    entry, note = recall(session, press.number())
    sheet = session.characters.by_key(entry.character) if entry.character else None
    if not session.gm and session.seat.user != (sheet.owner if sheet else entry.actor):
        raise Refusal("That card is for the contest's player or the gamemaster to draw. Ask one of them.")
    if "card" in note.memo and not ((earlier := session.transaction.entry(note.memo["card"])) and earlier.undone):
        raise Refusal(f"That contest has had its Time Card. See the result in {code('/log')}.")
    note.memo["card"] = session.entry_id
    rewrite(session, entry, note)
    session.secret = note.memo["again"]["secret"]
    reply = recalled(note).model_copy(update={"card": True}).run(session)
    reply.report.say(f"The same contest, with a card drawn by {mention(session.seat.user)}.")
    return reply
