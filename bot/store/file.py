"""One server's file: its connection, its queue of turns, and what has been read from it."""

import asyncio
import logging
import os
import sqlite3
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite
from cachetools import LRUCache

from bot.store import faults, folder, opening, statements, writes
from rules.errors import Refusal
from rules.names import Catalog
from rules.referee.store import Address, Label, Record

log = logging.getLogger(__name__)

T = TypeVar("T")

CACHED_CHARACTERS = 256_000
"""How much of a file's JSON is kept in memory."""
CACHED_LISTS = 64


class Connection(aiosqlite.Connection):
    """An aiosqlite connection that can run a whole transaction in one visit to its thread."""

    def __init__(self, path: Path) -> None:
        super().__init__(partial(opening.open_file, path), iter_chunk_size=64)
        self._thread.daemon = True  # every commit is durable, so one left open need not hold up the exit

    async def call(self, function: Callable[[sqlite3.Connection], T]) -> T:
        result: T = await self._execute(function, self._conn)  # type: ignore[no-untyped-call]
        return result


def _size(record: Record | None) -> int:
    return 300 + (len(record.body) if record else 0)


class File:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.lock = asyncio.Lock()
        self.waiting = 0
        """Turns under way or queued."""
        self.last_id = 0
        self.records: LRUCache[Address, Record | None] = LRUCache(CACHED_CHARACTERS, _size)
        self.labels: LRUCache[tuple[str, str], Catalog[Label]] = LRUCache(CACHED_LISTS)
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
        try:
            self._db = await Connection(self.path)  # type: ignore[assignment]
        except Exception as error:
            raise self._blame(error) from error.__cause__
        self.last_id = max(highest or 0 for (highest,) in await self.read(statements.HIGHEST_IDS, {}))
        self._as_left = self._fingerprint()

    async def close(self) -> None:
        db, self._db, self._as_left = self._db, None, None
        self.records.clear()
        self.labels.clear()
        if db is not None:
            await db.close()

    async def read(self, query: str, values: Mapping[str, object]) -> list[Any]:
        return await self._call(lambda db: db.execute(query, values).fetchall())

    async def write(self, batch: Sequence[writes.Write], last_id: int) -> None:
        self._as_left = None
        effects = await self._call(lambda db: writes.commit(db, batch, last_id))
        self.last_id = last_id
        for address, record in effects.records.items():
            self.remember(address, record)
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
