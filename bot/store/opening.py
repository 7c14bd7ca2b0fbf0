"""Making, copying and opening files. All of it blocks, so it runs off the event loop."""

import sqlite3
from contextlib import closing
from pathlib import Path

import migrations
from bot.store import faults, folder

LOCK_WAIT = 1.0
"""Seconds to wait for another program to let go of a file."""


def connect(path: Path, mode: str = "rw") -> sqlite3.Connection:
    """A connection that creates no file and begins no transaction unasked."""
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode={mode}", uri=True, timeout=LOCK_WAIT, isolation_level=None)


def revision_of(db: sqlite3.Connection) -> str:
    """The file's revision, if this version of the bot can use it."""
    revision = str((db.execute("SELECT version_num FROM alembic_version").fetchone() or [""])[0])
    if not revision:
        raise faults.UnusableError(faults.DAMAGED)
    if not revision.isdecimal() or int(revision) > int(migrations.HEAD):
        raise faults.UnusableError(faults.NEWER)
    return revision


def copy(db: sqlite3.Connection, target: Path) -> None:
    """Write one consistent state of a database, which may be in use, to a file that stands alone."""
    folder.make_folder(target.parent)
    draft = folder.beside(target, ".part")
    try:
        draft.unlink(missing_ok=True)
        db.execute("VACUUM INTO ?", (str(draft),))
        folder.settle(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def create(path: Path) -> None:
    from bot.store.upgrade import empty_file

    folder.make_folder(path.parent)
    draft = folder.beside(path, ".part")
    try:
        draft.write_bytes(empty_file())
        folder.settle(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def open_file(path: Path) -> sqlite3.Connection:
    """Open a server's file for durable writing, after creating or upgrading it if need be."""
    if not path.exists():
        create(path)
    elif not path.stat().st_size:
        raise faults.UnusableError(faults.DAMAGED)
    db = connect(path)
    try:
        if (revision := revision_of(db)) != migrations.HEAD:
            _copy_and_upgrade(path, revision)
        db.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON;"
            "PRAGMA cache_size=-512; PRAGMA journal_size_limit=8388608"
        )
    except BaseException:
        db.close()
        raise
    return db


def _copy_and_upgrade(path: Path, revision: str) -> None:
    from bot.store.sql.removal import compact
    from bot.store.upgrade import upgrade

    with closing(connect(path)) as db:
        copy(db, folder.copy_path(path, f"revision-{revision}"))
        upgrade(db)
        compact(db)
