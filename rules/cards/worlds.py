"""Worlds that keep the same Flux Card from one visit to the next."""

from typing import NamedTuple

from rules.cards.card import Card
from rules.cards.deck import Deck
from rules.errors import Refusal
from rules.names import Catalog, checked_name, fold
from rules.text import code

MAX_WORLDS = 200
_IN_THE_BOOK = {"Skaro": "The Daleks"}


class World(NamedTuple):
    name: str
    card: str


def worlds(deck: Deck) -> Catalog[World]:
    """The gamemaster's, then the book's own example if this deck has its card."""
    own = {fold(name) for name in deck.worlds}
    known = {name: card for name, card in _IN_THE_BOOK.items() if fold(name) not in own and deck.cards.exact(card)}
    return Catalog("world", (World(*pair) for pair in (deck.worlds | known).items()))


def keep(deck: Deck, world: str, card: Card) -> str:
    """Give a world its standing Flux Card, and return the world's name."""
    known = worlds(deck).exact(world)
    name = known.name if known else checked_name(world, "world's name")
    if name not in deck.worlds and len(deck.worlds) >= MAX_WORLDS:
        raise Refusal(f"A campaign keeps {MAX_WORLDS} worlds. Make room with {code('/card forget')}.")
    deck.worlds[name] = card.name
    return name


def forget(deck: Deck, world: str) -> World:
    found = worlds(deck).find(world, f"See them with {code('/card show')}.")
    if deck.worlds.pop(found.name, None) is None:
        raise Refusal(f"{found.name}'s Flux Card comes from the book. Give it another with {code('/card flux')}.")
    return found


def standing_card(deck: Deck, world: str) -> tuple[str, Card | None]:
    """A world's name and its card. One that is not listed is a Flux World, as Earth is, and has none."""
    found = worlds(deck).get(world)
    if found is None:
        return checked_name(world, "world's name"), None
    card = deck.cards.exact(found.card)
    if card is None:
        raise Refusal(
            f"This deck lacks {found.card}, the Flux Card of {found.name}. Give it another with {code('/card flux')}."
        )
    return found.name, card
