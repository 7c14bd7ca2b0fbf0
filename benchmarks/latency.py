"""One command at a time, from the gateway's send to the reply's arrival."""

import os
import shutil
import sqlite3
import time
from collections.abc import AsyncIterator
from contextlib import closing
from pathlib import Path
from statistics import median

from benchmarks import servers
from benchmarks.results import Result, milliseconds, ratio
from benchmarks.timing import Options, asking, medians
from rules.referee.core.store import story_key
from tests.support.gateway import Gateway
from tests.support.payloads import ANN, server
from tests.support.processes import launched, running

EMPTY, SMALL, LARGE = map(server, range(3))
SIZES = {SMALL: servers.SMALL, LARGE: servers.LARGE}
NOTES = {SMALL: 100, LARGE: 1000}
HOUSE_RULES = {SMALL: 50, LARGE: 500}
NAMES = servers.names(servers.SMALL.tables - 1)
QUESTIONS = ("how do I dodge", "action points", "can I heal a friend", "stun", "what is a saving roll")


def _half_typed(turn: int) -> str:
    return NAMES[turn % len(NAMES)][: 1 + turn % 7]


AT_BOTH_SIZES: dict[str, tuple[str, Options]] = {
    "`/skill`": ("skill", lambda turn: servers.SKILL),
    "character autocomplete": ("sheet", lambda turn: {"focus": "character", "character": _half_typed(turn)}),
    "`/character set`": ("character set", lambda turn: {"user": ANN, "stats": f"Climbing {5 + turn % 9}"}),
    "`/undo`": ("undo", lambda turn: {}),
    "`/table roll`": ("table roll", lambda turn: {"name": NAMES[turn % len(NAMES)]}),
    "`/log`": ("log", lambda turn: {}),
    "`/rules`": ("rules", lambda turn: {"user": ANN, "topic": QUESTIONS[turn % len(QUESTIONS)]}),
    "`/recap`": ("recap", lambda turn: {"user": ANN}),
    "`/note search`": ("note search", lambda turn: {"user": ANN, "text": servers.WORDS[turn % len(servers.WORDS)]}),
}


async def measure(scratch: Path, seed: Path, share: float) -> AsyncIterator[Result]:
    data = scratch / "data"
    for guild, told in (await _with_story(scratch / "told", seed)).items():
        size = SIZES[guild]._replace(entries=int(SIZES[guild].entries * share))
        _file_under_story(servers.grow(told, servers.file_of(data, guild), size))
    os.sync()
    async with (
        Gateway([EMPTY, SMALL, LARGE]).serving() as ours,
        Gateway([EMPTY]).serving() as theirs,
        running(ours, data),
        launched(theirs, module="benchmarks.bare") as bare_bot,
    ):
        await bare_bot.connected()
        trials = {
            "bare": asking(theirs, EMPTY, "roll", lambda turn: servers.ROLL),
            "roll": asking(ours, EMPTY, "roll", lambda turn: servers.ROLL),
        }
        for name, trial in AT_BOTH_SIZES.items():
            trials |= {(name, guild): asking(ours, guild, *trial) for guild in SIZES}
        took = await medians(trials, blocks=max(3, int(50 * share)))

    yield ratio("`/roll` outside a campaign, to the bare bot", took["roll"], took["bare"], 1.4)
    yield ratio("`/skill`, journalled and committed, to the bare bot", took["`/skill`", LARGE], took["bare"], 2.5)
    completed = took["character autocomplete", LARGE]
    yield ratio("Autocomplete among 2,000 characters, to the bare bot", completed, took["bare"], 3)
    for name in AT_BOTH_SIZES:
        yield ratio(f"Ten times the data: {name}", took[name, LARGE], took[name, SMALL], 1.3)
    yield Result("This disk: one write and `fsync`", milliseconds(_sync_time(data / "probe")))


async def _with_story(data: Path, seed: Path) -> dict[int, Path]:
    """Each server's file with its notes and house rules, and a spoken line as its last entry."""
    files = {guild: servers.file_of(data, guild) for guild in SIZES}
    for path in files.values():
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(seed, path)
    async with Gateway(SIZES).serving() as gateway, running(gateway, data) as bot:
        for guild in SIZES:
            for command, options in (
                ("note import", {"file": servers.notes(NOTES[guild]), "secret": False}),
                ("house import", {"file": servers.house_rules(HOUSE_RULES[guild])}),
                ("say", {"user": ANN, "text": "We should not have come here."}),
            ):
                servers.expect_done(await gateway.ask(guild, command, **options))
        await bot.stop()
    return files


def _file_under_story(path: Path) -> None:
    with closing(sqlite3.connect(path)) as db, db:
        (campaign,) = db.execute("SELECT key FROM record WHERE kind = 'campaign'").fetchone()
        db.execute("INSERT OR IGNORE INTO subject SELECT ?, id FROM entry", (story_key(campaign),))


def _sync_time(path: Path) -> float:
    times = []
    with path.open("wb", buffering=0) as file:
        for _ in range(200):
            start = time.perf_counter()
            file.write(bytes(4096))
            os.fsync(file.fileno())
            times.append(time.perf_counter() - start)
    return median(times)
