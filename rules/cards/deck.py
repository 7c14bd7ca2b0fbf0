"""A campaign's deck: its cards, its discard pile and its Flux Card."""

from typing import ClassVar, Literal, Self

from pydantic import Field, model_validator

from rules.cards.card import OUR_CARDS, Card
from rules.dice.source import Dice
from rules.errors import Refusal
from rules.names import Catalog
from rules.plugin.model.parts import Part, Parted

MIN_CARDS, MAX_CARDS = 2, 200
Threat = Literal["trivial", "dangerous", "deadly"]


class Deck(Part):
    """The pile has no stored order: each draw is by lot among the cards left, so there is nothing to peek at."""

    key: ClassVar[str] = "cards.deck"

    own: list[Card] = Field(default_factory=list, max_length=MAX_CARDS)
    """The gamemaster's cards. With none, the deck is ours."""
    discards: dict[str, int] = Field(default_factory=dict)
    """Each with 0, or if it was drawn in secret the journal entry, until whose revealing it lies face down."""
    flux: str = ""
    worlds: dict[str, str] = Field(default_factory=dict)
    """Standing Flux Cards, by world."""
    threat: Threat | None = None
    insights: list[int] = Field(default_factory=list)
    """The journal entries of Cosmic Insights that await the gamemaster."""

    @model_validator(mode="after")
    def _playable(self) -> Self:
        if self.own and all(card.vortex for card in self.own):
            raise ValueError("a deck needs a card besides The Vortex")
        return self

    @property
    def cards(self) -> Catalog[Card]:
        return Catalog("card", self.own) if self.own else OUR_CARDS

    @property
    def label(self) -> str:
        return "The gamemaster's deck" if self.own else "Cloister's own deck, not the published one"

    @property
    def graded(self) -> list[Card]:
        """Every card but The Vortex."""
        return [card for card in self.cards if not card.vortex]

    @property
    def left(self) -> list[Card]:
        return [card for card in self.cards if card.name not in self.discards]

    def find_graded(self, name: str, purpose: str) -> Card:
        card = self.cards.find(name)
        if card.vortex:
            raise Refusal(f"{card.name} always plays as another card, so it cannot be {purpose}. Choose another.")
        return card

    def flux_card(self, dice: Dice) -> Card:
        """The Flux Card, chosen by lot if this deck has none yet."""
        card = self.cards.exact(self.flux)
        if card is None or card.vortex:
            card = dice.pick(self.graded)
        self.flux = card.name
        return card

    def shuffle(self) -> None:
        self.discards = {}


def deck_of(world: Parted | None) -> Deck:
    """The campaign's deck, or outside a campaign a fresh one of ours."""
    return world.part(Deck) if world else Deck()
