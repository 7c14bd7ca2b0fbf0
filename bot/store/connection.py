"""aiosqlite, with as few visits to its thread as can be: each costs more than the query that it carries."""

import sqlite3
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Self, TypeVar

import aiosqlite

from bot.store.opening import open_file

T = TypeVar("T")


class Connection(aiosqlite.Connection):
    """It runs a whole transaction in one visit, and serves one file after another on the same thread."""

    _connection: sqlite3.Connection | None

    @classmethod
    async def start(cls) -> Self:
        db = cls(lambda: sqlite3.connect(":memory:"), iter_chunk_size=64)
        db._thread.daemon = True  # every commit is durable, so a file left open need not hold up the exit
        await db
        return db

    async def call(self, function: Callable[[sqlite3.Connection], T]) -> T:
        result: T = await self._execute(lambda: function(self._conn))  # type: ignore[no-untyped-call]
        return result

    async def open(self, path: str, query: str, values: Mapping[str, object]) -> tuple[Any, ...]:
        """Turn to a file, and return the one row of a first query. If that fails, the file is closed again."""

        def turn_to_it(previous: sqlite3.Connection) -> tuple[Any, ...]:
            previous.close()
            db = self._connection = open_file(Path(path))
            try:
                return tuple(db.execute(query, values).fetchall()[0])
            except BaseException:
                db.close()
                raise

        return await self.call(turn_to_it)
