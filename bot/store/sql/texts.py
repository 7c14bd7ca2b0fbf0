"""The texts that belong to journal entries. Each is written loose, and joins its bundle when that is complete."""

import sqlite3
from collections.abc import Callable, Iterable

from sqlalchemy import Table, bindparam, delete, func, select

from bot.store.sql import bundles
from bot.store.sql import statements as sql


class Texts:
    """One text for each entry, in a pair of tables. A loose text overrides the one in its bundle."""

    def __init__(self, loose: Table, bundled: Table) -> None:
        in_range = loose.c.entry.between(bindparam("first"), bindparam("last"))
        short = func.length(loose.c.text) <= bindparam("longest")
        numbered = bundled.c.number == bindparam("number")
        self._put_loose = sql.positional(loose.insert().prefix_with("OR REPLACE"))
        self._get_loose = sql.compiled(select(loose.c.text).where(loose.c.entry == bindparam("entry")))
        self._get_short = sql.compiled(select(loose).where(in_range, short))
        self._drop_short = sql.compiled(delete(loose).where(in_range, short))
        self._loose_ids = sql.compiled(select(loose.c.entry))
        self._put_bundle = sql.compiled(bundled.insert().prefix_with("OR REPLACE"))
        self._get_bundle = sql.compiled(select(bundled.c.data).where(numbered))
        self._drop_bundle = sql.compiled(delete(bundled).where(numbered))
        self._numbers = sql.compiled(select(bundled.c.number))
        self._clear = [sql.compiled(delete(table)) for table in (loose, bundled)]

    def put(self, db: sqlite3.Connection, entry: int, text: str) -> None:
        db.execute(self._put_loose, (entry, text))

    def get(self, db: sqlite3.Connection, entries: Iterable[int]) -> dict[int, str]:
        """The texts of those that have one. Given in order, each bundle is unpacked once."""
        found: dict[int, str] = {}
        number, bundle = None, {}
        for entry in entries:
            if rows := db.execute(self._get_loose, {"entry": entry}).fetchall():
                found[entry] = rows[0][0]
                continue
            if number != entry // bundles.SLOTS:
                number = entry // bundles.SLOTS
                bundle = self._bundle(db, number)
            if entry in bundle:
                found[entry] = bundle[entry]
        return found

    def seal(self, db: sqlite3.Connection, number: int) -> None:
        """Move a bundle's loose texts into it."""
        ids = bundles.ids_of(number)
        which = {"first": ids[0], "last": ids[-1], "longest": bundles.LONGEST}
        if loose := dict(db.execute(self._get_short, which)):
            db.execute(self._drop_short, which)
            self._save(db, number, self._bundle(db, number) | loose)

    def revise(self, db: sqlite3.Connection, change: Callable[[str], str]) -> None:
        """Change every text, and drop those whose entries are gone. It holds one bundle in memory at a time."""
        for (entry,) in db.execute(self._loose_ids).fetchall():
            old = self.get(db, [entry])[entry]
            if (new := change(old)) != old:
                self.put(db, entry, new)
        for (number,) in db.execute(self._numbers).fetchall():
            ids, stored = bundles.ids_of(number), self._bundle(db, number)
            living = db.execute(sql.ENTRY_IDS, {"first": ids[0], "last": ids[-1]})
            kept = {entry: change(stored[entry]) for (entry,) in living if entry in stored}
            if kept != stored:
                self._save(db, number, kept)

    def clear(self, db: sqlite3.Connection) -> None:
        for statement in self._clear:
            db.execute(statement)

    def _bundle(self, db: sqlite3.Connection, number: int) -> dict[int, str]:
        rows = db.execute(self._get_bundle, {"number": number}).fetchall()
        return bundles.unpack(number, rows[0][0]) if rows else {}

    def _save(self, db: sqlite3.Connection, number: int, texts: dict[int, str]) -> None:
        if texts:
            db.execute(self._put_bundle, {"number": number, "data": bundles.pack(number, texts)})
        else:
            db.execute(self._drop_bundle, {"number": number})


BODIES = Texts(sql.body, sql.body_bundle)
CHANGES = Texts(sql.change, sql.change_bundle)
"""What each undoable entry changed, as JSON: a list of `[address, patch]`."""
