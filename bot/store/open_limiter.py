"""Limits how many files are being opened at once.

With a hundred threads contending for the interpreter, the event loop falls so far behind that even
deferrals are late. A job that takes long is waiting on the disk or a lock, so it stops counting.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

AT_ONCE = 8
COUNTS_FOR = 0.04
"""Seconds."""


class OpenLimiter:
    def __init__(self) -> None:
        self._places = asyncio.Semaphore(AT_ONCE)

    @asynccontextmanager
    async def place(self) -> AsyncIterator[None]:
        def leave() -> None:
            if not timer.cancelled():
                timer.cancel()
                self._places.release()

        await self._places.acquire()
        timer = asyncio.get_running_loop().call_later(COUNTS_FOR, leave)
        try:
            yield
        finally:
            leave()
