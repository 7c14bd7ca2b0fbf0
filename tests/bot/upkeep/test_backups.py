import asyncio
import json
import shutil
import sqlite3
import subprocess
import sys

import pytest

from bot.claims import claim
from bot.shards import Shards
from bot.store import opening
from bot.store.files import FileStore
from bot.store.folder import path_of, store_keys
from rules.referee.core.store import Address, Record, Search, StoreKey
from rules.referee.journal.entries import Note
from rules.report import Report
from tests.support.damage import DAMAGE, from_the_future, overwritten, run_sql
from tests.support.journal import RELEASED_STORE, get, put
from tests.support.processes import environment

EVEN, ODD, DM = HOMES = StoreKey("guilds", 2 << 22), StoreKey("guilds", 3 << 22), StoreKey("dms", 7 << 22)
BINDING = Address("channel", "", "1")


async def save(store, text, store_key):
    record = Record(json.dumps({"campaign": text}))
    await put(store, {BINDING: record}, store_key, body=Note(Report("Saved")).dump(), undoable=True)


def text_of(record):
    return json.loads(record.body)["campaign"]


async def write(data_dir, body):
    store = FileStore(data_dir)
    for store_key in HOMES:
        await save(store, body, store_key)
    await store.close()


async def read(data_dir):
    store = FileStore(data_dir)
    bodies = {store_key: text_of(await get(store, BINDING, store_key)) for store_key in store_keys(data_dir)}
    await store.close()
    return bodies


@pytest.fixture
async def data(workplace, cloister):
    """A data folder that has moved on since its backup."""
    await write(workplace / "data", "old")
    assert cloister("backup", "backup") == (0, "Backed up 3 files to backup.\n")
    await write(workplace / "data", "new")
    return workplace / "data"


async def test_a_restore_mends_a_damaged_file_and_keeps_what_it_replaces(cloister, data):
    overwritten(path_of(data, ODD))
    assert cloister("restore", "backup", "--server", ODD.id)[0] == 0
    assert await read(data) == {EVEN: "new", ODD: "old", DM: "new"}
    assert [path.read_bytes()[:7] for path in data.glob("copies/*/*")] == [b"This is"]
    assert cloister("restore", "backup")[0] == 0
    assert await read(data) == dict.fromkeys(HOMES, "old")


async def test_a_log_left_by_a_crash_is_not_replayed_into_a_restored_file(cloister, data, workplace):
    store = FileStore(data)
    await save(store, "unsettled", EVEN)
    crashed = shutil.copytree(data, workplace / "crashed")
    await store.close()
    assert cloister("restore", "backup", "--data", crashed)[0] == 0
    assert (await read(crashed))[EVEN] == "old"


async def test_a_backup_amid_changes_holds_one_whole_state(cloister, data, workplace):
    store, confirmed, backup = FileStore(data), 0, None
    while not (backup and backup.done()):
        confirmed += 1
        await save(store, str(confirmed), EVEN)
        if confirmed == 5:
            backup = asyncio.create_task(asyncio.to_thread(cloister, "backup", "live"))
    await store.close()
    assert backup.result()[0] == cloister("restore", "live", "--data", "elsewhere")[0] == 0

    store = FileStore(workplace / "elsewhere")
    record, entries = await store.run(
        EVEN, lambda turn: (turn.get(BINDING), turn.entries(Search(after=2, limit=10**6)))
    )
    await store.close()
    assert 5 <= int(text_of(record)) == len(entries) <= confirmed


async def test_files_move_to_the_shards_that_own_them(cloister, data, workplace):
    _, listing = cloister("shards", "--shard-count", 2)
    assert (
        listing == f"0\tdata/guilds/{EVEN.id}.sqlite3\n0\tdata/dms/{DM.id}.sqlite3\n1\tdata/guilds/{ODD.id}.sqlite3\n"
    )
    assert cloister("shards", "--shard-count", 2, "--shards", 1)[1] == f"1\tdata/guilds/{ODD.id}.sqlite3\n"
    assert cloister("restore", "backup", "--data", "second", "--shard-count", 2, "--shards", 1)[0] == 0
    assert await read(workplace / "second") == {ODD: "old"}


@pytest.mark.parametrize("harm", [*DAMAGE, from_the_future])
async def test_a_bad_file_is_named_by_doctor_and_never_restored(cloister, data, workplace, harm):
    harm(bad := path_of(workplace / "backup", ODD))
    harmed = bad.read_bytes()
    status, output = cloister("doctor", "--data", "backup")
    assert (status, output.count("FAULT")) == (1, 1)
    assert f"{bad.name} {'comes from a newer' if harm is from_the_future else 'is damaged'}" in output
    assert bad.read_bytes() == harmed

    status, output = cloister("restore", "backup")
    assert status == 2
    assert output.startswith(f"Nothing was restored: backup/guilds/{bad.name}")
    assert await read(data) == dict.fromkeys(HOMES, "new")


