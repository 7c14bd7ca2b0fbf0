"""Checking that what a file holds can be read, where SQLite itself finds nothing wrong."""

import json
import sqlite3
from collections.abc import Iterator

import cogs  # noqa: F401 (the commands import every kind of record)
import migrations
from bot.store import opening
from bot.store.sql import reads, statements
from bot.store.sql.texts import CHANGES
from rules.errors import Refusal
from rules.referee.core import pictures
from rules.referee.core.ledger import KINDS
from rules.referee.core.store import DamagedRecord
from rules.referee.journal.entries import Note

_PAGE = 512
_UNREADABLE = (DamagedRecord, ValueError, KeyError, Refusal)


def unreadable(db: sqlite3.Connection) -> Iterator[str]:
    """Name each record, journal entry and picture that is damaged."""
    db.execute("BEGIN")  # one state throughout, while the bot runs
    yield from _records(db)
    if opening.revision_of(db) == migrations.HEAD:
        yield from _entries(db)
        yield from _pictures(db)
    else:
        rows = db.execute(
            "SELECT id FROM entry WHERE NOT json_valid(body) "
            "UNION SELECT entry FROM snapshot WHERE NOT json_valid(changes)"
        )
        yield from (f"journal entry {entry}" for (entry,) in rows)


def _records(db: sqlite3.Connection) -> Iterator[str]:
    for kind, _, key, body, name, *_ in db.execute(statements.records(frozenset())):
        try:
            KINDS[kind].model_validate_json(body)
        except _UNREADABLE:
            yield f"{kind} {name or key!r}"


def _entries(db: sqlite3.Connection) -> Iterator[str]:
    query = statements.entries(frozenset({"before"}), None)
    before = 2**63 - 1
    while page := reads.entries(db, query, {"before": before, "limit": _PAGE}):
        changes = CHANGES.get(db, (entry.id for entry in page))
        for entry in page:
            try:
                Note.of(entry)
                json.loads(changes.get(entry.id, "[]"))
            except _UNREADABLE:
                yield f"journal entry {entry.id}"
        before = page[-1].id


def _pictures(db: sqlite3.Connection) -> Iterator[str]:
    for name, data in db.execute(statements.ALL_PICTURES):
        if pictures.name_of(data) != name:
            yield name
