"""Many servers at once, at a steady rate whether or not the bot keeps up."""

import asyncio
import os
import time
from collections.abc import AsyncIterator
from pathlib import Path
from statistics import quantiles

from benchmarks import servers
from benchmarks.results import Result, milliseconds
from benchmarks.traffic import Traffic
from benchmarks.usage import peak_megabytes, processor_time
from tests.support.gateway import Exchange, Gateway
from tests.support.payloads import server
from tests.support.processes import running

SERVERS, DEADLINE = 2500, 3
TARGET = 300
RUNS = {TARGET // 3: 20, TARGET: 30}
"""Seconds at each number of commands a second."""
SILENCE = 5
"""Seconds without an answer, after which no more are waited for."""


async def measure(scratch: Path, seed: Path, share: float) -> AsyncIterator[Result]:
    async with Gateway([server(number) for number in range(SERVERS)]).serving() as gateway:
        traffic = await Traffic.set_up(gateway, scratch, seed)
        for rate, seconds in RUNS.items():
            for result in await _run(gateway, scratch, traffic, rate, seconds * share):
                yield result


async def _run(gateway: Gateway, data: Path, traffic: Traffic, rate: int, seconds: float) -> list[Result]:
    entries_before, descriptors = _entries(data, gateway.guilds), []
    os.sync()
    async with running(gateway, data) as bot:
        await traffic.warm_up()
        watcher = asyncio.create_task(_count_descriptors(bot.child.pid, descriptors))
        before = processor_time(bot.child.pid)
        sent = await _send(gateway, traffic, rate, seconds)
        pending = {exchange.answer for exchange, _ in sent}
        while pending and (ended := await asyncio.wait(pending, timeout=SILENCE))[0]:
            pending = ended[1]
        watcher.cancel()
        spent = processor_time(bot.child.pid) - before
        megabytes = peak_megabytes(bot.child.pid)
        bot.child.kill()

    waits = [exchange.calls[0].at - exchange.sent_at for exchange, _ in sent if exchange.calls]
    late = len(sent) - sum(wait <= DEADLINE for wait in waits)
    done = [entries for exchange, entries in sent if _was_done(exchange)]
    missing = max(0, sum(done) - (_entries(data, gateway.guilds) - entries_before))
    lost = len(sent) - len(done) + missing
    middle, *_, high, worst = map(milliseconds, [*quantiles(waits, n=100)[49:], max(waits)])
    figure = (
        f"{late:,} late, {lost:,} lost of {len(sent):,} ({missing} after being confirmed); "
        f"median {middle}, 99% within {high}, worst {worst}"
    )
    name = f"{SERVERS:,} servers with fights and maps, {rate} commands a second for {seconds:g} s"
    return [
        Result(name, figure, "none late or lost", not late + lost) if rate == TARGET else Result(name, figure),
        Result("Its processor time for a command", milliseconds(spent / len(sent))),
        Result("Its peak memory", f"{megabytes:.0f} MB", "under 300 MB", megabytes < 300),
        Result("Its most descriptors", str(max(descriptors)), "under 1,024", max(descriptors) < 1024),
    ]


async def _send(gateway: Gateway, traffic: Traffic, rate: int, seconds: float) -> list[tuple[Exchange, int]]:
    """Each is timed from when it was due, so that a hold-up in this process cannot hide one in the bot."""
    sent, start = [], time.perf_counter()
    for number in range(int(rate * seconds)):
        due = start + number / rate
        await asyncio.sleep(due - time.perf_counter())
        exchange, entries = traffic.next()
        await gateway.deliver(exchange)
        exchange.sent_at = min(due, exchange.sent_at)
        sent.append((exchange, entries))
    return sent


def _was_done(exchange: Exchange) -> bool:
    return exchange.answer.done() and servers.is_done(exchange.answer.result())


def _entries(data: Path, guilds: list[int]) -> int:
    return sum(servers.entries_in(servers.file_of(data, guild)) for guild in guilds)


async def _count_descriptors(pid: int, counts: list[int]) -> None:
    while True:
        counts.append(len(os.listdir(f"/proc/{pid}/fd")))  # noqa: PTH208
        await asyncio.sleep(0.1)
