"""How long one server's roll waits while another server asks for the most that it can."""

import asyncio
import shutil
from collections.abc import AsyncIterator
from pathlib import Path

from benchmarks import servers
from benchmarks.heavy import Work, works
from benchmarks.results import Result, failed, milliseconds
from benchmarks.timing import asking
from tests.support.gateway import Call, Gateway
from tests.support.payloads import server
from tests.support.processes import running

QUIET, OLD, NEW = FIXED = [server(number) for number in range(3)]
SLOWEST = 0.1
HISTORY = servers.SMALL._replace(entries=50_000)


async def measure(scratch: Path, seed: Path, share: float) -> AsyncIterator[Result]:
    noisy = {server(number): work for number, work in enumerate(works(), len(FIXED))}
    entries = int(HISTORY.entries * share)
    servers.grow(seed, servers.file_of(scratch, OLD), HISTORY._replace(entries=entries))
    for guild in (QUIET, *noisy):
        shutil.copy(seed, servers.file_of(scratch, guild))
    async with Gateway([*FIXED, *noisy]).serving() as gateway, running(gateway, scratch):
        await gateway.ask(QUIET, "skill", **servers.SKILL)
        for guild, work in noisy.items():
            yield (await _beside(gateway, guild, work))[0]
        exporting = Work(f"exports a campaign with {entries:,} entries", [("campaign export", {})])
        result, answers = await _beside(gateway, OLD, exporting)
        yield result
        importing = Work("imports that campaign", [("campaign import", {"file": answers[0].files[0]})])
        yield (await _beside(gateway, NEW, importing))[0]


async def _beside(gateway: Gateway, guild: int, work: Work) -> tuple[Result, list[Call]]:
    """The slowest of the quiet server's rolls until the work is done, and the work's own answers."""
    name = f"Slowest `/skill` while another server {work.name}"
    roll, waits = asking(gateway, QUIET, "skill", lambda turn: servers.SKILL), []
    noise = asyncio.create_task(_carry_out(gateway, guild, work))
    while not noise.done():
        waits.append(await roll(len(waits)))
        await asyncio.sleep(0.01)
    if error := noise.exception():
        return failed(name, error), []
    return Result(
        name, milliseconds(max(waits)), f"at most {milliseconds(SLOWEST)}", max(waits) <= SLOWEST
    ), noise.result()


async def _carry_out(gateway: Gateway, guild: int, work: Work) -> list[Call]:
    asked = (gateway.ask(guild, command, **options) for command, options in work.commands)
    answers = await asyncio.gather(*asked) if work.at_once else [await each for each in asked]
    return [servers.expect_done(answer) for answer in answers]
