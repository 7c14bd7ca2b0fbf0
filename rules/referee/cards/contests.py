"""A Time Card in a contest: drawn with it, or afterwards from its button."""

from dataclasses import replace
from fractions import Fraction

from rules.cards.deck import deck_of
from rules.cards.effect import next_effects
from rules.cards.hand import Hand
from rules.cards.waiting import card_modifier, has_card
from rules.errors import Refusal
from rules.plugin.contract.checks import CheckRequest, chance
from rules.plugin.contract.game import Game
from rules.plugin.model.sheet import Sheet
from rules.referee.core.actions import ActionName
from rules.referee.core.replies import Button
from rules.referee.core.session import Session
from rules.referee.core.store import Search
from rules.referee.journal.entries import Note
from rules.report import Report
from rules.text import code

DRAW = ActionName("contest-card")
ADD = ActionName("contest-acquired")


def with_card(session: Session, game: Game, request: CheckRequest, report: Report) -> tuple[CheckRequest, Fraction]:
    """The request as a drawn card shifts it, and its chance of success before the draw."""
    effects = card_chances(session, request).items()
    shares = [share * chance(game.checks.prepare(session, shifted(request, effect)).judge) for effect, share in effects]
    drawn, _ = session.draw_card(request.sheet, report)
    return shifted(request, drawn), sum(shares, Fraction())


def card_chances(session: Session, request: CheckRequest) -> dict[int, Fraction]:
    """The chance of each effect that the next card could have on it."""
    if has_card(request.modifiers):
        raise Refusal(f"A contest takes one Time Card. Leave out either {code('card:true')} or that modifier.")
    return next_effects(deck_of(session.world), request.sheet.part(Hand) if request.sheet else Hand())


def shifted(request: CheckRequest, effect: int) -> CheckRequest:
    return replace(request, modifiers=(*request.modifiers, card_modifier(effect)))


def offer_card(session: Session, game: Game, request: CheckRequest) -> list[Button]:
    if game.checks.cards and session.campaign_key and not has_card(request.modifiers):
        session.log.memo["card"] = 0  # later, the entry that gave it its card
        return [DRAW.button("Draw a Time Card", session.entry_id, style="primary")]
    return []


def offer_to_add(session: Session, sheet: Sheet, effect: int) -> list[Button]:
    """For an acquired card just played, if the last thing that the character did was a contest with no card."""
    search = Search(session.campaign_key, character=session.key(sheet), undoable=True, limit=1)
    last = next(iter(session.transaction.entries(search)), None)
    if not effect or last is None or last.channel != session.caller.channel or not is_open(session, Note.of(last)):
        return []
    return [ADD.button("Add it to the last contest", last.id, session.entry_id, effect, style="primary")]


def is_open(session: Session, note: Note) -> bool:
    """A contest takes one card, unless that one is undone."""
    if "card" not in note.memo:
        return False
    return not note.memo["card"] or bool((given := session.transaction.entry(note.memo["card"])) and given.undone)
