"""A Time Card in a contest: drawn with it, or afterwards from its button."""

from dataclasses import replace
from fractions import Fraction

from rules.cards.deck import deck_of
from rules.cards.effect import next_effects
from rules.cards.hand import Hand
from rules.errors import Refusal
from rules.plugin.contract.checks import CheckRequest, chance
from rules.plugin.contract.game import Game
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier
from rules.referee.checks.again import Request, recalled
from rules.referee.core.actions import Press, action
from rules.referee.core.replies import Button, Reply
from rules.referee.core.session import Session
from rules.referee.core.store import Search
from rules.referee.journal.entries import Note, recall, rewrite
from rules.report import Report
from rules.text import code, mention, signed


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
        session.log.memo["card"] = 0  # later, the entry that gave it its card
        return [_draw.button("Draw a Time Card", session.entry_id, style="primary")]
    return []


def offer_to_add(session: Session, sheet: Sheet, effect: int) -> list[Button]:
    """For an acquired card just played, if the last thing that the character did was a contest with no card."""
    search = Search(session.campaign_key, character=session.key(sheet), undoable=True, limit=1)
    last = next(iter(session.transaction.entries(search)), None)
    if not effect or last is None or last.channel != session.caller.channel or not _is_open(session, Note.of(last)):
        return []
    return [_add.button("Add it to the last contest", last.id, session.entry_id, effect, style="primary")]


def as_modifier(effect: int) -> str:
    return f"Time Card {signed(effect)}"


def _has_card(request: CheckRequest) -> bool:
    return any(modifier.kind == "card" for modifier in request.modifiers)


def _is_open(session: Session, note: Note) -> bool:
    """A contest takes one card, unless that one is undone."""
    if "card" not in note.memo:
        return False
    return not note.memo["card"] or bool((given := session.transaction.entry(note.memo["card"])) and given.undone)


def _claim(session: Session, entry_id: int) -> Request:
    """The contest, to be run again with the one card that it may have."""
    entry, note = recall(session, entry_id)
    sheet = session.characters.by_key(entry.character) if entry.character else None
    if not session.gm and session.caller.user != (sheet.owner if sheet else entry.actor):
        raise Refusal("That card is for the contest's player or the gamemaster to draw. Ask one of them.")
    if not _is_open(session, note):
        raise Refusal(f"That contest has had its Time Card. See the result in {code('/log')}.")
    note.memo["card"] = session.entry_id
    rewrite(session, entry, note)
    session.secret = note.memo["again"]["secret"]
    return recalled(note)


@action("contest-card")
def _draw(session: Session, press: Press) -> Reply:
    reply = _claim(session, press.number()).model_copy(update={"card": True}).run(session)
    reply.report.say(f"The same contest, with a card drawn by {mention(session.caller.user)}.")
    return reply


@action("contest-acquired")
def _add(session: Session, press: Press) -> Reply:
    recall(session, press.number(1))  # the play must not have been undone
    contest = _claim(session, press.number())
    modifier = f"{contest.model_dump()['modifier'] or ''}, {as_modifier(int(press.args[2]))}"
    reply = contest.model_copy(update={"modifier": modifier}).run(session)
    reply.report.say("The same contest, with the acquired card.")
    return reply
