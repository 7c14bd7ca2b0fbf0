"""The referee's `Transaction`: reads come from memory where they can, and writes wait for the commit."""

import asyncio
import json
import time
from collections.abc import Collection, Mapping
from dataclasses import asdict
from typing import Any

from bot.store import statements as sql
from bot.store.file import File
from bot.store.suspending import wait
from bot.store.writes import Amend, Erase, Journal, Write, to_record
from rules.names import Catalog
from rules.referee.core.store import Address, Change, Entry, Label, Record, Search

LONGEST_HOLD = 0.005
"""Seconds for which one turn's work may keep the event loop."""


class FileTransaction:
    def __init__(self, file: File) -> None:
        self._file = file
        self._memory = file.memory
        self.last_id = file.memory.last_id if file.memory else 0
        self.writes: list[Write] = []
        self._breathed = time.perf_counter()

    def get(self, address: Address) -> Record | None:
        memory = self._memory
        if memory is None or not memory.may_hold(address):
            return None
        if address in memory.records:
            return memory.records[address]
        rows = self._read(sql.GET_RECORD, **address._asdict())
        record = to_record(rows[0]) if rows else None
        memory.keep(address, record)
        return record

    def labels(self, kind: str, scope: str) -> Catalog[Label]:
        if self._memory is None:
            return Catalog(kind)
        if (catalog := self._memory.labels.get((kind, scope))) is None:
            rows = self._read(sql.LABELS, kind=kind, scope=scope)
            catalog = Catalog(kind, (Label(key, name, owner, bool(hidden)) for key, name, owner, hidden in rows))
            self._memory.labels[kind, scope] = catalog
        return catalog

    def records(
        self, kind: str | None = None, campaign: str | None = None, owner: int | None = None
    ) -> dict[Address, Record]:
        given = _given({"kind": kind, "campaign": campaign, "owner": owner})
        return {Address(*row[:3]): to_record(row[3:]) for row in self._read(sql.records(frozenset(given)), **given)}

    def count(self, kind: str) -> int:
        return sum(count for (count,) in self._read(sql.COUNT, kind=kind))

    def entry(self, entry_id: int) -> Entry | None:
        rows = self._read(sql.GET_ENTRY, id=entry_id) if 0 <= entry_id <= self.last_id else []
        return _to_entry(rows[0]) if rows else None

    def entries(self, search: Search) -> list[Entry]:
        given = _given(asdict(search))
        return [_to_entry(row) for row in self._read(sql.entries(frozenset(given), search.undoable), **given)]

    def changes(self, entry_id: int) -> list[Change]:
        return [
            Change(Address(*address), before and to_record(before), after and to_record(after))
            for (changes,) in self._read(sql.GET_SNAPSHOT, id=entry_id)
            for address, before, after in json.loads(changes)
        ]

    def breathe(self) -> None:
        if time.perf_counter() - self._breathed > LONGEST_HOLD:
            wait(asyncio.sleep(0))
            self._breathed = time.perf_counter()

    def next_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def journal(self, entry: Entry, changed: Mapping[Address, Record | None]) -> None:
        self.last_id = max(self.last_id, entry.id)
        self.writes.append(Journal(entry, dict(changed)))
        self.breathe()

    def amend(self, entry: Entry) -> None:
        self.writes.append(Amend(entry))

    def erase(self, user: int, characters: Collection[str]) -> None:
        self.writes.append(Erase(user, tuple(characters)))

    def _read(self, query: str, **values: object) -> list[Any]:
        return wait(self._file.read(query, values)) if self._memory else []


def _given(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def _to_entry(row: tuple[Any, ...]) -> Entry:
    values = dict(zip(sql.ENTRY_FIELDS, row, strict=True))
    values.update(undoable=bool(values["undoable"]), undone=bool(values["undone"]))
    return Entry(**values)
