"""Running Alembic. It is slow to import, so this module is loaded only when a file is made or is behind."""

import sqlite3
import threading
from contextlib import closing
from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import StaticPool, create_engine

import migrations
from bot.store import faults

_ONE_AT_A_TIME = threading.Lock()
"""Alembic keeps its context in module globals."""


def configuration() -> Config:
    config = Config()
    config.set_main_option("script_location", str(Path(migrations.__file__).parent).replace("%", "%%"))
    return config


def upgrade(db: sqlite3.Connection) -> None:
    """Bring a database to the newest revision in one transaction.

    Foreign keys are off meanwhile: to alter a table SQLite drops it, which would delete the rows that refer to it.
    """
    config = configuration()
    db.executescript("PRAGMA foreign_keys=OFF; PRAGMA synchronous=FULL")
    engine = create_engine("sqlite://", creator=lambda: db, poolclass=StaticPool)
    try:
        with _ONE_AT_A_TIME, engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            config.attributes["connection"] = connection
            command.upgrade(config, migrations.HEAD)
            if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise faults.UnusableError(faults.FAILED_UPGRADE)
    except Exception as error:
        raise faults.UnusableError(faults.explain(getattr(error, "orig", error)) or faults.FAILED_UPGRADE) from error


@cache
def empty_file() -> bytes:
    """A file that has been through every revision. Each new server starts from a copy."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        upgrade(db)
        db.execute("VACUUM")
        image = bytearray(db.serialize())
    image[18:20] = b"\x02\x02"  # the header's mark for write-ahead logging, which a database in memory cannot have
    return bytes(image)
