"""The practice table as tests use it: an error anywhere in the bot fails the test, with its traceback."""

import logging
import re
from contextlib import asynccontextmanager

from bot.practice.reply import Reply
from bot.practice.table import Table, open_table
from bot.practice.world import SERVER
from rules.referee.core.store import StoreKey

_MENTION = re.compile(r"(?<![\\`])<@\d{15}")


class Errors(logging.Handler):
    """Collects the exceptions that get logged, which is all that discord.py does with some."""

    def __init__(self):
        super().__init__(logging.ERROR)
        self.caught = []

    def emit(self, record):
        if record.exc_info and record.exc_info[1]:
            self.caught.append(record.exc_info[1])


class Play:
    home = StoreKey("guilds", SERVER)

    def __init__(self, table: Table, errors: Errors):
        self.table = table
        self.env = table.world.env
        self.data_dir = table.bot.store.data_dir
        self.strict = True
        """Turn off in a test that provokes an error."""
        self._errors = errors

    @property
    def bot(self):
        return self.table.bot

    async def __call__(self, line, **options) -> Reply:
        """Play one line. Keywords are further options, sent as they are: `file=("a.csv", b"…")`."""
        return self.checked(await self.table.play(line, **options))

    async def ok(self, script, **options) -> Reply:
        """Play each line, failing on a refusal, and return the last reply."""
        last = None
        for line in script.splitlines():
            if reply := await self(line, **options):
                assert not reply.refused, f"{line.strip()}\n{reply.text}"
                last = reply
        return last

    async def refused(self, line, **options) -> str:
        """Play a line that must be refused, and return the reason."""
        reply = await self(line, **options)
        assert reply.refused, f"{line}\n{reply.text}"
        return reply.description

    async def press(self, seat, label, on=None) -> Reply:
        return self.checked(await self.table.press(seat.lstrip("@"), label, on))

    async def choose(self, seat, labels, on=None) -> Reply:
        return self.checked(await self.table.choose(seat.lstrip("@"), labels, on))

    async def submit(self, seat, answers=None, /, **more) -> Reply:
        return self.checked(await self.table.submit(seat.lstrip("@"), (answers or {}) | more))

    async def suggest(self, line, key="name") -> list:
        """What autocomplete shows for the line's last option; `key="value"` gives what it would send."""
        choices = await self.table.suggest(line)
        self.checked(None)
        return [choice[key] for choice in choices]

    def reread(self, reply) -> Reply:
        """The same message as it stands now, after any edits."""
        return Reply.read(reply.message, self.table.world)

    async def restart(self):
        await self.table.restart()

    def id_of(self, name) -> int:
        """Of `@ann` or `#general`."""
        world = self.table.world
        return (world.place if name.startswith("#") else world.seat)(name.lstrip("@#")).id

    def checked(self, reply):
        caught, self._errors.caught = self._errors.caught, []
        if self.strict:
            for error in caught:
                raise getattr(error, "original", error)
            for message in (reply, *reply.more) if reply else ():
                assert not message.failed, message.text
                assert message.answered, "The bot did not answer."
                embeds = str([embed.to_dict() for embed in message.embeds])
                assert not _MENTION.search(embeds), f"A mention in an embed may show as a raw id: {message.text}"
        return reply


@asynccontextmanager
async def playing(data_dir, **options):
    errors = Errors()
    logging.getLogger().addHandler(errors)
    try:
        async with open_table(data_dir, **options) as table:
            yield Play(table, errors)
    finally:
        logging.getLogger().removeHandler(errors)
