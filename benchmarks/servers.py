"""Servers to measure. The real bot makes one of everything, and SQL multiplies its rows."""

import json
import shutil
import sqlite3
from contextlib import closing
from itertools import islice, product
from pathlib import Path
from random import Random
from typing import NamedTuple

from bot.store.folder import path_of
from bot.store.sql import bundles
from bot.store.sql.texts import BODIES
from rules.referee.core.store import StoreKey
from tests.support.gateway import Call, Gateway
from tests.support.payloads import ANN, server
from tests.support.processes import running

STATS = "STR 10, END 12, DEX 16, CHA 13, MNT 15, ITN 11, Stealth 15, Climbing 9, Medicine 12"
TABLE = b"d6,Result\n1-2,Empty\n3-5,A patrol\n6,A locked door\n"
ROLL = {"dice": "4d6kh3+2"}
SKILL = {"user": ANN, "name": "Stealth", "difficulty": "IV"}

_SYLLABLES = ("ka", "ro", "bel", "du", "an", "tor", "si", "ven", "ul", "ga", "fen", "zo", "ly", "pa")


class Size(NamedTuple):
    characters: int
    tables: int
    entries: int


TYPICAL, SMALL, LARGE = Size(8, 3, 500), Size(200, 50, 100_000), Size(2000, 500, 1_000_000)


def names(count: int) -> list[str]:
    return [f"{a}{b} {c}{a}".title() for c, b, a in islice(product(_SYLLABLES, repeat=3), count)]


WORDS = [name.replace(" ", "").lower() for name in names(400)]


def notes(count: int) -> bytes:
    """A file for `/note import`."""
    chance = Random(0)
    return "".join(f"# {name}\n{' '.join(chance.choices(WORDS, k=80))}\n" for name in names(count)).encode()


def house_rules(count: int) -> bytes:
    """A file for `/house import`."""
    chance = Random(0)
    rows = (f"modifier,{name},-1,{' '.join(chance.choices(WORDS, k=20))}\n" for name in names(count))
    return f"kind,name,modifier,about\n{''.join(rows)}".encode()


def file_of(data_dir: Path, guild: int) -> Path:
    return path_of(data_dir, StoreKey("guilds", guild))


async def make_seed(scratch: Path) -> Path:
    """A file with a campaign, Ann's character, a table and a check."""
    guild = server(0)
    async with Gateway([guild]).serving() as gateway, running(gateway, scratch / "seed") as bot:
        for command, options in {
            "campaign start": {"game": "fasa"},
            "character create": {"user": ANN, "name": "Mira", "stats": STATS},
            "table import": {"file": TABLE, "name": "Corridor"},
            "skill": SKILL,
        }.items():
            expect_done(await gateway.ask(guild, command, **options))
        await bot.stop()
    return file_of(scratch / "seed", guild)


def expect_done(answer: Call) -> Call:
    if not is_done(answer):
        raise RuntimeError(f"The bot did not do as asked: {answer.message}")
    return answer


def is_done(answer: Call) -> bool:
    if "choices" in answer.message:
        return bool(answer.message["choices"])
    return answer.embed.get("title") not in ("Not done", "Something went wrong")


def grow(seed: Path, path: Path, size: Size) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(seed, path)
    with closing(sqlite3.connect(path)) as db, db:
        for kind, count in (("character", size.characters), ("table", size.tables), ("table rows", size.tables)):
            _multiply_record(db, kind, count - 1)
        _multiply_entry(db, size.entries)
    return path


def entries_in(path: Path) -> int:
    with closing(sqlite3.connect(path)) as db:
        return db.execute("SELECT count(*) FROM entry").fetchone()[0]


def _multiply_record(db: sqlite3.Connection, kind: str, count: int) -> None:
    scope, owner, body = db.execute("SELECT scope, owner, body FROM record WHERE kind = ?", (kind,)).fetchone()
    for number, name in enumerate(names(count)):
        label = {"name": name, "owner": owner + 1 + number}
        copy = {field: label.get(field, value) for field, value in json.loads(body).items()}
        db.execute(
            "INSERT INTO record (kind, scope, key, name, owner, hidden, body) VALUES (?, ?, ?, ?, ?, 0, ?)",
            (kind, scope, f"{number:012x}", copy.get("name", ""), copy.get("owner", 0), json.dumps(copy)),
        )


def _multiply_entry(db: sqlite3.Connection, count: int) -> None:
    (last,) = db.execute("SELECT max(id) FROM entry").fetchone()
    db.execute(
        """WITH RECURSIVE numbers(n) AS (SELECT :last + 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < :count)
        INSERT INTO entry (id, interaction, at, campaign, channel, actor, character, visibility, undoable, undone)
        SELECT n, n, at, campaign, channel, actor, character, visibility, undoable, undone
        FROM numbers, entry WHERE id = :last""",
        {"last": last, "count": count},
    )
    db.execute("INSERT INTO subject SELECT character, id FROM entry WHERE id > ?", (last,))
    body = BODIES.get(db, [last])[last]
    for entry in range(last + 1, count + 1):
        if entry % bundles.SLOTS == 0:
            BODIES.seal(db, entry // bundles.SLOTS - 1)
        BODIES.put(db, entry, body)
