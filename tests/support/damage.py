"""Ways in which a server's file goes wrong."""

import sqlite3
from contextlib import closing


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def from_the_future(path):
    run_sql(path, "UPDATE alembic_version SET version_num = '9999'")


def overwritten(path):
    path.write_bytes(b"This is no database. " * 500)


def emptied(path):
    path.write_bytes(b"")


def cut_short(path):
    path.write_bytes(path.read_bytes()[:9000])


def scrambled(path):
    """All but the schema and the revision, so that it opens and then fails."""
    data = path.read_bytes()
    path.write_bytes(data[: 3 * 4096].ljust(len(data), b"\xa5"))


def foreign(path):
    path.unlink()
    run_sql(path, "CREATE TABLE recipes (name)")


DAMAGE = (overwritten, emptied, cut_short, scrambled, foreign)
