"""A move on a large map under fog, from the gateway's send until the tracker's new picture arrives."""

import json
from collections.abc import AsyncIterator
from pathlib import Path
from random import Random
from typing import Self

from benchmarks import fights, servers
from benchmarks.results import Result, ratio
from benchmarks.timing import Tracked, asking, medians, until_tracker
from rules.maps.cells import Cell
from rules.maps.files.reading import Wanted
from rules.maps.files.vtt import read_vtt
from rules.maps.grids import SQUARES
from rules.maps.ground import Ground
from tests.support.gateway import Gateway
from tests.support.payloads import ANN, server
from tests.support.processes import running

GUILD, QUIET = server(0), server(1)
COLUMNS, ROWS, WALLS, TOKENS = 40, 30, 500, 20
MAX_PICTURE = 400_000


async def measure(scratch: Path, seed: Path, share: float) -> AsyncIterator[Result]:
    data = scratch / "maps"
    for guild in (GUILD, QUIET):
        servers.grow(seed, servers.file_of(data, guild), servers.TYPICAL)
    async with Gateway([GUILD, QUIET]).serving() as gateway, running(gateway, data):
        moves = await Moves.set_up(gateway, GUILD)
        trials = {"move": moves.time, "skill": asking(gateway, QUIET, "skill", lambda turn: servers.SKILL)}
        took = await medians(trials, blocks=max(3, int(15 * share)))
    yield ratio("A move and its picture, to a `/skill` with no map", took["move"], took["skill"], 15)
    largest = max(moves.sizes)
    yield Result("The largest of those pictures", f"{largest / 1000:.0f} KB", "under 400 KB", largest < MAX_PICTURE)


class Moves:
    """Single steps by Mira, each from a cell that she has not looked round from."""

    def __init__(self, gateway: Gateway, guild: int, steps: list[tuple[Cell, Cell]]) -> None:
        self._gateway, self._guild, self._steps = gateway, guild, steps
        self.sizes: list[int] = []

    @classmethod
    async def set_up(cls, gateway: Gateway, guild: int) -> Self:
        """It is Mira's turn, and both sides are spread over the whole map."""
        random = Random(0)
        file = scattered_walls(random, COLUMNS, ROWS, WALLS)
        ground = Ground(read_vtt(file, Wanted(SQUARES)).layout)
        cells = random.sample(ground.open_cells, TOKENS - 1)
        await fights.begin(gateway, guild, TOKENS)
        await until_tracker(gateway, gateway.command(guild, "map import", file=file.encode(), fog=True))
        places = {"name": ",".join(fights.extras(TOKENS)), "at": ",".join(map(str, cells))}
        await until_tracker(gateway, gateway.command(guild, "encounter place", **places))
        steps = [(cell, to) for cell in ground.open_cells for to in ground.exits(cell).values()]
        steps = [step for step in steps if not set(step) & set(cells)]
        random.shuffle(steps)
        return cls(gateway, guild, steps)

    async def time(self, turn: int) -> float:
        start, end = self._steps[turn]
        await self._shown("encounter place", name="Mira", at=str(start))
        move = await self._shown("move", user=ANN, to=str(end))
        self.sizes.append(len(move.tracker.files[0]))
        await self._shown("undo")
        return move.seconds

    async def _shown(self, command: str, **options: object) -> Tracked:
        return await until_tracker(self._gateway, self._gateway.command(self._guild, command, **options))


def scattered_walls(random: Random, columns: int, rows: int, count: int, first_row: int = 0) -> str:
    """A Universal VTT file of walls a square long, along the grid's lines."""
    corners = [(x, y) for x in range(columns) for y in range(first_row, rows)]
    sides = random.sample([(x, y, across) for x, y in corners for across in (0, 1)], count)
    walls = [[{"x": x, "y": y}, {"x": x + across, "y": y + 1 - across}] for x, y, across in sides]
    return json.dumps({"resolution": {"map_size": {"x": columns, "y": rows}}, "line_of_sight": walls})
