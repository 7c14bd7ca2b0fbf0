"""Checking a file without changing it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.store import faults, opening

FILE_ERRORS = (sqlite3.Error, OSError, faults.UnusableError)

_FOR_OPERATORS = {
    faults.DAMAGED: "is damaged; restore it from a backup",
    faults.NEWER: "comes from a newer version of Cloister; upgrade",
    faults.LOCKED: "is locked by another program",
    faults.FULL: "could not be written, as the disk is full",
}


def fault_in(path: Path) -> str | None:
    """What is wrong with a server's file, as the rest of a sentence that starts with its name."""
    try:
        with closing(opening.connect(path)) as db:
            opening.revision_of(db)
            if db.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
                return _FOR_OPERATORS[faults.DAMAGED]
            if db.execute("PRAGMA foreign_key_check").fetchall():
                return _FOR_OPERATORS[faults.DAMAGED]
    except FILE_ERRORS as error:
        return described(error)
    return None


def described(error: Exception) -> str:
    return _FOR_OPERATORS.get(faults.explain(error) or "", f"cannot be used: {error}")
