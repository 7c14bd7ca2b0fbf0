"""What many servers ask for. Of each hundred, ten are in a fight, and one more is in a fight on a map of its own."""

import shutil
import sqlite3
from contextlib import closing
from itertools import count, cycle
from pathlib import Path
from random import Random
from typing import NamedTuple, Self

from benchmarks import fights, servers
from benchmarks.maps import scattered_walls
from benchmarks.timing import until_tracker
from rules.maps.cells import Cell
from tests.support.gateway import Exchange, Gateway
from tests.support.payloads import ANN, CHANNEL
from tests.support.processes import running

COLUMNS, ROWS, WALLS = 24, 16, 100


class Kind(NamedTuple):
    share: int
    where: str
    command: str
    options: dict[str, object]
    entries: int = 1
    """How many it adds to the journal."""


MIX = (
    Kind(27, "any", "skill", servers.SKILL),
    Kind(22, "any", "roll", {"user": ANN, **servers.ROLL}),
    Kind(18, "any", "skill", {"user": ANN, "focus": "name", "name": "ste"}, entries=0),
    Kind(7, "any", "character set", {"user": ANN}),
    Kind(7, "any", "table roll", {"name": "Corridor"}),
    Kind(4, "any", "sheet", {"user": ANN}, entries=0),
    Kind(2, "any", "log", {}, entries=0),
    Kind(2, "any", "card draw", {}),
    Kind(5, "fight", "attack", {"user": ANN, "target": "Raider 1"}),
    Kind(5, "fight", "encounter next", {}),
    Kind(1, "map", "move", {"user": ANN}),
)


class Traffic:
    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway
        self._chance = Random(0)
        self._serial = count()
        guilds = gateway.guilds
        maps, fighting = -(-len(guilds) // 100), -(-len(guilds) // 10)
        self._mapped, self._fighting = guilds[:maps], guilds[maps : maps + fighting]
        self._others = guilds[maps + fighting :]
        self._moves = cycle([(guild, Cell(column, 0)) for column in range(1, COLUMNS) for guild in self._mapped])

    @classmethod
    async def set_up(cls, gateway: Gateway, data: Path, seed: Path) -> Self:
        """Make every server's file. One fight is played into being, and copied."""
        traffic = cls(gateway)
        calm, *copies = (servers.file_of(data, guild) for guild in gateway.guilds[::-1])
        servers.grow(seed, calm, servers.TYPICAL)
        for path in copies:
            shutil.copy(calm, path)
        first, *rest = in_fights = [*traffic._mapped, *traffic._fighting]
        async with running(gateway, data) as bot:
            await fights.begin(gateway, first, fights.FEW)
            await gateway.ask(first, "encounter show")
            await bot.stop()
        for guild in rest:
            shutil.copy(servers.file_of(data, first), servers.file_of(data, guild))
        for guild in in_fights:
            _move_to_channel(servers.file_of(data, guild), guild)
        async with running(gateway, data) as bot:
            for guild in traffic._mapped:
                await traffic._lay_out_map(guild)
            await bot.stop()
        return traffic

    async def warm_up(self) -> None:
        """Have the process load what it draws maps with, as one that has been up for a while would have."""
        servers.expect_done(await self._gateway.answer_to(self._in_fight(self._mapped[-1], "map show")))

    def next(self) -> tuple[Exchange, int]:
        """A command at random, ready to deliver, and the journal entries that it makes."""
        (kind,) = self._chance.choices(MIX, [each.share for each in MIX])
        return self.one_of(kind), kind.entries

    def one_of(self, kind: Kind) -> Exchange:
        if kind.where == "map":
            guild, cell = next(self._moves)
            return self._in_fight(guild, kind.command, **kind.options, to=str(cell))
        if kind.where == "fight":
            return self._in_fight(self._chance.choice(self._fighting), kind.command, **kind.options)
        new_skill = {"stats": f"Lore {_in_letters(next(self._serial))} 10"} if kind.command == "character set" else {}
        return self._gateway.command(self._chance.choice(self._others), kind.command, **kind.options, **new_skill)

    async def _lay_out_map(self, guild: int) -> None:
        """Under fog, with Mira at the start of a top row that has no walls."""
        file = scattered_walls(Random(guild), COLUMNS, ROWS, WALLS, first_row=2).encode()
        await until_tracker(self._gateway, self._in_fight(guild, "map import", file=file, fog=True))
        names = ["Mira", *fights.extras(fights.FEW)]
        cells = [Cell(0, 0), *(Cell(2 * number, 2 + number) for number in range(1, fights.FEW))]
        places = {"name": ",".join(names), "at": ",".join(map(str, cells))}
        await until_tracker(self._gateway, self._in_fight(guild, "encounter place", **places))

    def _in_fight(self, guild: int, command: str, /, **options: object) -> Exchange:
        """A fight's channel has its server's id. Trackers that shared a channel would be refreshed as one."""
        exchange = self._gateway.command(guild, command, **options)
        exchange.payload["channel"] = CHANNEL | {"id": str(guild)}
        return exchange


def _move_to_channel(path: Path, channel: int) -> None:
    changes = ", ".join(f"{column} = replace({column}, :old, :new)" for column in ("scope", "key", "body"))
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(f"UPDATE record SET {changes}", {"old": CHANNEL["id"], "new": str(channel)})


def _in_letters(number: int) -> str:
    return "".join(chr(ord("a") + int(digit)) for digit in f"{number:05}")
