"""What a card is worth to whoever draws it."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from rules.cards.card import GRADES, WAYS, Card, Face, Way
from rules.cards.deck import Deck
from rules.cards.hand import Hand


@dataclass(frozen=True)
class Play:
    """A card on the table."""

    card: Card
    way: Way
    played_as: Card
    """The Flux Card if the card is The Vortex, or else the card itself."""
    steps: tuple[tuple[str, int], ...]
    """How the effect came about, starting with the grade."""

    @property
    def face(self) -> Face:
        return self.played_as.face(self.way)

    @property
    def effect(self) -> int:
        return sum(step for _, step in self.steps)


def play(card: Card, way: Way, flux: Card, hand: Hand) -> Play:
    """The Flux Card moves a step away from zero; then the War Card adds one and the Fault Card takes one."""
    played_as = flux if card.vortex else card
    grade = played_as.face(way).grade
    steps = [(f"Base ({GRADES[grade]})", grade)]
    if played_as.name == flux.name:
        steps.append(("Flux Card", 1 if grade > 0 else -1))
    if hand.holds("war", played_as.name):
        steps.append(("War Card", 1))
    if hand.holds("fault", played_as.name):
        steps.append(("Fault Card", -1))
    return Play(card, way, played_as, tuple(steps))


def next_effects(deck: Deck, hand: Hand) -> dict[int, Fraction]:
    """The exact chance of each effect on the next draw."""
    cards = deck.left or list(deck.cards)
    flux = deck.cards.exact(deck.flux)
    possible = [flux] if flux and not flux.vortex else deck.graded
    counts = Counter(play(card, way, each, hand).effect for each in possible for card in cards for way in WAYS)
    return {effect: Fraction(count, counts.total()) for effect, count in counts.items()}
