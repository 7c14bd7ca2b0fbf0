"""A move on a large map under fog, from the gateway's send until the tracker's new picture arrives."""

import asyncio
import json
from collections.abc import AsyncIterator
from pathlib import Path
from random import Random
from statistics import median

from benchmarks import servers
from benchmarks.results import Result, ratio
from rules.maps.cells import Cell
from rules.maps.files.reading import Wanted
from rules.maps.files.vtt import read_vtt
from rules.maps.grids import SQUARES
from rules.maps.ground import Ground
from tests.support.gateway import Call, Gateway
from tests.support.payloads import ANN, server
from tests.support.processes import running

GUILD, QUIET = server(0), server(1)
COLUMNS, ROWS, WALLS, A_SIDE = 40, 30, 500, 10
WARM_UP, SKILLS_A_MOVE = 10, 5
MAX_PICTURE = 400_000


async def measure(scratch: Path, seed: Path, share: float) -> AsyncIterator[Result]:
    data, random = scratch / "maps", Random(0)
    for guild in (GUILD, QUIET):
        servers.grow(seed, servers.file_of(data, guild), servers.TYPICAL)
    file = _vtt(random)
    ground = Ground(read_vtt(file, Wanted(SQUARES)).layout)
    others = random.sample(ground.open_cells, 2 * A_SIDE - 1)
    steps = [(cell, to) for cell in ground.open_cells for to in ground.exits(cell).values()]
    steps = [step for step in steps if not set(step) & set(others)]
    moves, skills, sizes = [], [], []
    async with Gateway([GUILD, QUIET]).serving() as gateway, running(gateway, data):
        await _set_up(gateway, file, others)
        for start, end in random.sample(steps, WARM_UP + int(300 * share)):
            await _until_picture(gateway, "encounter place", name="Mira", at=str(start))
            took, picture = await _until_picture(gateway, "move", user=ANN, to=str(end))
            moves.append(took)
            sizes.append(len(picture.files[0]))
            await _until_picture(gateway, "undo")
            for _ in range(SKILLS_A_MOVE):
                exchange = await gateway.deliver(gateway.command(QUIET, "skill", **servers.SKILL))
                skills.append((await exchange.answer).at - exchange.sent_at)
    yield ratio("A move and its picture, to a `/skill` with no map", median(moves[WARM_UP:]), median(skills), 15)
    yield Result(
        "The largest of those pictures", f"{max(sizes) / 1000:.0f} KB", "under 400 KB", max(sizes) < MAX_PICTURE
    )


def _vtt(random: Random) -> str:
    """Walls a square long, scattered along the grid's lines."""
    corners = [(x, y) for x in range(COLUMNS) for y in range(ROWS)]
    sides = random.sample([(x, y, across) for x, y in corners for across in (0, 1)], WALLS)
    walls = [[{"x": x, "y": y}, {"x": x + across, "y": y + 1 - across}] for x, y, across in sides]
    return json.dumps({"resolution": {"map_size": {"x": COLUMNS, "y": ROWS}}, "line_of_sight": walls})


async def _set_up(gateway: Gateway, file: str, cells: list[Cell]) -> None:
    """It is Mira's turn, and both sides are spread over the whole map."""
    for command, options in (
        ("encounter start", {}),
        ("encounter join", {"user": ANN, "initiative": 1000}),
        ("encounter add", {"name": "Scout", "stats": servers.STATS, "count": A_SIDE - 1, "side": "players"}),
        ("encounter add", {"name": "Raider", "stats": servers.STATS, "count": A_SIDE}),
        ("encounter next", {}),
    ):
        servers.expect_done(await gateway.ask(GUILD, command, **options))
    await _until_picture(gateway, "map import", file=file.encode(), fog=True)
    scouts = [f"Scout {number}" for number in range(1, A_SIDE)]
    raiders = [f"Raider {number}" for number in range(1, A_SIDE + 1)]
    await _until_picture(gateway, "encounter place", name=",".join(scouts + raiders), at=",".join(map(str, cells)))


async def _until_picture(gateway: Gateway, command: str, **options: object) -> tuple[float, Call]:
    shown = asyncio.get_running_loop().create_future()
    gateway.on_picture = lambda call: shown.done() or shown.set_result(call)
    exchange = await gateway.deliver(gateway.command(GUILD, command, **options))
    servers.expect_done(await exchange.answer)
    picture = await asyncio.wait_for(shown, 60)
    return picture.at - exchange.sent_at, picture
