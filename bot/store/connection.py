"""A SQLite connection on a thread of its own."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from bot.store.opening import open_file

T = TypeVar("T")


class Connection:
    """Runs a whole transaction in one visit to its thread, and serves one file after another.

    With a single thread, a job whose caller was cancelled still ends before the next one starts.
    """

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="store")
        self._db: sqlite3.Connection | None = None

    async def call(self, function: Callable[[sqlite3.Connection], T]) -> T:
        def job() -> T:
            assert self._db is not None
            return function(self._db)

        return await self._run(job)

    async def open(self, path: str, first_read: Callable[[sqlite3.Connection], T]) -> T:
        """Close the previous file, open this one and read from it. If that fails, no file is left open."""

        def job() -> T:
            self._close_file()
            self._db = open_file(Path(path))
            try:
                return first_read(self._db)
            except BaseException:
                self._close_file()
                raise

        return await self._run(job)

    async def close_file(self) -> None:
        await self._run(self._close_file)

    def stop(self) -> None:
        """Let the thread end."""
        self._thread.shutdown(wait=False)

    def _close_file(self) -> None:
        if self._db is not None:
            self._db.close()
            self._db = None

    async def _run(self, job: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, job)
