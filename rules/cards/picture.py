"""A card's picture, on demand."""

import asyncio
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor

from rules.cards.card import GRADES, Card, Way

MAX_CACHED = 128

_cache: OrderedDict[tuple[Card, Way], bytes] = OrderedDict()
# A thread of its own, so that a flood of draws holds up neither the event loop nor its shared pool.
_painter = ThreadPoolExecutor(max_workers=1, thread_name_prefix="cards")


async def picture(card: Card, way: Way) -> bytes:
    """The card as a PNG, that way up."""
    key = (card, way)
    png = _cache.pop(key, None) or await asyncio.get_running_loop().run_in_executor(_painter, _paint, card, way)
    _cache[key] = png
    if len(_cache) > MAX_CACHED:
        _cache.popitem(last=False)
    return png


def alt_text(card: Card, way: Way) -> str:
    grade = GRADES.get(card.face(way).grade)
    art = f"a golden seal over a night-time skyline, marked {grade}" if grade else "a golden spiral among stars"
    return f"Time Card: {card.name}, {way}. It shows {art}."


def _paint(card: Card, way: Way) -> bytes:
    from rules.cards.art import paint  # Pillow loads with the first picture

    return paint(card, way)
