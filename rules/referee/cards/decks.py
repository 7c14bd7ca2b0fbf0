"""Looking after the deck: its pile, its Flux Card, its worlds, and the cards in it."""

from dataclasses import dataclass
from functools import partial
from typing import Literal

from rules.cards import worlds
from rules.cards.card import GRADES, WAYS, Card
from rules.cards.deck import Deck, Threat, deck_of
from rules.cards.files import write_deck
from rules.cards.hand import Hand
from rules.errors import Refusal
from rules.games.registry import DECK_RULES
from rules.referee.cards.pictures import card_file
from rules.referee.core.records import Character
from rules.referee.core.replies import File, Reply
from rules.referee.core.session import Session
from rules.referee.journal.entries import Note
from rules.report import Report
from rules.text import bold, code, listing, plural, shorten, signed

_LONG_LIST = 1000


@dataclass(frozen=True)
class Setting:
    """What the gamemaster says of a new adventure. Whatever they leave out stays as it was."""

    flux: str | None = None
    world: str | None = None
    threat: Threat | Literal["none"] | None = None


def show(session: Session, name: str | None) -> Reply:
    if name:
        deck = deck_of(session.world)
        card = deck.cards.find(name)
        return Reply(_faces(Report(card.name, footer=deck.label), card), files=[card_file(card, "upright")])
    deck = session.need_campaign().part(Deck)
    report = Report("The Time Deck", footer=deck.label).show("Deck", f"{len(deck.left)} left of {len(deck.cards)}")
    _show_setting(session, deck, report)
    seen = [name for name, entry in deck.discards.items() if not entry or _revealed(session, name, entry)]
    unseen = len(deck.discards) - len(seen)
    if deck.discards:
        discards = [f"{unseen} face down", *seen] if unseen else seen
        report.show("Discards", shorten(", ".join(discards), _LONG_LIST))
    if known := worlds.worlds(deck):
        report.show("Worlds", shorten("\n".join(f"{world.name}: {world.card}" for world in known), _LONG_LIST))
    return Reply(report)


def shuffle(session: Session) -> Reply:
    deck = session.need_gm("shuffle the deck").part(Deck)
    report = Report("The Time Deck is shuffled", [f"Returned: {plural(len(deck.discards), 'discard')}."])
    deck.shuffle()
    report.footer = deck.label
    return Reply(report.show("Deck", f"{len(deck.left)} left"))


def flux(session: Session, name: str, world: str | None) -> Reply:
    deck = session.need_gm("set the Flux Card").part(Deck)
    card = deck.find_graded(name, "the Flux Card")
    deck.flux = card.name
    report = Report(f"The Flux Card is {card.name}", footer=deck.label)
    report.say("It counts one step more when drawn, and The Vortex plays as it.")
    if world:
        report.say(f"{bold(worlds.keep(deck, world, card))} keeps it from now on.")
    return Reply(_faces(report.show("Card", card.name), card), files=[card_file(card, "upright")])


def forget(session: Session, name: str) -> Reply:
    world = worlds.forget(session.need_gm("forget a world's Flux Card").part(Deck), name)
    return Reply(Report(f"{world.name} no longer keeps {world.card}"))


def begin_adventure(session: Session, setting: Setting, report: Report) -> None:
    """Reshuffle, set the scene, and renew everyone's choice of an acquired card or an insight."""
    deck = session.need_campaign().part(Deck)
    in_use = bool(deck.discards) or session.game().checks.cards or setting != Setting()
    deck.shuffle()
    world, standing = worlds.standing_card(deck, setting.world) if setting.world else ("", None)
    if setting.flux:
        deck.flux = deck.find_graded(setting.flux, "the Flux Card").name
    elif world:
        deck.flux = (standing or session.dice.pick(deck.graded)).name
    if setting.threat:
        deck.threat = None if setting.threat == "none" else setting.threat
    for sheet in _everyone(session):
        hand = sheet.part(Hand)
        hand.spent = ""
        hand.waiting = None
    if in_use:
        report.say("The Time Deck is shuffled. Acquired cards and Cosmic Insights are ready again.")
        if world:
            report.show("World", world + ("" if standing else ", a Flux World"))
        _show_setting(session, deck, report)
        report.footer = deck.label


