"""Cosmic Insights: a player's question, and the gamemaster's answer or refusal."""

from rules.cards.card import WAYS
from rules.cards.deck import Deck
from rules.cards.drawing import acquired_cards, need_choice
from rules.cards.hand import Hand
from rules.errors import Refusal
from rules.games.registry import DECK_RULES
from rules.referee.core.actions import Press, action
from rules.referee.core.records import Character
from rules.referee.core.replies import Blank, Form, Reply
from rules.referee.core.session import Session
from rules.referee.journal.entries import recall
from rules.report import Report
from rules.text import bold, code, listing, shorten


def ask(session: Session, question: str | None, card: str | None, character: str | None) -> Reply:
    campaign = session.need_campaign()
    deck = campaign.part(Deck)
    sheet = session.log.character = session.characters.actor(character)
    need_choice(sheet)
    hand = sheet.part(Hand)
    basis = [acquired_cards(sheet).find(card).name] if card else hand.acquired_names
    hand.spent = "insight"
    deck.insights.append(session.entry_id)
    session.log.memo["question"] = question or ""
    report = Report(f"{sheet.name} seeks a Cosmic Insight")
    report.say(f"“{question}”" if question else "The question is asked at the table.")
    report.say(f"It must rest on a meaning of {bold(shorten(listing(basis, 'or'), 500))}.")
    if len(basis) == 1 and (known := deck.cards.exact(basis[0])):
        report.say(*(f"{way.title()}: {known.face(way).meaning}" for way in WAYS if known.face(way).meaning))
        report.footer = deck.label
    report.say("The gamemaster answers, or declines and pays an Omega Point.")
    buttons = _answer.button("Answer", session.entry_id, style="primary"), _decline.button("Decline", session.entry_id)
    return Reply(report, controls=[*buttons], ping=[] if session.gm else campaign.gms)


@action("insight-answer")
def _answer(session: Session, press: Press) -> Form:
    _, question = _awaiting(session, press.number())
    return _answered.form("Cosmic Insight", [Blank("Answer", hint=question, long=True)], press.number())


@action("insight-answered")
def _answered(session: Session, press: Press) -> Reply:
    if not (answer := press.values[0].strip()):
        raise Refusal("The answer is empty. Press Answer again and write one, or press Decline.")
    sheet, reply = _settle(session, press.number())
    reply.report.title = f"{sheet.name} remembers what is to come"
    reply.report.say(answer)
    return reply


@action("insight-decline")
def _decline(session: Session, press: Press) -> Reply:
    sheet, reply = _settle(session, press.number())
    reply.report.title = f"The future is closed to {sheet.name}"
    DECK_RULES.decline_insight(sheet, reply.report)
    return reply


def _awaiting(session: Session, entry_id: int) -> tuple[Character, str]:
    entry, note = recall(session, entry_id)
    if entry_id not in session.need_gm("answer or decline a Cosmic Insight").part(Deck).insights:
        raise Refusal(f"That Cosmic Insight is already settled. See how in {code('/log')}.")
    roster = session.characters
    return roster.playable(roster.by_key(entry.character)), note.memo["question"]


def _settle(session: Session, entry_id: int) -> tuple[Character, Reply]:
    sheet, question = _awaiting(session, entry_id)
    session.need_campaign().part(Deck).insights.remove(entry_id)
    session.log.character = sheet
    return sheet, Reply(Report("", [f"“{question}”"] if question else []), ping=[sheet.owner] if sheet.owner else [])
