"""The one write path. A turn's writes are applied here, on the file's thread, in one transaction."""

import json
import logging
import re
import sqlite3
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bot.store import statements as sql
from rules.referee.core.store import Address, AlreadyApplied, Change, Entry, Record

log = logging.getLogger(__name__)

_as_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class Journal(NamedTuple):
    entry: Entry
    changed: Mapping[Address, Record | None]


class Amend(NamedTuple):
    entry: Entry


class Erase(NamedTuple):
    user: int
    characters: Collection[str]


Write = Journal | Amend | Erase


@dataclass
class Effects:
    """What a commit did to things that may be held in memory."""

    records: dict[Address, Record | None] = field(default_factory=dict)
    relabelled: set[tuple[str, str]] = field(default_factory=set)
    erased: bool = False


def commit(db: sqlite3.Connection, writes: Sequence[Write], last_id: int) -> Effects:
    effects = Effects()
    db.execute("BEGIN IMMEDIATE")
    try:
        for write in sorted(writes, key=lambda write: isinstance(write, Erase)):
            if isinstance(write, Journal):
                _journal(db, write, effects)
            elif isinstance(write, Amend):
                db.execute(sql.AMEND_ENTRY, _row(write.entry))
            else:
                _erase(db, write)
                effects.erased = True
        if effects.erased or not any(isinstance(w, Journal) and w.entry.id == last_id for w in writes):
            db.execute(sql.CLEAR_RESERVED)
            db.execute(sql.RESERVE, {"id": last_id})
        db.commit()
    except BaseException:
        db.rollback()
        raise
    if effects.erased:
        _scrub(db)
    return effects


def to_record(row: Sequence[Any]) -> Record:
    body, name, owner, hidden = row
    return Record(body, name, owner, bool(hidden))


def _row(entry: Entry) -> dict[str, Any]:
    return {name: getattr(entry, name) for name in sql.ENTRY_FIELDS}


def _journal(db: sqlite3.Connection, write: Journal, effects: Effects) -> None:
    entry, changed = write
    try:
        db.execute(sql.ADD_ENTRY, _row(entry))
    except sqlite3.IntegrityError as error:
        if "entry.interaction" in str(error):
            raise AlreadyApplied from None
        raise
    for key in {entry.character, *(address.key for address in changed)} - {""}:
        db.execute(sql.ADD_SUBJECT, {"key": key, "entry": entry.id})
    changes = [_change(db, address, after, effects) for address, after in changed.items()]
    if entry.undoable and changes:
        db.execute(sql.ADD_SNAPSHOT, {"entry": entry.id, "changes": _as_json(changes)})


def _change(db: sqlite3.Connection, address: Address, after: Record | None, effects: Effects) -> Change:
    where = address._asdict()
    rows = db.execute(sql.GET_RECORD, where).fetchall()
    before = to_record(rows[0]) if rows else None
    effects.records[address] = after
    if before and after and before._replace(body=after.body) == after:
        db.execute(sql.PUT_BODY, where | {"body": after.body})  # which leaves the indexes alone
    else:
        effects.relabelled.add((address.kind, address.scope))
        if after:
            db.execute(sql.PUT_RECORD, where | after._asdict())
        else:
            db.execute(sql.DELETE_RECORD, where)
    return Change(address, before, after)


def _erase(db: sqlite3.Connection, write: Erase) -> None:
    db.execute("PRAGMA secure_delete=ON")
    db.execute(sql.DROP_SNAPSHOTS)
    db.execute(sql.BAR_UNDO)
    db.execute(sql.ERASE_ACTOR, {"user": write.user})
    db.executemany(sql.ERASE_SUBJECT, [{"key": key} for key in write.characters])
    db.execute(sql.DROP_LOOSE_SUBJECTS)
    # The id as a whole number, which in JSON may follow an escape that ends in a digit.
    whole_id = re.compile(rf"(?:(?<![0-9])|(?<=\\u[0-9a-fA-F]{{4}})){write.user}(?![0-9])")
    rows = db.execute(sql.BODIES_HOLDING, {"text": str(write.user)}).fetchall()
    db.executemany(sql.REWRITE_BODY, [{"id": entry_id, "body": whole_id.sub("0", body)} for entry_id, body in rows])


def _scrub(db: sqlite3.Connection) -> None:
    """Rewrite the file and empty its log, so that neither holds old pages. The erasure stands even if this fails."""
    for statement in ("VACUUM", "PRAGMA wal_checkpoint(TRUNCATE)"):
        try:
            db.execute(statement).fetchall()
        except sqlite3.Error as error:
            log.warning("%s failed after an erasure: %s", statement, error)
