"""Drawing a card, playing an acquired one, and assigning a character's own."""

from rules.cards.card import Way
from rules.cards.deck import Deck, deck_of
from rules.cards.drawing import Entered, use_acquired
from rules.cards.hand import Hand, Role, Waiting, role_name
from rules.errors import Refusal
from rules.referee.cards.contests import offer_to_add
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.notes.keeping import keep_button
from rules.report import Report, Tone
from rules.text import bold, code, plural


def draw(session: Session, character: str | None, drawn: str | None, way: Way | None) -> Reply:
    session.need_campaign()
    if way and not drawn:
        raise Refusal(
            f"{code('way:')} is for a card from a real table. Name it with {code('drawn:')}, or leave it out."
        )
    if drawn:
        session.may_enter("drawn")
    sheet = session.characters.actor(character) if character else session.characters.active()
    if sheet and sheet.npc and not character:
        sheet = None  # a gamemaster's draw is not for the last NPC that they made
    report = Report(f"{sheet.name} draws a Time Card" if sheet else "A Time Card")
    effect, _ = session.draw_card(sheet, report, Entered(drawn, way) if drawn else None)
    report.tone = _tone(effect)
    session.log.character = sheet
    session.log.step = True
    return Reply(report, controls=[*keep_button(session)])


def use(session: Session, card: str, way: Way, character: str | None) -> Reply:
    deck = session.need_campaign().part(Deck)
    sheet = session.log.character = session.characters.actor(character)
    report = Report(f"{sheet.name} plays an acquired card")
    played = use_acquired(deck, sheet, card, way, session.dice, report)
    session.played.append(played)
    report.tone = _tone(played.effect)
    if session.game(sheet=sheet).checks.cards:
        sheet.part(Hand).waiting = Waiting(effect=played.effect, escalation=played.face.escalation)
        report.say(f"It counts in {sheet.name}'s next contest or attack.")
    return Reply(report, controls=[*offer_to_add(session, sheet, played.effect)])


def assign(session: Session, role: Role, name: str, character: str | None) -> Reply:
    sheet = session.log.character = session.characters.actor(character)
    deck = deck_of(session.world)
    hand = sheet.part(Hand)
    card = deck.find_graded(name, f"a {role_name(role)}")
    report = Report(f"{sheet.name}'s {role_name(role)}", footer=deck.label).show("Card", card.name)
    if hand.holds(role, card.name):
        return Reply(report.say("It was that already."), private=sheet.npc)
    if role in hand.held and session.campaign:
        session.need_gm(f"replace a {role_name(role)}")
    if old := hand.replace(role, card.name):
        report.say(f"{bold(old)} is acquired.").show("Acquired", plural(len(hand.acquired_names), "card"))
    return Reply(report, private=sheet.npc)


def _tone(effect: int) -> Tone:
    return "good" if effect > 0 else "bad" if effect else "even"
