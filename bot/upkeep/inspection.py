"""Checking a file without changing it."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.errors import SetupError
from bot.store import faults, folder, opening

OLDEST_SQLITE = (3, 27)
"""The first with `VACUUM INTO`. Until 3.38, a build could also lack the other things that `check_sqlite` tries."""

_FOR_OPERATORS = {
    faults.DAMAGED: "is damaged; restore it from a backup",
    faults.NEWER: "comes from a newer version of Cloister; upgrade",
    faults.LOCKED: "is locked by another program",
    faults.FULL: "could not be written, as the disk is full",
}


def check_sqlite() -> None:
    """Raise a `SetupError` if this Python's SQLite lacks something that the store needs."""
    try:
        with closing(sqlite3.connect(":memory:")) as db:
            db.execute("CREATE TABLE trial AS SELECT json_array()")
            db.serialize()
        usable = sqlite3.sqlite_version_info >= OLDEST_SQLITE
    except (sqlite3.Error, AttributeError):
        usable = False
    if not usable:
        raise SetupError(
            f"This Python's SQLite, {sqlite3.sqlite_version}, is too old or lacks a part that Cloister needs. "
            "Install a Python built with SQLite 3.38 or newer."
        )


@contextmanager
def reading(path: Path, scratch: Path | None = None) -> Iterator[sqlite3.Connection]:
    """A connection for reading a file, even on a full or read-only disk.

    SQLite cannot read a file there, since it must first write an index beside it. So the file and its log are
    copied to `scratch`, or to the system's temporary folder, and read from there.
    """
    with ExitStack() as stack:
        db = stack.enter_context(closing(opening.connect(path)))
        try:
            db.execute("SELECT 1 FROM alembic_version").fetchall()  # an empty file would read without complaint
        except sqlite3.Error as error:
            if faults.explain(error) not in (faults.FULL, faults.UNUSABLE):
                raise
            db.close()
            copy = Path(stack.enter_context(TemporaryDirectory(dir=scratch))) / path.name
            _copy_unchanging(path, copy)
            db = stack.enter_context(closing(opening.connect(copy)))
        yield db


def fault_in(path: Path, *, thorough: bool = False) -> str | None:
    """What is wrong with a server's file, as the rest of a sentence that starts with its name.

    A `thorough` check also reads every record, journal entry and picture.
    """
    try:
        with reading(path) as db:
            opening.revision_of(db)
            if db.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
                return _FOR_OPERATORS[faults.DAMAGED]
            if db.execute("PRAGMA foreign_key_check").fetchall():
                return _FOR_OPERATORS[faults.DAMAGED]
            if thorough:
                from bot.upkeep.contents import unreadable  # slow, since it imports every game

                if part := next(unreadable(db), None):
                    return f"is damaged, at {part}; restore it from a backup"
    except faults.FILE_ERRORS as error:
        return described(error)
    return None


def described(error: Exception) -> str:
    return _FOR_OPERATORS.get(faults.explain(error) or "", f"cannot be used: {error}")


def _copy_unchanging(path: Path, copy: Path) -> None:
    """Copy a file and its log as bytes. That is one whole state only if nothing wrote to them meanwhile."""
    before = _stamps(path)
    for ending in before:
        shutil.copyfile(folder.beside(path, ending), folder.beside(copy, ending))
    if _stamps(path) != before:
        raise faults.UnusableError(faults.LOCKED)


def _stamps(path: Path) -> dict[str, tuple[int, int]]:
    """The size and time of the file and of its log, by the ending of each name."""
    parts = {ending: folder.beside(path, ending) for ending in ("", "-wal", "-journal")}
    stats = {ending: part.stat() for ending, part in parts.items() if part.exists()}
    return {ending: (stat.st_size, stat.st_mtime_ns) for ending, stat in stats.items() if stat.st_size}
