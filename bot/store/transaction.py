"""The referee's `Transaction`: reads come from memory where they can, and writes wait for the commit."""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import asdict, replace
from typing import Any, TypeVar

from sqlalchemy.util import await_

from bot.store.file import File
from bot.store.sql import reads
from bot.store.sql import statements as sql
from bot.store.sql.reads import to_record
from bot.store.sql.writes import Batch, Erase, Journal, Trim
from rules.errors import Refusal
from rules.names import Catalog
from rules.referee.core import pictures
from rules.referee.core.space import MEGABYTE, Space
from rules.referee.core.store import Address, Change, Entry, Label, Record, Search

T = TypeVar("T")

LONGEST_HOLD = 0.005
"""Seconds for which one turn's work may keep the event loop."""
LONG_TURN, REST = 0.05, 0.002
"""A turn that has gone on so many seconds rests each time. Another server's command takes a dozen passes of the
event loop, and would otherwise wait at every one."""


class FileTransaction:
    def __init__(self, file: File, quota: int) -> None:
        self._file = file
        self._quota = quota
        self._cache = file.cache
        self.last_id = file.cache.last_id if file.cache else 0
        self.batch = Batch()
        self._began = self._breathed = time.perf_counter()

    def get(self, address: Address) -> Record | None:
        cache = self._cache
        if cache is None or not cache.may_hold(address):
            return None
        if address in cache.records:
            return cache.records[address]
        rows = self._call(lambda db: db.execute(sql.GET_RECORD, address).fetchall())
        record = to_record(rows[0]) if rows else None
        cache.keep(address, record)
        return record

    def labels(self, kind: str, scope: str) -> Catalog[Label]:
        if self._cache is None:
            return Catalog(kind)
        if (catalog := self._cache.labels.get((kind, scope))) is None:
            rows = self._read(sql.LABELS, kind=kind, scope=scope)
            catalog = Catalog(kind, (Label(key, name, owner, bool(hidden)) for key, name, owner, hidden in rows))
            self._cache.labels[kind, scope] = catalog
        return catalog

    def derived(self, kind: str, scope: str, build: Callable[[Iterator[tuple[str, Record]]], T]) -> T:
        made = self._cache.derived.setdefault((kind, scope), {}) if self._cache else {}
        if build not in made:
            made[build] = build(self._each_record(kind, scope))
        result: T = made[build]
        return result

    def records(
        self, kind: str | None = None, campaign: str | None = None, owner: int | None = None, holding: str | None = None
    ) -> dict[Address, Record]:
        given = _given({"kind": kind, "campaign": campaign, "owner": owner, "holding": holding})
        return {Address(*row[:3]): to_record(row[3:]) for row in self._read(sql.records(frozenset(given)), **given)}

    def count(self, kind: str) -> int:
        return sum(count for (count,) in self._read(sql.COUNT, kind=kind))

    def entry(self, entry_id: int) -> Entry | None:
        if not 0 <= entry_id <= self.last_id:
            return None
        found = self._call(lambda db: reads.entries(db, sql.GET_ENTRY, {"id": entry_id}))
        return found[0] if found else None

    def entries(self, search: Search) -> list[Entry]:
        given = _given(asdict(search))
        query = sql.entries(frozenset(given), search.undoable)
        return self._call(lambda db: reads.entries(db, query, given))

    def changes(self, entry_id: int) -> list[Change]:
        return self._call(lambda db: reads.changes(db, entry_id))

    def picture(self, name: str) -> bytes | None:
        if name in self.batch.pictures:
            return self.batch.pictures[name]
        rows = self._read(sql.GET_PICTURE, name=name)
        return rows[0][0] if rows else None

    def space(self) -> Space:
        return Space(self._cache.bytes_used if self._cache else 0, self._quota)

    def breathe(self) -> None:
        if time.perf_counter() - self._breathed > LONGEST_HOLD:
            await_(asyncio.sleep(REST if self._breathed - self._began > LONG_TURN else 0))
            self._breathed = time.perf_counter()

    def next_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def journal(self, entry: Entry, changed: Mapping[Address, Record | None]) -> None:
        self.last_id = max(self.last_id, entry.id)
        self.batch.journal.append([Journal(entry, dict(changed))])
        self.breathe()

    def add_history(self, campaign: str, entries: Iterable[Entry], count: int) -> None:
        ids = range(self.last_id + 1, self.last_id + 1 + count)
        self.last_id += count
        numbered = zip(ids, entries, strict=True)
        self.batch.journal.append(Journal(replace(entry, id=new, campaign=campaign), {}) for new, entry in numbered)

    def amend(self, entry: Entry) -> None:
        self.batch.amended.append(entry)

    def put_picture(self, data: bytes) -> str:
        if len(data) > pictures.MAX_PICTURE_BYTES:
            raise Refusal(f"That picture is over {pictures.MAX_PICTURE_BYTES / MEGABYTE} MB. Send a smaller one.")
        name = pictures.name_of(data)
        self.batch.pictures[name] = data
        return name

    def abandon(self, entry_ids: Collection[int]) -> None:
        self.batch.abandoned.extend(entry_ids)

    def trim(self, *, before: int = 0, campaign: str | None = None) -> None:
        self.batch.trims.append(Trim(before, campaign))

    def drop_log(self, campaign: str) -> None:
        self.batch.dropped_logs.append(campaign)

    def erase(self, user: int, characters: Collection[str]) -> None:
        self.batch.erasures.append(Erase(user, tuple(characters)))

    def _each_record(self, kind: str, scope: str) -> Iterator[tuple[str, Record]]:
        for address, record in self.records(kind, scope).items():
            self.breathe()
            if address.scope == scope:
                yield address.key, record

    def _read(self, query: str, **values: object) -> list[Any]:
        return self._call(lambda db: db.execute(query, values).fetchall())

    def _call(self, read: Callable[[sqlite3.Connection], list[T]]) -> list[T]:
        """Suspend this work for a read on the file's thread. A file that does not exist has nothing."""
        return await_(self._file.call(read)) if self._cache else []


def _given(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}
