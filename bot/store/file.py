"""One server's file: its connection, its queue of turns, and what has been read from it."""

import asyncio
import logging
import os
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from bot.store import faults, folder
from bot.store.connection import Connection
from bot.store.record_cache import RecordCache
from bot.store.sql import writes
from rules.errors import Refusal
from rules.referee.core.space import Space

log = logging.getLogger(__name__)

T = TypeVar("T")


class File:
    def __init__(self, path: str) -> None:
        self.path = path
        self.lock = asyncio.Lock()
        self.waiting = 0
        """Turns under way or queued."""
        self.db: Connection | None = None
        self.cache: RecordCache | None = None
        """None unless the file is open."""
        self._last_seen: object = None

    @property
    def is_open(self) -> bool:
        return self.cache is not None

    def is_current(self) -> bool:
        """Whether it is open, and since then nothing has failed and no other program has changed it."""
        return self.cache is not None and self._last_seen == self._fingerprint()

    def exists(self) -> bool:
        try:
            os.stat(self.path)  # noqa: PTH116
        except FileNotFoundError:
            return False
        except OSError as error:
            raise self.explained(error) from None
        return True

    async def open(self) -> None:
        assert self.db is not None
        try:
            self.cache = await self.db.open(self.path, RecordCache.read)
        except Exception as error:
            raise self.explained(error) from error.__cause__
        self._last_seen = self._fingerprint()

    def forget(self) -> None:
        self.cache = None

    def release_connection(self) -> Connection:
        """Hand over the connection. It closes this file when it opens the next."""
        db = self.db
        assert db is not None
        self.db = None
        self.forget()
        return db

    async def close(self) -> None:
        self.forget()
        if self.db is not None:
            await self.db.close_file()

    async def write(self, batch: writes.Batch, last_id: int, quota: int) -> None:
        assert self.cache is not None
        space = Space(self.cache.bytes_used, quota)
        self._last_seen = None
        effects = await self.call(lambda db: writes.commit(db, batch, last_id, space))
        self.cache.update(effects, last_id)
        if not batch.erasures:
            self._last_seen = self._fingerprint()
        else:  # any record may have changed, so the file is left to be read afresh
            await asyncio.to_thread(folder.remove_copies, Path(self.path))

    async def call(self, function: Callable[[sqlite3.Connection], T]) -> T:
        """Run a function on the file's thread."""
        assert self.db is not None
        try:
            return await self.db.call(function)
        except faults.FILE_ERRORS as error:
            self._last_seen = None
            raise self.explained(error) from error.__cause__

    def explained(self, error: Exception) -> Exception:
        """A refusal if the file or its disk is at fault, or else the error itself."""
        if (reason := faults.explain(error)) is None:
            return error
        log.error("%s cannot be used: %s", self.path, error, exc_info=error.__cause__)
        return Refusal(reason)

    def _fingerprint(self) -> object:
        try:
            return [(s.st_ino, s.st_size, s.st_mtime_ns) for s in map(os.stat, (self.path, f"{self.path}-wal"))]
        except OSError:
            return object()
