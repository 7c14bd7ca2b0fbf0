"""`/recap` and the search of notes, at two sizes of campaign."""

import random
import shutil
import sqlite3
from collections.abc import AsyncIterator
from contextlib import closing
from pathlib import Path

from benchmarks import servers
from benchmarks.latency import LARGE, SMALL, Options, medians
from benchmarks.results import Result, ratio
from rules.referee.core.store import story_key
from tests.support.gateway import Gateway
from tests.support.payloads import ANN
from tests.support.processes import running

NOTES = {SMALL: 100, LARGE: 1000}
SIZES = {SMALL: servers.SMALL, LARGE: servers.LARGE}
WORDS = [name.replace(" ", "").lower() for name in servers.names(400)]

TRIALS: dict[str, tuple[str, Options]] = {
    "`/recap`": ("recap", lambda turn: {"user": ANN}),
    "`/note search`": ("note search", lambda turn: {"user": ANN, "text": WORDS[turn % len(WORDS)]}),
    "note autocomplete": ("note show", lambda turn: {"user": ANN, "focus": "name", "name": _half_typed(turn)}),
}


async def measure(scratch: Path, seed: Path, share: float) -> AsyncIterator[Result]:
    data = scratch / "story"
    for guild, told in (await _tell(scratch / "story-seed", seed)).items():
        size = SIZES[guild]
        path = servers.grow(told, servers.file_of(data, guild), size._replace(entries=int(size.entries * share)))
        _file_under_story(path)
    async with Gateway(list(NOTES)).serving() as gateway, running(gateway, data):
        trials = {(name, guild): (gateway, guild, *trial) for name, trial in TRIALS.items() for guild in NOTES}
        took = await medians(trials, blocks=max(10, int(100 * share)))
    for name in TRIALS:
        yield ratio(f"Ten times the data: {name}", took[name, LARGE], took[name, SMALL], 1.3)


async def _tell(data: Path, seed: Path) -> dict[int, Path]:
    """Each server's file with its notes, and a spoken line as its last entry."""
    files = {guild: servers.file_of(data, guild) for guild in NOTES}
    for path in files.values():
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(seed, path)
    async with Gateway(list(NOTES)).serving() as gateway, running(gateway, data) as bot:
        for guild, count in NOTES.items():
            servers.expect_done(await gateway.ask(guild, "note import", file=_prep(count), secret=False))
            servers.expect_done(await gateway.ask(guild, "say", user=ANN, text="We should not have come here."))
        await bot.stop()
    return files


def _prep(count: int) -> bytes:
    chance = random.Random(0)
    return "".join(f"# {name}\n{' '.join(chance.choices(WORDS, k=80))}\n" for name in servers.names(count)).encode()


def _half_typed(turn: int) -> str:
    return WORDS[turn % len(WORDS)][: 1 + turn % 7]


def _file_under_story(path: Path) -> None:
    with closing(sqlite3.connect(path)) as db, db:
        (campaign,) = db.execute("SELECT key FROM record WHERE kind = 'campaign'").fetchone()
        db.execute("INSERT OR IGNORE INTO subject SELECT ?, id FROM entry", (story_key(campaign),))
