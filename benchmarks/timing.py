"""Timing one command at a time, from the gateway's send."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Hashable, Mapping
from statistics import median
from typing import NamedTuple

from benchmarks import servers
from tests.support.gateway import Call, Exchange, Gateway

BLOCK, WARM_UP = 10, 2
PATIENCE = 60

Options = Callable[[int], dict[str, object]]
Trial = Callable[[int], Awaitable[float]]
"""Does one thing for the nth time, and gives the seconds that it took."""


class Tracked(NamedTuple):
    answer: Call
    tracker: Call
    seconds: float


async def medians(trials: Mapping[Hashable, Trial], blocks: int) -> dict[Hashable, float]:
    """The trials take turns in short blocks, so that whatever else the machine does falls on all alike."""
    times = defaultdict(list)
    for block in range(WARM_UP + blocks):
        for name, trial in trials.items():
            times[name] += [await trial(turn) for turn in range(block * BLOCK, (block + 1) * BLOCK)]
    return {name: median(each[WARM_UP * BLOCK :]) for name, each in times.items()}


def asking(gateway: Gateway, guild: int, command: str, options: Options) -> Trial:
    """A command, timed until its answer arrives."""

    async def trial(turn: int) -> float:
        exchange = gateway.command(guild, command, **options(turn))
        return servers.expect_done(await gateway.answer_to(exchange)).at - exchange.sent_at

    return trial


async def until_tracker(gateway: Gateway, exchange: Exchange) -> Tracked:
    """Send something that changes an encounter, and wait for both its answer and the new tracker."""
    shown = asyncio.get_running_loop().create_future()
    gateway.on_tracker = lambda call: shown.done() or shown.set_result(call)
    answer = servers.expect_done(await gateway.answer_to(exchange))
    tracker = await asyncio.wait_for(shown, PATIENCE)
    return Tracked(answer, tracker, tracker.at - exchange.sent_at)
