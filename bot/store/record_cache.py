"""What is held in memory of an open file, so that most commands read nothing from it."""

import json
import sqlite3
from typing import Any, Self

from cachetools import LRUCache

from bot.store.sql import statements
from bot.store.sql.reads import bytes_used, to_record
from bot.store.sql.writes import Effects
from rules.names import Catalog
from rules.referee.core.store import Address, Label, Record

MOST_JSON = 256_000
MOST_LISTS = 64
MOST_DERIVED = 8
READ_AHEAD = {"rows": 64, "longest": 4096}
"""The records that are read on opening. Most servers have no others."""


def _size(record: Record | None) -> int:
    return 300 + (len(record.body) if record else 0)


class RecordCache:
    def __init__(self, last_entry: int | None, last_reserved: int | None, first_records: str, size: int) -> None:
        self.bytes_used = size
        self.last_id = max(last_entry or 0, last_reserved or 0)
        self.records: LRUCache[Address, Record | None] = LRUCache(MOST_JSON, _size)
        self.labels: LRUCache[tuple[str, str], Catalog[Label]] = LRUCache(MOST_LISTS)
        self.derived: LRUCache[tuple[str, str], dict[object, Any]] = LRUCache(MOST_DERIVED)
        """By kind and scope, and then by the function that made it."""
        first = {Address(*row[:3]): row[3:] for row in json.loads(first_records)}
        self._addresses = set(first) if len(first) < READ_AHEAD["rows"] else None
        for address, row in first.items():
            if row[0] is not None:
                self.keep(address, to_record(row))

    @classmethod
    def read(cls, db: sqlite3.Connection) -> Self:
        last_entry, last_reserved, first_records = db.execute(statements.OUTLINE, READ_AHEAD).fetchall()[0]
        return cls(last_entry, last_reserved, first_records, bytes_used(db))

    def may_hold(self, address: Address) -> bool:
        return self._addresses is None or address in self._addresses

    def keep(self, address: Address, record: Record | None) -> None:
        if _size(record) <= MOST_JSON:
            self.records[address] = record
        else:
            self.records.pop(address, None)

    def update(self, effects: Effects, last_id: int) -> None:
        self.last_id = last_id
        self.bytes_used = effects.bytes_used
        for address, record in effects.records.items():
            self.keep(address, record)
            self.derived.pop((address.kind, address.scope), None)
        for listing in effects.relabelled:
            self.labels.pop(listing, None)
        if self._addresses is not None:
            self._addresses.update(effects.records)
