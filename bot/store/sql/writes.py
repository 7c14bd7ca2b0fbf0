"""The one write path. A transaction's writes are applied here, on the file's thread, all or none."""

import sqlite3
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, NamedTuple

from bot.store import quota
from bot.store.sql import bundles, reads, removal
from bot.store.sql import statements as sql
from bot.store.sql.texts import BODIES, CHANGES
from rules.referee.core import patches, pictures
from rules.referee.core.space import Space
from rules.referee.core.store import Address, AlreadyApplied, Entry, Record, story_key


class Journal(NamedTuple):
    entry: Entry
    changed: Mapping[Address, Record | None]


class Erase(NamedTuple):
    user: int
    characters: Collection[str]


class Trim(NamedTuple):
    before: int
    campaign: str | None


@dataclass
class Batch:
    """All that one transaction writes. Each field is described at its method of `Transaction`."""

    pictures: dict[str, bytes] = field(default_factory=dict)
    journal: list[Iterable[Journal]] = field(default_factory=list)
    """In runs, so that an imported log can be unpacked as it is written."""
    amended: list[Entry] = field(default_factory=list)
    abandoned: list[int] = field(default_factory=list)
    erasures: list[Erase] = field(default_factory=list)
    trims: list[Trim] = field(default_factory=list)
    dropped_logs: list[str] = field(default_factory=list)

    @property
    def removes_history(self) -> bool:
        return bool(self.erasures or self.trims or self.dropped_logs)

    def __bool__(self) -> bool:
        return bool(self.journal or self.amended or self.abandoned or self.removes_history)


@dataclass
class Effects:
    """What a commit did to things that may be held in memory."""

    records: dict[Address, Record | None] = field(default_factory=dict)
    relabelled: set[tuple[str, str]] = field(default_factory=set)
    bytes_used: int = 0


def commit(db: sqlite3.Connection, batch: Batch, last_id: int, space: Space) -> Effects:
    writer = _Writer(db, space)
    db.execute("BEGIN IMMEDIATE")
    try:
        writer.write(batch, last_id)
        writer.effects.bytes_used = reads.bytes_used(db)
        if not batch.removes_history:
            quota.check(writer.growth, space, space._replace(used=writer.effects.bytes_used))
        db.commit()
    except BaseException:
        db.rollback()
        raise
    if batch.removes_history:
        removal.compact(db)
        writer.effects.bytes_used = reads.bytes_used(db)
    return writer.effects


class _Writer:
    def __init__(self, db: sqlite3.Connection, space: Space) -> None:
        self.effects = Effects()
        self.growth = quota.Growth()
        self._db = db
        self._space = space
        self._pictures_loosened = False
        """Whether some picture may have lost its last use."""
        self._newest: int = db.execute(sql.NEWEST_ENTRY).fetchall()[0][0] or 0

    def write(self, batch: Batch, last_id: int) -> None:
        db = self._db
        for name, data in batch.pictures.items():
            self.growth.new_things += db.execute(sql.ADD_PICTURE, {"name": name, "data": data}).rowcount
        for entry, changed in chain.from_iterable(batch.journal):
            self.growth.entries += 1
            if changed or not self._space.exhausted:
                self._journal(entry, changed)
        for entry in batch.amended:
            self._amend(entry)
        for entry_id in batch.abandoned:
            self._release_pictures(entry_id)
        for user, characters in batch.erasures:
            removal.erase(db, user, characters)
        for before, campaign in batch.trims:
            removal.trim(db, before, campaign)
        if batch.dropped_logs:
            removal.drop_logs(db, batch.dropped_logs)
        if self._pictures_loosened or batch.pictures or batch.removes_history:
            removal.free_pictures(db)
        if batch.removes_history or self._newest != last_id:
            db.execute(sql.CLEAR_RESERVED)
            db.execute(sql.RESERVE, {"id": last_id})

    def _journal(self, entry: Entry, changed: Mapping[Address, Record | None]) -> None:
        self._add_entry(entry)
        story = story_key(entry.campaign) if entry.in_story else ""
        for key in {entry.character, story, *(address.key for address in changed)} - {""}:
            self._db.execute(sql.ADD_SUBJECT, (key, entry.id))
        changes = []
        for address, after in changed.items():
            before = self._replace_record(address, after)
            if entry.undoable:
                changes.append(
                    (address, patches.between(before.body if before else None, after.body if after else None))
                )
        if changes:
            text = patches.to_json(changes)
            CHANGES.put(self._db, entry.id, text)
            for name in pictures.named_in(text):
                self._db.execute(sql.ADD_PICTURE_USE, {"entry": entry.id, "picture": name})

    def _add_entry(self, entry: Entry) -> None:
        open_bundle = self._newest // bundles.SLOTS
        if entry.id // bundles.SLOTS > open_bundle:
            BODIES.seal(self._db, open_bundle)
            CHANGES.seal(self._db, open_bundle)
        self._newest = max(self._newest, entry.id)
        try:
            self._db.execute(sql.ADD_ENTRY, [*_row(entry).values()])
        except sqlite3.IntegrityError as error:
            if "entry.interaction" in str(error):
                raise AlreadyApplied from None
            raise
        BODIES.put(self._db, entry.id, entry.body)

    def _replace_record(self, address: Address, after: Record | None) -> Record | None:
        """Put or delete a record, and return the one that was there."""
        rows = self._db.execute(sql.GET_RECORD, address).fetchall()
        before = reads.to_record(rows[0]) if rows else None
        self.effects.records[address] = after
        self.growth.count(before, after)
        if before and pictures.named_in(before.body) - pictures.named_in(after.body if after else ""):
            self._pictures_loosened = True
        if before and after and before._replace(body=after.body) == after:
            self._db.execute(sql.PUT_BODY, (after.body, *address))  # which leaves the indexes alone
            return before
        self.effects.relabelled.add((address.kind, address.scope))
        if after:
            self._db.execute(sql.PUT_RECORD, address._asdict() | after._asdict())
        else:
            self._db.execute(sql.DELETE_RECORD, address._asdict())
        return before

    def _amend(self, entry: Entry) -> None:
        if not self._db.execute(sql.AMEND_ENTRY, _row(entry)).rowcount:
            return
        if BODIES.get(self._db, [entry.id]).get(entry.id) != entry.body:
            BODIES.put(self._db, entry.id, entry.body)
        if not entry.undoable and not entry.undone:
            self._release_pictures(entry.id)

    def _release_pictures(self, entry_id: int) -> None:
        if self._db.execute(sql.DROP_PICTURE_USES, {"entry": entry_id}).rowcount:
            self._pictures_loosened = True


def _row(entry: Entry) -> dict[str, Any]:
    return {name: getattr(entry, name) for name in sql.ENTRY_COLUMNS}
