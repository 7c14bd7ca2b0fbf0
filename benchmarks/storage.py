"""The size of a year's file, and the memory that it takes to export, import and erase at ten years."""

import sqlite3
from collections.abc import AsyncIterator
from contextlib import closing
from pathlib import Path

from benchmarks import servers, year
from benchmarks.results import Result
from benchmarks.usage import peak_megabytes
from bot.store.sql import bundles
from bot.store.sql.texts import BODIES, CHANGES
from tests.support.gateway import Gateway
from tests.support.payloads import ANN, server
from tests.support.processes import running

YEARS, MOST_FILE, MOST_MEMORY = 10, 10, 250
NEW = server(1)


async def measure(scratch: Path, seed: Path, share: float) -> AsyncIterator[Result]:
    data = scratch / "storage"
    commands = int(year.COMMANDS * share)
    path = await year.play(data, commands)
    megabytes = path.stat().st_size / 10**6
    limit = MOST_FILE * share
    name = f"A campaign's file after {commands:,} Aftermath! commands"
    yield Result(name, f"{megabytes:.2f} MB", f"under {limit:g} MB", megabytes < limit)

    repeat_journal(path, YEARS)
    at_ten_years = f"with {servers.entries_in(path):,} entries"
    gateway = Gateway([year.GUILD, NEW])
    async with gateway.serving():
        async with running(gateway, data) as bot:
            (export,) = (await gateway.ask(year.GUILD, "campaign export")).files
            yield _memory(f"exporting a campaign {at_ten_years}", bot.child.pid)
        async with running(gateway, data) as bot:
            servers.expect_done(await gateway.ask(NEW, "campaign import", file=export))
            yield _memory("importing that export", bot.child.pid)
        async with running(gateway, data) as bot:
            answer = await gateway.ask(year.GUILD, "privacy", user=ANN)
            for label in ("Erase", "Erase for good"):
                answer = await gateway.press(answer.sent, label, user=ANN)
            servers.expect_done(answer)
            yield _memory(f"erasing a player from a server {at_ten_years}", bot.child.pid)


def repeat_journal(path: Path, times: int) -> None:
    """Lengthen a journal with copies of itself, a whole number of bundles apart."""
    columns = "at, campaign, channel, actor, character, visibility, undoable, undone"
    with closing(sqlite3.connect(path)) as db, db:
        span = db.execute("SELECT max(id) FROM entry").fetchone()[0] // bundles.SLOTS + 1
        for texts in (BODIES, CHANGES):
            texts.seal(db, span - 1)
        for copy in range(1, times):
            values = {"span": span, "ids": span * bundles.SLOTS, "copy": copy}
            for statement in (
                f"INSERT INTO entry (id, {columns}) SELECT id + :ids * :copy, {columns} FROM entry WHERE id < :ids",
                "INSERT INTO subject SELECT key, entry + :ids * :copy FROM subject WHERE entry < :ids",
                *(
                    f"INSERT INTO {table} SELECT entry + :ids * :copy, text FROM {table} WHERE entry < :ids"
                    for table in ("body", "change")
                ),
                *(
                    f"INSERT INTO {table} SELECT number + :span * :copy, data FROM {table} WHERE number < :span"
                    for table in ("body_bundle", "change_bundle")
                ),
            ):
                db.execute(statement, values)


def _memory(doing: str, pid: int) -> Result:
    megabytes = peak_megabytes(pid)
    return Result(f"Peak memory {doing}", f"{megabytes:.0f} MB", f"under {MOST_MEMORY} MB", megabytes < MOST_MEMORY)
