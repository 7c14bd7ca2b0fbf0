"""Undo keeps patches in place of whole records, the journal's texts go into bundles, and pictures get a table."""

import json
from collections.abc import Iterable
from itertools import groupby

import sqlalchemy as sa
from alembic import op

from bot.store.sql import bundles
from rules.referee.core import patches

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    db = op.get_bind()
    _store("body", db.exec_driver_sql("SELECT id, body FROM entry ORDER BY id"))
    snapshots = db.exec_driver_sql("SELECT entry, changes FROM snapshot ORDER BY entry")
    _store("change", ((entry, _as_patches(snapshot)) for entry, snapshot in snapshots))
    op.drop_table("snapshot")
    with op.batch_alter_table("entry", recreate="always") as entry:
        entry.drop_column("body")
    op.create_table(
        "picture",
        sa.Column("name", sa.String, primary_key=True),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "picture_use",
        _entry_column(),
        sa.Column("picture", sa.String, primary_key=True),
        sqlite_with_rowid=False,
    )


def _entry_column() -> sa.Column[int]:
    return sa.Column("entry", sa.Integer, sa.ForeignKey("entry.id", ondelete="CASCADE"), primary_key=True)


def _store(name: str, texts: Iterable[tuple[int, str]]) -> None:
    """Make a pair of tables, and fill them one bundle at a time from texts in order of entry."""
    loose = op.create_table(name, _entry_column(), sa.Column("text", sa.String, nullable=False))
    bundled = op.create_table(
        f"{name}_bundle",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
    db = op.get_bind()
    for number, neighbours in groupby(texts, lambda row: row[0] // bundles.SLOTS):
        short = {}
        for entry, text in neighbours:
            if len(text) <= bundles.LONGEST:
                short[entry] = text
            else:
                db.execute(loose.insert(), {"entry": entry, "text": text})
        db.execute(bundled.insert(), {"number": number, "data": bundles.pack(number, short)})


def _as_patches(snapshot: str) -> str:
    """A snapshot is a list of `[address, record before, record after]`, and a record starts with its body."""
    return patches.to_json(
        [
            (address, patches.between(before and before[0], after and after[0]))
            for address, before, after in json.loads(snapshot)
        ]
    )