@pytest.mark.parametrize("harm", DAMAGE)
async def test_a_backup_reports_a_bad_file_and_takes_the_rest(cloister, data, workplace, harm):
    harm(path_of(data, EVEN))
    status, output = cloister("backup", "second")
    assert status == 1
    assert f"{EVEN.id}.sqlite3 is damaged" in output
    assert await read(workplace / "second") == {ODD: "new", DM: "new"}


async def test_what_would_lose_data_is_refused(cloister, data):
    slips = {
        ("backup", "backup"): "in use already",
        ("backup", "other", "--data", "nowhere"): "no data folder",
        ("restore", "data"): "the data folder itself",
        ("restore", "nowhere"): "no file to restore",
        ("restore", "backup"): "Stop it first",
    }
    with claim(data, Shards(2, (1,))):
        for arguments, cause in slips.items():
            status, output = cloister(*arguments)
            assert status == 2
            assert cause in output
    assert await read(data) == dict.fromkeys(HOMES, "new")


async def test_doctor_on_a_sound_folder(cloister, data, workplace):
    (workplace / ".env").write_text("DISCORD_TOKEN=secret.b.c\nCLOISTER_SHARD_COUNT=2\nCLOISTER_SHARDS=0")
    (workplace / ".env").chmod(0o644)
    status, output = cloister("doctor")
    assert status == 0
    for finding in ("form of a bot's token", "chmod 600", "shard 0 of 2", "Other shards own 1 file", "Sound: 3 of 3"):
        assert finding in output
    assert "secret" not in output


async def test_a_backup_takes_closed_and_crashed_files_from_a_full_disk(cloister, data, workplace, monkeypatch):
    store = FileStore(data)
    await save(store, "unsettled", EVEN)
    full = shutil.copytree(data, workplace / "full")
    await store.close()
    connect = opening.connect

    class WithoutRoom(sqlite3.Connection):
        def execute(self, *arguments):
            error = sqlite3.OperationalError("disk I/O error")
            error.sqlite_errorcode = sqlite3.SQLITE_IOERR_SHMSIZE
            raise error

    monkeypatch.setattr(
        opening, "connect", lambda path: WithoutRoom(":memory:") if full in path.parents else connect(path)
    )
    assert cloister("backup", "rescued", "--data", full) == (0, "Backed up 3 files to rescued.\n")
    assert len(list(workplace.glob("rescued/*/*"))) == 3
    assert await read(workplace / "rescued") == {EVEN: "unsettled", ODD: "new", DM: "new"}


@pytest.mark.parametrize(
    ("harm", "named"),
    [
        ("UPDATE record SET body = replace(body, ':', ';')", "at channel '1'"),
        ("UPDATE record SET body = replace(body, 'campaign', 'cimpaign')", "at channel '1'"),
        ("UPDATE body SET text = substr(text, 2) WHERE entry = 1", "at journal entry 1"),
        ("UPDATE change SET text = substr(text, 2) WHERE entry = 2", "at journal entry 2"),
        ("INSERT INTO picture VALUES ('picture:0', x'00')", "at picture:0"),
    ],
)
async def test_doctor_names_a_damaged_part_of_a_file(cloister, data, harm, named):
    run_sql(path_of(data, ODD), harm)
    status, output = cloister("doctor")
    assert (status, output.count("FAULT")) == (1, 1)
    assert f"{ODD.id}.sqlite3 is damaged, {named}" in output


async def test_doctor_reads_a_released_file_without_upgrading_it_and_notes_a_full_one(cloister, data, monkeypatch):
    shutil.copy(RELEASED_STORE, path := path_of(data, ODD))
    store = FileStore(data)
    await save(store, "x" * 10**6, EVEN)
    await store.close()
    monkeypatch.setenv("CLOISTER_QUOTA_MB", "1")
    status, output = cloister("doctor")
    assert (status, output.count("of 1 MB")) == (0, 1)
    assert path.read_bytes() == RELEASED_STORE.read_bytes()


@pytest.mark.parametrize(("command", "status"), [("doctor", 1), ("run", 2), ("play", 2)])
def test_a_sqlite_that_is_too_old_is_named(cloister, monkeypatch, command, status):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 22, 0))
    monkeypatch.setattr("bot.cli.claims.claim", None)  # so that nothing can start
    found, output = cloister(command)
    assert found == status
    assert "is too old" in output


def test_doctor_knows_every_kind_of_record_in_a_fresh_process(workplace):
    path = path_of(workplace / "data", ODD)
    path.parent.mkdir(parents=True)
    shutil.copy(RELEASED_STORE, path)
    doctor = subprocess.run([sys.executable, "-m", "bot", "doctor"], env=environment(), capture_output=True, text=True)
    assert "Sound: 1 of 1" in doctor.stdout
