"""One command at a time, from the gateway's send to the reply's arrival."""

import os
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from statistics import median

from benchmarks import servers
from benchmarks.results import Result, milliseconds, ratio
from tests.support.gateway import Gateway
from tests.support.payloads import ANN, server
from tests.support.processes import launched, running

EMPTY, SMALL, LARGE = map(server, range(3))
BLOCK, WARM_UP = 10, 3
NAMES = servers.names(servers.SMALL.tables - 1)

Options = Callable[[int], dict[str, object]]


def _half_typed(turn: int) -> str:
    return NAMES[turn % len(NAMES)][: 1 + turn % 7]


ROLL: Options = lambda turn: {"dice": "4d6kh3+2"}  # noqa: E731
AT_BOTH_SIZES: dict[str, tuple[str, Options]] = {
    "`/skill`": ("skill", lambda turn: servers.SKILL),
    "character autocomplete": ("sheet", lambda turn: {"focus": "character", "character": _half_typed(turn)}),
    "table autocomplete": ("table roll", lambda turn: {"focus": "name", "name": _half_typed(turn)}),
    "`/character set`": ("character set", lambda turn: {"user": ANN, "stats": f"Climbing {5 + turn % 9}"}),
    "`/undo`": ("undo", lambda turn: {}),
    "`/table roll`": ("table roll", lambda turn: {"name": NAMES[turn % len(NAMES)]}),
    "`/log`": ("log", lambda turn: {}),
}


async def measure(scratch: Path, seed: Path, share: float) -> AsyncIterator[Result]:
    data = scratch / "latency"
    for guild, size in ((SMALL, servers.SMALL), (LARGE, servers.LARGE)):
        servers.grow(seed, servers.file_of(data, guild), size._replace(entries=int(size.entries * share)))
    os.sync()
    async with (
        Gateway([EMPTY, SMALL, LARGE]).serving() as ours,
        Gateway([EMPTY]).serving() as theirs,
        running(ours, data),
        launched(theirs, module="benchmarks.bare") as bare_bot,
    ):
        await bare_bot.connected()
        trials = {"bare": (theirs, EMPTY, "roll", ROLL), "roll": (ours, EMPTY, "roll", ROLL)}
        for name, trial in AT_BOTH_SIZES.items():
            trials |= {(name, guild): (ours, guild, *trial) for guild in (SMALL, LARGE)}
        took = await medians(trials, blocks=max(10, int(100 * share)))

    yield ratio("`/roll` outside a campaign, to the bare bot", took["roll"], took["bare"], 1.5)
    yield ratio("`/skill`, journalled and committed, to the bare bot", took["`/skill`", LARGE], took["bare"], 3)
    for name, among in (("character", "2,000 characters"), ("table", "500 tables")):
        yield ratio(
            f"Autocomplete among {among}, to the bare bot", took[f"{name} autocomplete", LARGE], took["bare"], 3
        )
    for name in AT_BOTH_SIZES:
        yield ratio(f"Ten times the data: {name}", took[name, LARGE], took[name, SMALL], 1.3)
    yield Result("This disk: one write and `fsync`", milliseconds(_sync_time(data / "probe")))


async def medians(trials: dict, blocks: int) -> dict:
    """The trials take turns in short blocks, so that whatever else the machine does falls on all alike."""
    times = defaultdict(list)
    for block in range(WARM_UP + blocks):
        for name, (gateway, guild, command, options) in trials.items():
            for turn in range(block * BLOCK, (block + 1) * BLOCK):
                exchange = await gateway.deliver(gateway.command(guild, command, **options(turn)))
                servers.expect_done(answer := await exchange.answer)
                if block >= WARM_UP:
                    times[name].append(answer.at - exchange.sent_at)
    return {name: median(each) for name, each in times.items()}


def _sync_time(path: Path) -> float:
    times = []
    with path.open("wb", buffering=0) as file:
        for _ in range(200):
            start = time.perf_counter()
            file.write(bytes(4096))
            os.fsync(file.fileno())
            times.append(time.perf_counter() - start)
    return median(times)
