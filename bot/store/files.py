"""The referee's `Store`: turns at each file one at a time, with a bounded number of files open."""

import asyncio
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TypeVar

from sqlalchemy.util import greenlet_spawn

from bot.store import faults, folder
from bot.store.connection import Connection
from bot.store.file import File
from bot.store.open_limiter import OpenLimiter
from bot.store.quota import DEFAULT_QUOTA
from bot.store.transaction import FileTransaction
from rules.errors import Refusal
from rules.pacing import paced_by
from rules.referee.core.store import DamagedRecord, StoreKey, Transaction

T = TypeVar("T")

MAX_WAITING = 200
MAX_OPEN = 128
"""Each open file costs a thread and three descriptors."""


class FileStore:
    def __init__(self, data_dir: Path, max_open: int = MAX_OPEN) -> None:
        self.data_dir = data_dir
        self.quota = DEFAULT_QUOTA
        """Bytes for each file, or 0 for no limit."""
        self._files: dict[StoreKey, File] = {}
        """Those that have a connection or are wanted, least recently used first."""
        self._spare_connections = max_open
        self._queue: OrderedDict[File, asyncio.Future[Connection]] = OrderedDict()
        """Files that wait for a connection. While any does, none is idle."""
        self._limiter = OpenLimiter()
        self._closed = False

    async def run(self, store_key: StoreKey, work: Callable[[Transaction], T], *, urgent: bool = False) -> T:
        if self._closed:
            raise Refusal(faults.STOPPING)
        if known := self._files.get(store_key):
            if known.waiting >= MAX_WAITING:
                raise Refusal(faults.BUSY)
            if urgent and known in self._queue:
                self._queue.move_to_end(known, last=False)
        async with self._locked(store_key) as file:
            if not file.is_current():
                file.forget()
                if file.exists():
                    await self._open(file, urgent=urgent)
            transaction = FileTransaction(file, self.quota)
            try:
                with paced_by(transaction.breathe):
                    result = await greenlet_spawn(work, transaction)
            except DamagedRecord as error:
                raise file.explained(error) from None
            if transaction.batch:
                if not file.is_open:
                    await self._open(file)
                await file.write(transaction.batch, transaction.last_id, self.quota)
            return result

    async def remove(self, store_key: StoreKey) -> None:
        """Delete a file, and the copies kept of it."""
        async with self._locked(store_key) as file:
            await file.close()
            await asyncio.to_thread(folder.remove, Path(file.path))

    async def close(self) -> None:
        """Let the waiting turns finish, then close every file and end its thread."""
        self._closed = True
        while self._files:
            async with self._locked(next(iter(self._files))) as file:
                await file.close()
                if file.db and not self._queue:
                    file.release_connection().stop()
                    self._spare_connections += 1

    @asynccontextmanager
    async def _locked(self, store_key: StoreKey) -> AsyncIterator[File]:
        file = self._files.pop(store_key, None) or File(folder.name_of(self.data_dir, store_key))
        self._files[store_key] = file
        file.waiting += 1
        try:
            async with file.lock:
                yield file
        finally:
            file.waiting -= 1
            if not file.waiting:
                self._pass_connection_on(file)
                if not file.db:
                    del self._files[store_key]

    async def _open(self, file: File, *, urgent: bool = False) -> None:
        file.db = file.db or await self._connection(file, urgent=urgent)
        async with self._limiter.place():
            await file.open()

    async def _connection(self, wanting: File, *, urgent: bool) -> Connection:
        """A new one, or that of the file longest idle, or else the next to fall idle."""
        if self._spare_connections:
            self._spare_connections -= 1
            return Connection()
        if not self._queue and (
            idle := next((store_key for store_key, file in self._files.items() if not file.waiting), None)
        ):
            return self._files.pop(idle).release_connection()
        self._queue[wanting] = asyncio.Future()
        self._queue.move_to_end(wanting, last=not urgent)
        return await self._queue[wanting]

    def _pass_connection_on(self, file: File) -> None:
        while self._queue and file.db:
            _, next_in_line = self._queue.popitem(last=False)
            if not next_in_line.cancelled():
                next_in_line.set_result(file.release_connection())
