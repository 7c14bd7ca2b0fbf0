"""Cards' pictures, as the files of a reply."""

from functools import partial
from typing import Any

from rules.cards.card import Card, Way
from rules.cards.picture import alt_text, picture
from rules.referee.core.replies import File
from rules.referee.core.session import Session


def card_file(card: Card, way: Way, number: int = 1) -> File:
    return File(f"time-card-{number}.png", partial(picture, card, way), alt_text(card, way))


def played_files(session: Session) -> list[File]:
    """The cards that this command played. Those played in secret are noted, to be shown when they are revealed."""
    if session.secret:
        note_played(session)
    return [card_file(each.card, each.way, number) for number, each in enumerate(session.played, 1)]


def note_played(session: Session) -> None:
    """Keep the cards in this command's entry, for a button that will need their pictures."""
    if session.played:
        session.log.memo["cards"] = [(each.card.model_dump(), each.way) for each in session.played]


def noted_cards(memo: dict[str, Any]) -> list[tuple[Card, Way]]:
    return [(Card.model_validate(card), way) for card, way in memo.get("cards", ())]


def noted_files(memo: dict[str, Any]) -> list[File]:
    return [card_file(card, way, number) for number, (card, way) in enumerate(noted_cards(memo), 1)]
