import errno
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.store import opening
from bot.store.files import FileStore
from bot.store.folder import path_of
from rules.errors import Refusal
from rules.referee.core.store import Record, StoreKey
from tests.support.damage import DAMAGE, from_the_future, run_sql
from tests.support.journal import HOME, MIRA, get, put

NEIGHBOUR = StoreKey("guilds", 2)


@pytest.mark.parametrize(("harm", "cause"), [*((harm, "damaged") for harm in DAMAGE), (from_the_future, "newer")])
async def test_a_bad_file_is_refused_and_left_alone_and_troubles_nobody_else(store, tmp_path, harm, cause):
    await put(store, {MIRA: Record("1")})
    await store.close()
    path = path_of(tmp_path, HOME)
    sound = path.read_bytes()
    harm(path)
    harmed, store = path.read_bytes(), FileStore(tmp_path, max_open=1)

    for _ in range(2):
        with pytest.raises(Refusal, match=cause):
            await put(store, {MIRA: Record("2")})
    assert path.read_bytes() == harmed
    await put(store, {MIRA: Record("3")}, NEIGHBOUR)

    path.write_bytes(sound)
    assert await get(store, MIRA) == Record("1")
    await store.close()


async def test_a_locked_file_is_refused_until_it_is_let_go(store, tmp_path, monkeypatch):
    monkeypatch.setattr(opening, "LOCK_WAIT", 0.05)
    await put(store, {MIRA: Record("1")})
    with closing(sqlite3.connect(path_of(tmp_path, HOME))) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(Refusal, match="locked"):
            await put(store, {MIRA: Record("2")})
        await put(store, {MIRA: Record("3")}, NEIGHBOUR)
    assert await get(store, MIRA) == Record("1")
    assert (await put(store, {MIRA: Record("4")})).id == 2


async def test_a_full_disk_refuses_the_change_and_keeps_what_was_there(store, monkeypatch):
    connect = opening.connect

    def with_little_room(path):
        db = connect(path)
        db.execute("PRAGMA max_page_count=40")
        return db

    monkeypatch.setattr(opening, "connect", with_little_room)
    await put(store, {MIRA: Record("1")})
    with pytest.raises(Refusal, match="disk is full"):
        await put(store, {MIRA: Record("2" * 10**6)})
    assert await get(store, MIRA) == Record("1")
    assert (await put(store, {MIRA: Record("3")})).id == 2


async def test_a_full_disk_leaves_no_half_made_file(store, tmp_path, monkeypatch):
    def run_out(path, data):
        path.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", run_out)
        with pytest.raises(Refusal, match="disk is full"):
            await put(store, {MIRA: Record("1")})
    assert list(tmp_path.glob("guilds/*")) == []
    await put(store, {MIRA: Record("1")})


async def test_a_folder_that_cannot_hold_files_is_refused(store, tmp_path):
    (tmp_path / "guilds").touch()
    with pytest.raises(Refusal, match="permissions"):
        await get(store, MIRA)


async def test_the_refusal_reaches_the_table(play):
    await play.ok("@gm /campaign start game:fasa")
    from_the_future(path_of(play.data_dir, play.home))
    assert "newer version" in await play.refused("@ann /character create name:Mira stats:STR 10")
    assert (await play.ok("@ann #dm /roll dice:1d6 rolled:4")).fields["Total"] == "4"


async def test_a_damaged_record_is_refused_as_damage(fasa):
    run_sql(path_of(fasa.data_dir, fasa.home), "UPDATE record SET body = substr(body, 2) WHERE kind = 'character'")
    fasa.strict = False  # the cause is logged for the operator
    assert "restore it from a backup" in await fasa.refused("@ann /sheet")
