import asyncio
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import NullPool, create_engine
from sqlmodel import SQLModel

import migrations
from bot.store import opening, upgrade
from bot.store.files import FileStore
from bot.store.folder import path_of
from bot.store.sql import statements
from rules.errors import Refusal
from rules.referee.core.store import Change, Record, StoreKey
from tests.support.crashes import add_revision
from tests.support.damage import run_sql
from tests.support.journal import HOME, MIRA, get, put


@pytest.fixture
def fresh(tmp_path):
    opening.create(path := tmp_path / "fresh.sqlite3")
    return path


def schema_of(path):
    """What Alembic's comparison leaves out: partial indexes and tables without row ids."""
    with closing(sqlite3.connect(path)) as db:
        rows = db.execute("SELECT name, type, sql FROM sqlite_master WHERE name NOT LIKE '%alembic%' AND sql NOT NULL")
        return {name: sql if kind == "index" else "WITHOUT ROWID" in sql for name, kind, sql in rows}


def test_the_revisions_make_the_tables_that_the_models_declare(fresh, tmp_path):
    with create_engine(f"sqlite:///{fresh}", poolclass=NullPool).connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []
    SQLModel.metadata.create_all(create_engine(f"sqlite:///{tmp_path}/models", poolclass=NullPool))
    assert schema_of(fresh) == schema_of(tmp_path / "models")
    assert ScriptDirectory.from_config(upgrade.configuration()).get_heads() == [migrations.HEAD]


def test_commits_are_durable(fresh):
    with closing(opening.open_file(fresh)) as db:
        pragmas = [
            db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("journal_mode", "synchronous", "foreign_keys")
        ]
    assert pragmas == ["wal", 2, 1]


@pytest.mark.parametrize(
    ("given", "undoable", "index"),
    [
        ("campaign before", None, "entry_by_campaign"),
        ("channel", True, "entry_to_undo"),
        ("campaign character after", None, "subject USING PRIMARY KEY"),
    ],
)
def test_an_index_serves_each_search_in_order(fresh, given, undoable, index):
    query, values = statements.entries(frozenset(given.split()), undoable), dict.fromkeys([*given.split(), "limit"], 1)
    with closing(sqlite3.connect(fresh)) as db:
        plan = [row[-1] for row in db.execute(f"EXPLAIN QUERY PLAN {query}", values)]
    assert index in plan[0]
    assert all(step.startswith("SEARCH") for step in plan)


async def test_files_are_copied_then_upgraded_without_losing_child_rows(store, tmp_path, monkeypatch):
    homes, old = [StoreKey("guilds", n) for n in (1, 2, 3)], migrations.HEAD
    for home in homes:
        await put(store, {MIRA: Record("1", "Mira")}, home, undoable=True)
    await store.close()
    add_revision(tmp_path / "revisions", monkeypatch.setattr)

    later = FileStore(tmp_path)
    found = await asyncio.gather(*(later.run(home, lambda turn: (turn.get(MIRA), turn.changes(1))) for home in homes))
    assert found == [(Record("1", "upgraded"), [Change(MIRA, [None, 1])])] * 3
    with closing(sqlite3.connect(tmp_path / f"copies/guilds/1.revision-{old}.sqlite3")) as db:
        assert db.execute("SELECT name, version_num FROM record, alembic_version").fetchall() == [("Mira", old)]

    await later.run(HOME, lambda turn: turn.erase(5, []))
    await later.close()
    assert sorted(path.name[0] for path in tmp_path.glob("copies/guilds/*")) == ["2", "3"]


async def test_reading_a_record_that_another_version_spelt_differently_changes_nothing(play):
    await play.ok("""@gm /campaign start game:fasa
        @ann /character create name:Mira stats:STR 10
        @ann /character set stats:STR 12""")
    run_sql(path_of(play.data_dir, play.home), "UPDATE record SET body = ' ' || body")
    await play.ok("@ann /sheet\n@gm /log\n@ann /undo")
    assert (await play.ok("@ann /stat name:STR")).fields["Value"].startswith("10")


@pytest.mark.parametrize("mistake", ["raise ValueError", "op.execute('DELETE FROM entry')"])
async def test_an_upgrade_that_fails_or_orphans_rows_changes_nothing(store, tmp_path, monkeypatch, mistake):
    await put(store, {MIRA: Record("1", "Mira")}, undoable=True)
    await store.close()
    before = path_of(tmp_path, HOME).read_bytes()
    add_revision(tmp_path / "revisions", monkeypatch.setattr, then=mistake)
    with pytest.raises(Refusal, match="could not be upgraded"):
        await get(FileStore(tmp_path), MIRA)
    assert path_of(tmp_path, HOME).read_bytes() == before