def begin_campaign(session: Session, report: Report) -> None:
    deck = session.need_campaign().part(Deck)
    card = deck.flux_card(session.dice)
    if session.game().checks.cards:
        report.show("Flux Card", f"{card.name}, by lot. Change it with {code('/card flux')}.")
        report.footer = " · ".join(filter(None, [report.footer, deck.label]))


def export(session: Session) -> Reply:
    deck = deck_of(session.world)
    report = Report("The Time Deck", [f"Edit it, then bring it back with {code('/card import')}."], footer=deck.label)
    return Reply(report, private=True, files=[File("time-deck.csv", partial(write_deck, list(deck.cards)))])


def replace_deck(session: Session, cards: list[Card]) -> Reply:
    """With no cards, the deck is ours again. Characters and worlds keep theirs, even those that it lacks."""
    deck = session.need_gm("replace the deck").part(Deck)
    if not cards and not deck.own:
        raise Refusal(f"This is already Cloister's own deck. Replace it with {code('/card import')}.")
    old_flux = deck.flux
    deck.own = cards
    deck.shuffle()
    report = Report("The Time Deck is replaced", footer=deck.label)
    report.say(f"{plural(len(deck.cards), 'card')}: {shorten(', '.join(card.name for card in deck.cards), 300)}")
    if not deck.cards.exact(old_flux):
        report.say(f"It lacks the Flux Card, {old_flux}, so another is chosen by lot.")
    report.show("Deck", f"{len(deck.left)} left").show("Flux Card", deck.flux_card(session.dice).name)
    if lacking := _lacking(session, deck):
        report.say("It lacks these cards, which stay with their holders and play again in a deck that has them:")
        report.say(*lacking)
    return Reply(report)


def _revealed(session: Session, name: str, entry_id: int) -> bool:
    """An imported campaign's entries have new ids, so the entry must also be one that drew this card."""
    entry = session.transaction.entry(entry_id)
    if entry is None or entry.visibility != "public" or entry.campaign != session.campaign_key:
        return False
    return any(card["name"] == name for card, _ in Note.of(entry).memo.get("cards", ()))


def _everyone(session: Session) -> list[Character]:
    """The campaign's characters, and those who exist only in this channel's encounter."""
    return [
        each
        for scope in (session.campaign_key, session.encounter_scope)
        for each in session.ledger.all(Character, scope)
    ]


def _lacking(session: Session, deck: Deck) -> list[str]:
    cards = deck.cards
    lines = []
    for sheet in _everyone(session):
        hand = sheet.part(Hand)
        kept = dict.fromkeys([*hand.held.values(), *hand.acquired_names])
        if missing := listing(name for name in kept if not cards.exact(name)):
            lines.append(sheet.secret(f"{sheet.name}: {missing}", ""))
    return lines + [f"{world}: {card}" for world, card in deck.worlds.items() if not cards.exact(card)]


def _show_setting(session: Session, deck: Deck, report: Report) -> None:
    report.show("Flux Card", deck.flux_card(session.dice).name)
    if deck.threat:
        report.show("Threat", f"{deck.threat}: {DECK_RULES.describe_threat(deck.threat)}")


def _faces(report: Report, card: Card) -> Report:
    for way in WAYS:
        face = card.face(way)
        grade = f"{signed(face.grade)}, {GRADES[face.grade]}" if face.grade else "as the Flux Card"
        worse = f", escalates {plural(face.escalation, 'step')}" if face.escalation else ""
        report.show(way.title(), f"{grade}{worse}\n{face.meaning}".strip())
    return report
