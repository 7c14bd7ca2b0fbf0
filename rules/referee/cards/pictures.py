"""Cards' pictures, as the files of a reply."""

from functools import partial

from rules.cards.card import Card, Way
from rules.cards.picture import alt_text, picture
from rules.referee.replies import File


def card_file(card: Card, way: Way, number: int = 1) -> File:
    return File(f"time-card-{number}.png", partial(picture, card, way), alt_text(card, way))
