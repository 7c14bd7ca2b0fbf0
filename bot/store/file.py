"""One server's file: its connection, its queue of turns, and what has been read from it."""

import asyncio
import json
import logging
import os
import sqlite3
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from cachetools import LRUCache

from bot.store import faults, folder, statements, writes
from bot.store.connection import Connection
from rules.errors import Refusal
from rules.names import Catalog
from rules.referee.store import Address, Label, Record

log = logging.getLogger(__name__)

T = TypeVar("T")

CACHED_CHARACTERS = 256_000
"""How much of a file's JSON is kept in memory."""
CACHED_LISTS = 64
READ_AHEAD = {"rows": 64, "longest": 4096}
"""What is read on opening. It is all that most servers have, and spares them a visit to the thread for each record."""


def _size(record: Record | None) -> int:
    return 300 + (len(record.body) if record else 0)


class File:
    def __init__(self, path: Path, spare: list[Connection]) -> None:
        self.path = path
        self._spare = spare
        self.lock = asyncio.Lock()
        self.waiting = 0
        """Turns under way or queued."""
        self.last_id = 0
        self.records: LRUCache[Address, Record | None] = LRUCache(CACHED_CHARACTERS, _size)
        self.labels: LRUCache[tuple[str, str], Catalog[Label]] = LRUCache(CACHED_LISTS)
        self.addresses: set[Address] | None = None
        """Every address that may hold a record, if the file had few when it was opened."""
        self._db: Connection | None = None
        self._names = (str(path), f"{path}-wal")
        self._as_left: object = None

    @property
    def is_open(self) -> bool:
        return self._db is not None

    @property
    def is_stale(self) -> bool:
        """Whether a write failed, or another program has changed the file, since it was opened."""
        return self._db is not None and self._as_left != self._fingerprint()

    def exists(self) -> bool:
        try:
            os.stat(self._names[0])  # noqa: PTH116
        except FileNotFoundError:
            return False
        except OSError as error:
            raise self._blame(error) from None
        return True

    async def open(self) -> None:
        db = self._spare.pop() if self._spare else await Connection.start()
        try:
            *highest, packed = await db.open(self.path, statements.OUTLINE, READ_AHEAD)
        except Exception as error:
            self._spare.append(db)
            raise self._blame(error) from error.__cause__
        self._db, self._as_left = db, self._fingerprint()
        self.last_id = max(id_ or 0 for id_ in highest)
        first = {Address(*row[:3]): row[3:] for row in json.loads(packed)}
        self.addresses = set(first) if len(first) < READ_AHEAD["rows"] else None
        self.records.update({at: writes.to_record(row) for at, row in first.items() if row[0] is not None})

    async def close(self) -> None:
        db, self._db, self._as_left = self._db, None, None
        self.records.clear()
        self.labels.clear()
        if db is not None:
            await db.release()
            self._spare.append(db)

    async def read(self, query: str, values: Mapping[str, object]) -> list[Any]:
        return await self._call(lambda db: db.execute(query, values).fetchall())

    async def write(self, batch: Sequence[writes.Write], last_id: int) -> None:
        self._as_left = None
        effects = await self._call(lambda db: writes.commit(db, batch, last_id))
        self.last_id = last_id
        for address, record in effects.records.items():
            self.remember(address, record)
        if self.addresses is not None:
            self.addresses.update(effects.records)
        for listing in effects.relabelled:
            self.labels.pop(listing, None)
        self._as_left = self._fingerprint()
        if effects.erased:
            await asyncio.to_thread(folder.remove_copies, self.path)

    def remember(self, address: Address, record: Record | None) -> None:
        if _size(record) <= CACHED_CHARACTERS:
            self.records[address] = record
        else:
            self.records.pop(address, None)

    async def _call(self, function: Callable[[sqlite3.Connection], T]) -> T:
        assert self._db is not None
        try:
            return await self._db.call(function)
        except (sqlite3.Error, OSError) as error:
            self._as_left = None
            raise self._blame(error) from error.__cause__

    def _blame(self, error: Exception) -> Exception:
        """A refusal if the file or its disk is at fault, or else the error itself."""
        if (reason := faults.explain(error)) is None:
            return error
        log.error("%s cannot be used: %s", self.path, error, exc_info=error.__cause__)
        return Refusal(reason)

    def _fingerprint(self) -> object:
        try:
            return [(s.st_ino, s.st_size, s.st_mtime_ns) for s in map(os.stat, self._names)]
        except OSError:
            return object()
