import asyncio
import multiprocessing
import random
import shutil
import sqlite3
from contextlib import closing, suppress

import migrations
from bot.store import opening
from bot.store.files import FileStore
from bot.store.folder import path_of
from bot.upkeep.inspection import fault_in
from rules.referee.core.store import Record, Search
from tests.support import crashes
from tests.support.journal import HOME, MIRA, RELEASED_STORE, put


async def test_a_kill_in_a_stream_of_changes_loses_none_confirmed_and_leaves_none_half_made(tmp_path):
    chance, saved = random.Random(1), 0

    def look(turn):
        entries = turn.entries(Search(limit=10**6))
        return [int(turn.get(twin).body) for twin in crashes.TWINS], [len(turn.changes(e.id)) for e in entries]

    for _ in range(12):
        confirmations, confirm = multiprocessing.Pipe(duplex=False)
        child = crashes.process(crashes.change_twins_for_ever, tmp_path, saved + 1, confirm)
        confirm.close()
        confirmed = confirmations.recv()
        await asyncio.sleep(chance.uniform(0, 0.03))
        child.kill()
        with suppress(EOFError), confirmations:
            while True:
                confirmed = confirmations.recv()
        child.join()

        store = FileStore(tmp_path)
        (saved, twin), changes = await store.run(HOME, look)
        await store.close()
        assert saved == twin
        assert saved in (confirmed, confirmed + 1)
        assert changes == [2] * saved
    assert fault_in(path_of(tmp_path, HOME)) is None


def state_of(path):
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return sorted(db.iterdump())


def killed_upgrades(original, folder, step, revisions=None):
    """Upgrade copies of a file, killing each some statements later than the last, until one is not reached."""
    outcomes = []
    for statement in range(0, 2000, step):
        path = path_of(folder / str(statement), HOME)
        path.parent.mkdir(parents=True)
        shutil.copy(original, path)
        child = crashes.process(crashes.upgrade_until, statement, path, revisions)
        child.join()
        outcomes.append((path, state_of(path)))
        if child.exitcode >= 0:
            break
    assert child.exitcode == 0
    assert len(outcomes) > 8
    return outcomes


def check_old_or_new(outcomes, old):
    """Each is whole, and the next opening finishes the upgrade."""
    new = outcomes[-1][1]
    assert new != old
    for path, state in outcomes:
        assert state in (old, new)
        with closing(opening.open_file(path)) as db:
            assert opening.revision_of(db) == migrations.HEAD
        assert state_of(path) == new


async def test_a_kill_anywhere_in_an_upgrade_leaves_the_old_file_or_the_new(store, tmp_path, monkeypatch):
    await put(store, {MIRA: Record("1", "Mira")}, undoable=True)
    await store.close()
    original, revisions = path_of(tmp_path, HOME), tmp_path / "revisions"
    outcomes = killed_upgrades(original, tmp_path, 5, revisions)
    crashes.add_revision(revisions, monkeypatch.setattr)
    check_old_or_new(outcomes, state_of(original))


def test_a_kill_while_the_released_file_is_upgraded_leaves_it_old_or_new(tmp_path):
    original = shutil.copy(RELEASED_STORE, tmp_path)
    check_old_or_new(killed_upgrades(original, tmp_path, 7), state_of(original))
