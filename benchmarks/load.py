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
from tests.support.payloads import ANN, server
from tests.support.processes import running

SERVERS, RATE, SECONDS, DEADLINE = 2500, 300, 30, 3
TIME_TO_CATCH_UP = 60


async def measure(scratch: Path, seed: Path, share: float) -> AsyncIterator[Result]:
    guilds, seconds, descriptors = [server(number) for number in range(SERVERS)], SECONDS * share, []
    async with Gateway(guilds).serving() as gateway:
        traffic = await Traffic.set_up(gateway, scratch, seed)
        entries_before = _entries(scratch, guilds)
        os.sync()
        async with running(gateway, scratch) as bot:
            await gateway.ask(guilds[-1], "sheet", user=ANN)
            watcher = asyncio.create_task(_count_descriptors(bot.child.pid, descriptors))
            before = processor_time(bot.child.pid)
            sent = await _send(gateway, traffic, int(RATE * seconds))
            await asyncio.wait([exchange.answer for exchange, _ in sent], timeout=TIME_TO_CATCH_UP)
            watcher.cancel()
            spent = processor_time(bot.child.pid) - before
            megabytes = peak_megabytes(bot.child.pid)
            bot.child.kill()

    waits = [exchange.calls[0].at - exchange.sent_at for exchange, _ in sent if exchange.calls]
    late = len(sent) - sum(wait <= DEADLINE for wait in waits)
    answers = [exchange.answer.result() for exchange, _ in sent if exchange.answer.done()]
    unanswered = len(sent) - sum(map(servers.is_done, answers))
    journalled = _entries(scratch, guilds) - entries_before
    promised = sum(entries for exchange, entries in sent if _was_done(exchange))
    lost = unanswered + max(0, promised - journalled)
    middle, *_, high, worst = map(milliseconds, [*quantiles(waits, n=100)[49:], max(waits)])
    spread = f"median {middle}, 99% within {high}, worst {worst}"
    name = f"{SERVERS:,} servers with fights and maps, {RATE} commands a second for {seconds:g} s"
    yield Result(name, f"{late} late, {lost} lost of {len(sent):,}; {spread}", "none late or lost", not late + lost)
    rate = len(answers) / (max(answer.at for answer in answers) - sent[0][0].sent_at)
    yield Result(
        "Its answers a second, and processor time for each", f"{rate:.0f}; {milliseconds(spent / len(answers))}"
    )
    yield Result("Its peak memory", f"{megabytes:.0f} MB", "under 300 MB", megabytes < 300)
    yield Result("Its most descriptors", str(max(descriptors)), "under 1,024", max(descriptors) < 1024)


async def _send(gateway: Gateway, traffic: Traffic, count: int) -> list[tuple[Exchange, int]]:
    """Each is timed from when it was due, so that a hold-up in this process cannot hide one in the bot."""
    sent, start = [], time.perf_counter()
    for number in range(count):
        due = start + number / RATE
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
