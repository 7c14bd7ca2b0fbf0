"""Putting a card on the table: drawn from the deck, entered from a real one, or acquired."""

from typing import NamedTuple

from rules.cards.card import WAYS, Card, Way
from rules.cards.deck import Deck
from rules.cards.effect import Play, play
from rules.cards.hand import Hand
from rules.dice.source import Dice
from rules.errors import Refusal
from rules.names import Catalog
from rules.plugin.model.sheet import Sheet
from rules.report import Report
from rules.text import bold, code, plural, signed


class Entered(NamedTuple):
    """A card drawn at a real table. With no way, that is left to chance."""

    name: str
    way: Way | None = None


def draw(
    deck: Deck, hand: Hand, dice: Dice, report: Report, entered: Entered | None = None, *, secret_entry: int = 0
) -> Play:
    """Take a card and discard it. The discards come back when a draw finds the deck empty."""
    if not deck.left:
        deck.shuffle()
        report.say("The deck had run out, so the discards are shuffled back.")
    card = deck.cards.find(entered.name) if entered else dice.pick(deck.left)
    way = entered.way if entered and entered.way else dice.pick(WAYS)
    again = deck.discards.get(card.name) == 0
    deck.discards.setdefault(card.name, secret_entry)
    played = _lay(deck, play(card, way, deck.flux_card(dice), hand), report)
    if entered:
        dice.used = True  # chance decided it, though at another table
        how = "Card entered" if entered.way else "Card entered, way up by lot"
        report.say(f"{how}; it was already discarded." if again else f"{how}.")
    return played


def use_acquired(deck: Deck, sheet: Sheet, name: str, way: Way, dice: Dice, report: Report) -> Play:
    """As if it were drawn, whichever way up. The deck is untouched."""
    need_choice(sheet)
    card = acquired_card(deck, sheet, name)
    hand = sheet.part(Hand)
    hand.spent = "card"
    return _lay(deck, play(card, way, deck.flux_card(dice), hand), report)


def need_choice(sheet: Sheet) -> None:
    """Refuse unless this adventure's acquired card or Cosmic Insight is still to come."""
    hand = sheet.part(Hand)
    if not hand.acquired:
        raise Refusal(
            f"{sheet.name} has acquired no cards. One is acquired when the gamemaster replaces a War, Fault or "
            f"Companion Card with {code('/card assign')}."
        )
    if hand.spent:
        what = "played an acquired card" if hand.spent == "card" else "asked for a Cosmic Insight"
        raise Refusal(
            f"{sheet.name} has already {what} in this adventure. "
            f"The choice comes back with the next {code('/campaign adventure')}."
        )


class _Name(NamedTuple):
    name: str


def acquired_cards(sheet: Sheet) -> Catalog[_Name]:
    return Catalog("acquired card", map(_Name, sheet.part(Hand).acquired_names))


def acquired_card(deck: Deck, sheet: Sheet, name: str) -> Card:
    found = acquired_cards(sheet).find(name, f"See {sheet.name}'s cards with {code('/sheet')}.")
    card = deck.cards.exact(found.name)
    if card is None or card.vortex:
        raise Refusal(
            f"This deck cannot play {found.name}. Choose another, or ask the gamemaster to import one with it."
        )
    return card


def _lay(deck: Deck, played: Play, report: Report) -> Play:
    """Show a card and how its effect came about. A second card in one report joins the first in each field."""
    card = played.card
    face = played.face
    name = f"{card.name}, {played.way}"
    if "Card" in report.fields:
        report.say(bold(f"Then {name}"))
    if card.vortex:
        report.say(f"{card.face(played.way).meaning} It plays as the Flux Card, {played.played_as.name}.".lstrip())
    if face.meaning:
        report.say(face.meaning)
    steps = ", ".join(f"{label} {signed(step)}" for label, step in played.steps)
    report.say(steps if len(played.steps) == 1 else f"{steps} = {signed(played.effect)}")
    if face.escalation:
        report.say(f"In a fight, defeat is {plural(face.escalation, 'step')} worse.")
    for field, value in (("Card", name), ("Effect", signed(played.effect))):
        report.show(field, f"{report.fields[field]}; {value}" if field in report.fields else value)
    report.show("Deck", f"{len(deck.left)} left")
    report.footer = " · ".join(dict.fromkeys([*filter(None, report.footer.split(" · ")), deck.label]))
    return played
