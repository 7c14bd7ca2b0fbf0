"""The released file's journal and undo history come through the upgrade whole."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.store.folder import path_of
from bot.store.sql import bundles
from rules.referee.core.store import Search
from tests.support.journal import HOME, RELEASED_STORE


@pytest.fixture
def path(tmp_path):
    """The released file, with its journal repeated to fill several bundles, and one entry too long for any."""
    path = path_of(tmp_path, HOME)
    path.parent.mkdir()
    shutil.copy(RELEASED_STORE, path)
    columns = "at, campaign, channel, actor, character, visibility, undoable, undone, body"
    with closing(sqlite3.connect(path)) as db, db:
        for step in (50, 100):
            db.execute(f"INSERT INTO entry (id, {columns}) SELECT id + {step}, {columns} FROM entry")
            db.execute(f"INSERT INTO snapshot SELECT entry + {step}, changes FROM snapshot")
        db.execute("UPDATE entry SET body = ? WHERE id = 70", [json.dumps("x" * bundles.LONGEST)])
    return path


async def test_every_entry_and_every_change_survives(store, path):
    with closing(sqlite3.connect(path)) as db:
        entries = db.execute("SELECT id, interaction, undoable, body FROM entry ORDER BY id DESC").fetchall()
        snapshots = {entry: json.loads(text) for entry, text in db.execute("SELECT * FROM snapshot")}
    size = path.stat().st_size

    found = await store.run(HOME, lambda turn: turn.entries(Search(limit=1000)))
    assert [(each.id, each.interaction, each.undoable, each.body) for each in found] == entries
    changes = await store.run(HOME, lambda turn: {each.id: turn.changes(each.id) for each in found})
    assert {entry for entry in changes if changes[entry]} == set(snapshots)
    assert len(snapshots) > 100
    for entry, snapshot in snapshots.items():
        for change, (address, *records) in zip(changes[entry], snapshot, strict=True):
            before, after = (record and record[0] for record in records)
            assert list(change.address) == address
            assert (change.apply(before), change.inverse().apply(after)) == (after, before)
    await store.close()
    assert path.stat().st_size < size
