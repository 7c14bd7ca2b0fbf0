"""One server's file: its connection, its queue of turns, and what has been read from it."""

import asyncio
import logging
import os
import sqlite3
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from bot.store import faults, folder, statements, writes
from bot.store.connection import Connection
from bot.store.record_cache import READ_AHEAD, RecordCache
from rules.errors import Refusal

log = logging.getLogger(__name__)

T = TypeVar("T")


class File:
    def __init__(self, path: str) -> None:
        self.path = path
        self.lock = asyncio.Lock()
        self.waiting = 0
        """Turns under way or queued."""
        self.db: Connection | None = None
        self.memory: RecordCache | None = None
        """None unless the file is open."""
        self._as_left: object = None

    @property
    def is_open(self) -> bool:
        return self.memory is not None

    def is_current(self) -> bool:
        """Whether it is open, and since then nothing has failed and no other program has changed it."""
        return self.memory is not None and self._as_left == self._fingerprint()

    def exists(self) -> bool:
        try:
            os.stat(self.path)  # noqa: PTH116
        except FileNotFoundError:
            return False
        except OSError as error:
            raise self._blame(error) from None
        return True

    async def open(self) -> None:
        assert self.db is not None
        try:
            outline = await self.db.open(self.path, statements.OUTLINE, READ_AHEAD)
        except Exception as error:
            raise self._blame(error) from error.__cause__
        self.memory, self._as_left = RecordCache(*outline), self._fingerprint()

    def forget(self) -> None:
        self.memory = None

    def give_up(self) -> Connection:
        """The connection, which closes this file when it turns to the next."""
        db, self.db, self.memory = self.db, None, None
        assert db is not None
        return db

    async def close(self) -> None:
        self.forget()
        if self.db is not None:
            await self.db.call(sqlite3.Connection.close)

    async def read(self, query: str, values: Mapping[str, object]) -> list[Any]:
        return await self._call(lambda db: db.execute(query, values).fetchall())

    async def write(self, batch: Sequence[writes.Write], last_id: int) -> None:
        assert self.memory is not None
        self._as_left = None
        effects = await self._call(lambda db: writes.commit(db, batch, last_id))
        self.memory.update(effects, last_id)
        self._as_left = self._fingerprint()
        if effects.erased:
            await asyncio.to_thread(folder.remove_copies, Path(self.path))

    async def _call(self, function: Callable[[sqlite3.Connection], T]) -> T:
        assert self.db is not None
        try:
            return await self.db.call(function)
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
            return [(s.st_ino, s.st_size, s.st_mtime_ns) for s in map(os.stat, (self.path, f"{self.path}-wal"))]
        except OSError:
            return object()
