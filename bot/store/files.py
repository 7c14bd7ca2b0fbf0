"""The referee's `Store`: turns at each file one at a time, with a bounded number of files open."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TypeVar

from sqlalchemy.util import greenlet_spawn

from bot.store import faults, folder
from bot.store.connection import Connection
from bot.store.file import File
from bot.store.turn import Turn
from rules.errors import Refusal
from rules.referee.store import Home, Transaction

T = TypeVar("T")

MAX_WAITING = 200
MAX_OPEN = 128
"""Each open file costs a thread and three descriptors."""


class FileStore:
    def __init__(self, data_dir: Path, max_open: int = MAX_OPEN) -> None:
        self.data_dir = data_dir
        self._files: dict[Home, File] = {}
        """Those that are open or wanted, least recently used first."""
        self._places = asyncio.Semaphore(max_open)
        """One is held for each open file."""
        self._placed: set[File] = set()
        self._wanting_a_place = 0
        self._spare: list[Connection] = []
        self._closed = False

    async def run(self, home: Home, work: Callable[[Transaction], T]) -> T:
        if self._closed:
            raise Refusal(faults.STOPPING)
        if home in self._files and self._files[home].waiting >= MAX_WAITING:
            raise Refusal(faults.BUSY)
        async with self._holding(home) as file:
            if file.is_stale:
                await file.close()
            if not file.is_open and file.exists():
                await self._open(file)
            turn = Turn(file)
            result: T = await greenlet_spawn(work, turn)
            if turn.writes:
                if not file.is_open:
                    await self._open(file)
                await file.write(turn.writes, turn.last_id)
            return result

    async def remove(self, home: Home) -> None:
        """Delete a file, and the copies kept of it."""
        async with self._holding(home) as file:
            await file.close()
            await asyncio.to_thread(folder.remove, file.path)

    async def close(self) -> None:
        """Let the waiting turns finish, then close every file."""
        self._closed = True
        for home in list(self._files):
            await self._shut(home)
        while self._spare:
            await self._spare.pop().close()

    @asynccontextmanager
    async def _holding(self, home: Home) -> AsyncIterator[File]:
        file = self._files.pop(home, None) or File(folder.path_of(self.data_dir, home), self._spare)
        self._files[home] = file
        file.waiting += 1
        try:
            async with file.lock:
                try:
                    yield file
                finally:
                    await self._make_way(file)
        finally:
            file.waiting -= 1
            if not file.waiting and not file.is_open:
                del self._files[home]

    async def _open(self, file: File) -> None:
        if file not in self._placed:
            while self._places.locked() and (idle := self._longest_idle()):
                await self._shut(idle)
            self._wanting_a_place += 1
            try:
                await self._places.acquire()
            finally:
                self._wanting_a_place -= 1
            self._placed.add(file)
        await file.open()

    async def _make_way(self, file: File) -> None:
        """Give up the file's place if it has closed, or if every place is busy and another file waits for one."""
        if file in self._placed and (self._wanting_a_place or not file.is_open):
            try:
                await file.close()
            finally:
                self._placed.remove(file)
                self._places.release()

    def _longest_idle(self) -> Home | None:
        return next((home for home, file in self._files.items() if not file.waiting), None)

    async def _shut(self, home: Home) -> None:
        async with self._holding(home) as file:
            await file.close()
