"""A long log on its way into or out of a file, kept compressed so that it takes little memory."""

import json
import zlib
from collections.abc import Iterator
from dataclasses import fields
from itertools import islice
from operator import attrgetter

from rules.referee.core.store import Entry

_CHUNK = 200_000
"""Characters that are compressed together."""

_values = attrgetter(*(field.name for field in fields(Entry)))


class PackedLog:
    """A list of entries that can be added to, and read from either end."""

    def __init__(self) -> None:
        self._chunks: list[bytes] = []
        self._loose: list[Entry] = []
        self._loose_size = 0
        self._count = 0

    def append(self, entry: Entry) -> None:
        self._loose.append(entry)
        self._loose_size += len(entry.body)
        self._count += 1
        if self._loose_size > _CHUNK:
            self._chunks.append(zlib.compress(json.dumps(list(map(_values, self._loose))).encode(), 1))
            self._loose = []
            self._loose_size = 0

    def first(self, count: int) -> "PackedLog":
        log = PackedLog()
        for entry in islice(self, count):
            log.append(entry)
        return log

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Entry]:
        for chunk in self._chunks:
            yield from _unpacked(chunk)
        yield from self._loose

    def __reversed__(self) -> Iterator[Entry]:
        yield from reversed(self._loose)
        for chunk in reversed(self._chunks):
            yield from reversed(_unpacked(chunk))


def _unpacked(chunk: bytes) -> list[Entry]:
    return [Entry(*values) for values in json.loads(zlib.decompress(chunk))]
