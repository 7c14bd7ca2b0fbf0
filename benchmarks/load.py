"""Many servers at once, at a steady rate whether or not the bot keeps up."""

import asyncio
import os
import random
import shutil
import time
from collections.abc import AsyncIterator
from pathlib import Path
from statistics import quantiles

from benchmarks import servers
from benchmarks.results import Result, milliseconds
from benchmarks.usage import peak_megabytes, processor_time
from tests.support.gateway import Exchange, Gateway
from tests.support.payloads import ANN, server
from tests.support.processes import running

SERVERS, RATE, SECONDS, DEADLINE = 2500, 200, 60, 3

MIX = (
    # share, command, options, journal entries that it makes
    (30, "skill", servers.SKILL, 1),
    (25, "roll", {"user": ANN, "dice": "4d6kh3+2"}, 1),
    (20, "skill", {"user": ANN, "focus": "name", "name": "ste"}, 0),
    (8, "character set", {"user": ANN}, 1),
    (8, "table roll", {"name": "Corridor"}, 1),
    (5, "sheet", {"user": ANN}, 0),
    (2, "log", {}, 0),
    (2, "card draw", {}, 1),
)


async def measure(scratch: Path, seed: Path, share: float) -> AsyncIterator[Result]:
    data, guilds = scratch / "load", [server(number) for number in range(SERVERS)]
    first = servers.grow(seed, servers.file_of(data, guilds[0]), servers.TYPICAL)
    for guild in guilds[1:]:
        shutil.copy(first, servers.file_of(data, guild))
    os.sync()
    seconds, descriptors = SECONDS * share, []
    async with Gateway(guilds).serving() as gateway, running(gateway, data) as bot:
        await gateway.ask(guilds[0], "sheet", user=ANN)
        proc = Path("/proc", str(bot.child.pid))
        watcher = asyncio.create_task(_count_descriptors(proc, descriptors))
        before = processor_time(bot.child.pid)
        sent = await _send(gateway, guilds, int(RATE * seconds))
        await asyncio.wait([exchange.answer for exchange, _ in sent], timeout=30)
        watcher.cancel()
        spent = processor_time(bot.child.pid) - before
        megabytes = peak_megabytes(bot.child.pid)
        bot.child.kill()

    waits = [exchange.calls[0].at - exchange.sent_at for exchange, _ in sent if exchange.calls]
    late = len(sent) - sum(wait <= DEADLINE for wait in waits)
    unanswered = sum(not (each.answer.done() and servers.is_done(each.answer.result())) for each, _ in sent)
    journalled = sum(servers.entries_in(servers.file_of(data, guild)) - servers.TYPICAL.entries for guild in guilds)
    lost = unanswered + abs(journalled - sum(entries for _, entries in sent))
    middle, *_, high, worst = map(milliseconds, [*quantiles(waits, n=100)[49:], max(waits)])
    spread = f"median {middle}, 99% within {high}, worst {worst}"
    name = f"{SERVERS:,} servers, {RATE} commands a second for {seconds:g} s"
    yield Result(name, f"{late} late, {lost} lost of {len(sent):,}; {spread}", "none late or lost", not late + lost)
    yield Result("Its processor time for a command", milliseconds(spent / len(sent)))
    yield Result("Its peak memory", f"{megabytes:.0f} MB", "under 300 MB", megabytes < 300)
    yield Result("Its most descriptors", str(max(descriptors)), "under 1,024", max(descriptors) < 1024)


async def _send(gateway: Gateway, guilds: list[int], count: int) -> list[tuple[Exchange, int]]:
    """Each is timed from when it was due, so that a hold-up in this process cannot hide one in the bot."""
    chance, sent, start = random.Random(0), [], time.perf_counter()
    for number, (_, command, options, entries) in enumerate(chance.choices(MIX, [row[0] for row in MIX], k=count)):
        due = start + number / RATE
        await asyncio.sleep(due - time.perf_counter())
        if command == "character set":
            options = {**options, "stats": f"Lore {_in_letters(number)} 10"}  # a new skill, so always a change
        exchange = await gateway.deliver(gateway.command(chance.choice(guilds), command, **options))
        exchange.sent_at = min(due, exchange.sent_at)
        sent.append((exchange, entries))
    return sent


def _in_letters(number: int) -> str:
    return "".join(chr(ord("a") + int(digit)) for digit in f"{number:05}")


async def _count_descriptors(proc: Path, counts: list[int]) -> None:
    while True:
        counts.append(len(os.listdir(proc / "fd")))  # noqa: PTH208
        await asyncio.sleep(0.1)
