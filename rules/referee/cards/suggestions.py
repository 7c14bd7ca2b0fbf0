"""Autocomplete for cards and worlds."""

from rules.cards import worlds
from rules.cards.deck import deck_of
from rules.cards.drawing import acquired_cards
from rules.referee.core.session import Session
from rules.referee.core.suggestions import Options, names


def card_names(session: Session, text: str, options: Options) -> list[str]:
    return names(deck_of(session.world).cards, text)


def graded_names(session: Session, text: str, options: Options) -> list[str]:
    return [card.name for card in deck_of(session.world).cards.suggest(text) if not card.vortex]


def acquired_names(session: Session, text: str, options: Options) -> list[str]:
    return names(acquired_cards(session.characters.actor(options.get("character"))), text)


def own_world_names(session: Session, text: str, options: Options) -> list[str]:
    """Without the book's, which cannot be forgotten."""
    return [name for name in world_names(session, text, options) if name in deck_of(session.world).worlds]


def world_names(session: Session, text: str, options: Options) -> list[str]:
    return names(worlds.worlds(deck_of(session.world)), text)
