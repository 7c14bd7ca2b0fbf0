"""A card's picture, on demand."""

from functools import lru_cache
from threading import Lock

from rules.cards.card import GRADES, Card, Way

MAX_CACHED = 128

_EASEL = Lock()
"""Several threads that paint at once would crowd out the event loop."""


@lru_cache(maxsize=MAX_CACHED)
def picture(card: Card, way: Way) -> bytes:
    """The card as a PNG, that way up. Painting takes time, so call it off the event loop."""
    from rules.cards.art import paint  # Pillow loads with the first picture

    with _EASEL:
        return paint(card, way)


def alt_text(card: Card, way: Way) -> str:
    grade = GRADES.get(card.face(way).grade)
    art = f"a golden seal over a night-time skyline, marked {grade}" if grade else "a golden spiral among stars"
    return f"Time Card: {card.name}, {way}. It shows {art}."
