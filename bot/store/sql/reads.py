"""Reads that take more than one query. They run on the file's thread."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from typing import Any

from bot.store import faults
from bot.store.sql import statements as sql
from bot.store.sql.texts import BODIES, CHANGES
from rules.referee.core.store import Address, Change, Entry, Record


def to_record(row: Sequence[Any]) -> Record:
    body, name, owner, hidden = row
    return Record(body, name, owner, bool(hidden))


def entries(db: sqlite3.Connection, query: str, values: Mapping[str, object]) -> list[Entry]:
    """The entries that a query for `ENTRY_COLUMNS` finds, with their bodies."""
    rows = [dict(zip(sql.ENTRY_COLUMNS, row, strict=True)) for row in db.execute(query, values).fetchall()]
    bodies = BODIES.get(db, (row["id"] for row in rows))
    if len(bodies) < len(rows):
        raise faults.UnusableError(faults.DAMAGED)
    for row in rows:
        row.update(body=bodies[row["id"]], undoable=bool(row["undoable"]), undone=bool(row["undone"]))
    return [Entry(**row) for row in rows]


def changes(db: sqlite3.Connection, entry_id: int) -> list[Change]:
    text = CHANGES.get(db, [entry_id]).get(entry_id, "[]")
    try:
        return [Change(Address(*address), patch) for address, patch in json.loads(text)]
    except (ValueError, TypeError) as error:
        raise faults.UnusableError(faults.DAMAGED) from error


def bytes_used(db: sqlite3.Connection) -> int:
    """The size of the file, less its free pages."""
    return int(db.execute(sql.BYTES_USED).fetchall()[0][0])
