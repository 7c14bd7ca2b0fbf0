"""How long one server's roll waits while another server asks for the most that it can."""

import asyncio
import shutil
from collections.abc import AsyncIterator
from pathlib import Path

from benchmarks import servers
from benchmarks.results import Result, milliseconds
from tests.support.gateway import Exchange, Gateway
from tests.support.payloads import server
from tests.support.processes import running

QUIET, NOISY, BUSY, NEW = SERVERS = [server(number) for number in range(4)]

SHEETS = "Name,STR,END,DEX,CHA,MNT,ITN,Stealth\n" + "".join(f"{n},10,12,16,13,15,11,15\n" for n in servers.names(1999))
TABLE = "d10000,Result\n" + "".join(f"{n},Something numbered {n}\n" for n in range(1, 10_001))

NOISES = {
    "imports 1,999 characters": (NOISY, 1, "character import", {"file": SHEETS.encode()}),
    "imports a table of 10,000 rows": (NOISY, 1, "table import", {"file": TABLE.encode(), "name": "Long"}),
    "draws 20 cards, with pictures": (NOISY, 20, "card draw", {}),
    "sends 200 checks at once": (NOISY, 200, "skill", servers.SKILL),
    "exports a campaign with 50,000 entries": (BUSY, 1, "campaign export", {}),
}


async def measure(scratch: Path, seed: Path, share: float) -> AsyncIterator[Result]:
    data = scratch / "neighbours"
    servers.grow(seed, servers.file_of(data, BUSY), servers.SMALL)
    for guild in (QUIET, NOISY):
        shutil.copy(seed, servers.file_of(data, guild))
    async with Gateway(SERVERS).serving() as gateway, running(gateway, data):
        await gateway.ask(QUIET, "skill", **servers.SKILL)
        (export,) = (await gateway.ask(BUSY, "campaign export")).files
        noises = NOISES | {"imports that campaign": (NEW, 1, "campaign import", {"file": export})}
        for name, (guild, count, command, options) in noises.items():
            noise = [await gateway.deliver(gateway.command(guild, command, **options)) for _ in range(count)]
            yield Result(f"Slowest `/skill` while another server {name}", milliseconds(await _slowest(gateway, noise)))


async def _slowest(gateway: Gateway, noise: list[Exchange]) -> float:
    waits, answers = [], asyncio.gather(*(exchange.answer for exchange in noise))
    while not (waits and answers.done()):
        check = await gateway.deliver(gateway.command(QUIET, "skill", **servers.SKILL))
        waits.append((await check.answer).at - check.sent_at)
        await asyncio.sleep(0.01)
    for answer in answers.result():
        servers.expect_done(answer)
    return max(waits)
