"""Work for processes that get killed, and a later revision to upgrade to."""

import asyncio
import multiprocessing
import os
import signal
from itertools import count

import migrations
from bot.store import opening, upgrade
from bot.store.files import FileStore
from rules.referee.core.store import Record
from tests.support.journal import MIRA, put

TWINS = (MIRA, MIRA._replace(key="twin"))

REVISION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "{new}", "{old}"

def upgrade():
    with op.batch_alter_table("entry", recreate="always") as entry:
        entry.add_column(sa.Column("mood", sa.String))
    op.execute("UPDATE record SET name = 'upgraded'")
    {then}
"""


def process(target, *arguments):
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__])
    child = context.Process(target=target, args=arguments)
    child.start()
    return child


def add_revision(folder, patch=setattr, then=""):
    """Make this process a later version, whose revision rebuilds a table that another refers to."""
    old, configuration = migrations.HEAD, upgrade.configuration
    new = f"{int(old) + 1:04}"
    folder.mkdir(exist_ok=True)
    (folder / "later.py").write_text(REVISION.format(old=old, new=new, then=then))

    def with_it():
        config = configuration()
        config.set_main_option("path_separator", "newline")
        config.set_main_option("version_locations", f"{migrations.__path__[0]}/versions\n{folder}")
        return config

    patch(migrations, "HEAD", new)
    patch(upgrade, "configuration", with_it)


def upgrade_until(statement, path, revisions=None):
    """Open a file, as a later version if given `revisions`, and die on reaching this SQL statement, counting from 0."""
    if revisions:
        add_revision(revisions)
    connect, statements = opening.connect, count()

    def fatal_connect(*arguments):
        db = connect(*arguments)
        db.set_trace_callback(lambda _: next(statements) == statement and os.kill(os.getpid(), signal.SIGKILL))
        return db

    opening.connect = fatal_connect
    opening.open_file(path).close()


def change_twins_for_ever(data_dir, start, confirm):
    async def stream():
        store = FileStore(data_dir)
        for number in count(start):
            await put(store, dict.fromkeys(TWINS, Record(str(number).ljust(9000))), undoable=True)
            confirm.send(number)

    asyncio.run(stream())
