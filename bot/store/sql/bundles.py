"""The stored form of a bundle: the texts of neighbouring journal entries, compressed together.

Neighbours repeat each other's names and wording, so together they take a fraction of what each would alone.
Bundle `n` has a slot for each entry whose id divided by `SLOTS` is `n`. None of this may change.
"""

import zlib
from collections.abc import Mapping

from bot.store import faults

SLOTS = 64
LONGEST = 32_000
"""Characters. A longer text stays out of its bundle, so that any bundle is quick to unpack."""

_SEPARATOR = "\0"
"""JSON cannot hold it."""


def ids_of(number: int) -> range:
    return range(number * SLOTS, (number + 1) * SLOTS)


def pack(number: int, texts: Mapping[int, str]) -> bytes:
    return zlib.compress(_SEPARATOR.join(texts.get(entry, "") for entry in ids_of(number)).encode())


def unpack(number: int, data: bytes) -> dict[int, str]:
    try:
        texts = zlib.decompress(data).decode().split(_SEPARATOR)
        return {entry: text for entry, text in zip(ids_of(number), texts, strict=True) if text}
    except (zlib.error, ValueError, TypeError) as error:
        raise faults.UnusableError(faults.DAMAGED) from error
