"""Real `cloister` processes, which know of no Discord but the loopback one."""

import asyncio
import os
import sys
import tempfile
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from tests.support.gateway import TOKEN

ROOT = Path(__file__).parents[2]


def environment(**settings):
    """This one, without the developer's own settings."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("DISCORD_", "CLOISTER_"))}
    return kept | {"PYTHONPATH": str(ROOT)} | settings


async def until(condition, patience=90):
    async with asyncio.timeout(patience):
        while not (result := condition()):  # noqa: ASYNC110 (it watches another process)
            await asyncio.sleep(0.01)
    return result


class Process:
    def __init__(self, child, log_file, gateway):
        self.child, self._log_file, self._gateway = child, log_file, gateway
        self._identifies = gateway.identifies

    @property
    def log(self):
        return self._log_file.read_text()

    async def connected(self):
        await until(lambda: self._gateway.identifies > self._identifies or self.child.returncode is not None)
        assert self.child.returncode is None, self.log
        return self

    async def exit_status(self):
        return await asyncio.wait_for(self.child.wait(), 90)

    async def stop(self):
        self.child.terminate()
        return await self.exit_status()


@asynccontextmanager
async def launched(gateway, *arguments, module="bot", cwd=None, token=TOKEN):
    with tempfile.TemporaryDirectory() as scratch, (log_file := Path(scratch, "log")).open("wb") as log:
        child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "tests.support.loopback", gateway.url, module, *map(str, arguments)),
            cwd=cwd or scratch,
            env=environment(DISCORD_TOKEN=token),
            stdin=asyncio.subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
        try:
            yield Process(child, log_file, gateway)
        finally:
            with suppress(ProcessLookupError):
                child.kill()
            await child.wait()


@asynccontextmanager
async def running(gateway, data_dir, *arguments):
    async with launched(gateway, "run", "--data", data_dir, *arguments) as process:
        yield await process.connected()
