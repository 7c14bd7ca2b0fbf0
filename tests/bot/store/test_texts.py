import json
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from bot.store.folder import path_of
from bot.store.sql import bundles
from rules.errors import Refusal
from rules.referee.core.store import Address, Record, Search
from tests.support.damage import run_sql
from tests.support.journal import HOME, MIRA, get, new_entry, put

ANN = 111111111111111111
COUNT = 3 * bundles.SLOTS + 5


@pytest.fixture
async def entries(store):
    """Three bundles and some loose entries, oldest first. Ann made every third, and one is too long for a bundle."""

    def work(turn):
        made = []
        for number in range(COUNT):
            body = json.dumps([f"line {number} " * (9000 if number == 70 else 50), ANN])
            made.append(new_entry(turn, at=number, body=body, actor=9 if number % 3 else ANN, undoable=True))
            turn.journal(made[-1], {MIRA: Record(f'{{"n":{number}}}')})
        return made

    return await store.run(HOME, work)


async def journal(store):
    return (await store.run(HOME, lambda turn: turn.entries(Search(limit=1000))))[::-1]


def stored_text(path):
    """The file's bytes, and what is compressed inside them."""
    with closing(sqlite3.connect(path)) as db:
        rows = db.execute("SELECT * FROM body_bundle UNION ALL SELECT * FROM change_bundle").fetchall()
    texts = "".join(text for row in rows for text in bundles.unpack(*row).values())
    return texts.encode() + b"".join(each.read_bytes() for each in path.parent.iterdir())


async def test_bundled_entries_read_back_and_undo_to_the_start(store, entries):
    assert await journal(store) == entries
    body = (await get(store, MIRA)).body
    for entry in reversed(entries):
        (change,) = await store.run(HOME, lambda turn, entry=entry: turn.changes(entry.id))
        assert body == f'{{"n":{entry.at}}}'
        body = change.inverse().apply(body)
    assert body is None


async def test_a_bundled_entry_can_be_amended(store, entries):
    entries[3] = replace(entries[3], body="[1]")
    await store.run(HOME, lambda turn: turn.amend(entries[3]))
    assert await journal(store) == entries


async def test_erasure_reaches_into_bundles_and_other_peoples_records(store, entries, tmp_path):
    active = Address("active", "1", str(ANN))
    await put(store, {MIRA: Record(f'"owes <@{ANN}>"', f"Friend of {ANN}"), active: Record("{}")})
    await store.run(HOME, lambda turn: turn.erase(ANN, []))

    kept = [replace(each, undoable=False, body=each.body.replace(str(ANN), "0")) for each in entries if each.at % 3]
    assert (await journal(store))[:-1] == kept
    assert [await get(store, MIRA), await get(store, active)] == [Record('"owes <@0>"', "Friend of 0"), None]
    await store.close()
    stored = stored_text(path_of(tmp_path, HOME))
    assert b"line 4 " in stored
    for trace in (b"line 3 ", str(ANN).encode(), ANN.to_bytes(8, "big")):
        assert trace not in stored


async def test_trimming_drops_old_entries_and_all_changes(store, entries, tmp_path):
    await store.run(HOME, lambda turn: turn.trim(before=100))
    assert await journal(store) == [replace(each, undoable=False) for each in entries[100:]]
    assert await store.run(HOME, lambda turn: turn.changes(150)) == []
    await store.close()
    assert b"line 99 " not in stored_text(path_of(tmp_path, HOME))


@pytest.mark.parametrize("harm", ["UPDATE body_bundle SET data = substr(data, 2)", "DELETE FROM body_bundle"])
async def test_a_damaged_bundle_is_refused_as_damage(store, entries, tmp_path, harm):
    run_sql(path_of(tmp_path, HOME), harm)
    with pytest.raises(Refusal, match="damaged"):
        await journal(store)
