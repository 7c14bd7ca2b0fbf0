"""Attacks and turns in encounters of several sizes, from the gateway's send until the tracker's edit arrives."""

from collections.abc import AsyncIterator
from pathlib import Path

from benchmarks import servers
from benchmarks.results import Result, ratio
from benchmarks.timing import Trial, asking, medians, until_tracker
from tests.support.gateway import Call, Gateway
from tests.support.payloads import ANN, server
from tests.support.processes import launched, running

FEW, SOME, MOST = 10, 20, 100
ATTACKS = {size: server(number) for number, size in enumerate((FEW, SOME, MOST))}
TURNS = {size: server(number) for number, size in enumerate((FEW, MOST), len(ATTACKS))}


async def measure(scratch: Path, seed: Path, share: float) -> AsyncIterator[Result]:
    data, guilds = scratch / "fights", [*ATTACKS.values(), *TURNS.values()]
    for guild in guilds:
        servers.grow(seed, servers.file_of(data, guild), servers.TYPICAL)
    async with (
        Gateway(guilds).serving() as ours,
        Gateway(guilds[:1]).serving() as theirs,
        running(ours, data),
        launched(theirs, module="benchmarks.bare") as bare_bot,
    ):
        await bare_bot.connected()
        trials = {"bare": asking(theirs, guilds[0], "roll", lambda turn: servers.ROLL)}
        trials |= {("attack", size): await attacking(ours, guild, size) for size, guild in ATTACKS.items()}
        trials |= {("next", size): await passing(ours, guild, size) for size, guild in TURNS.items()}
        took = await medians(trials, blocks=max(3, int(20 * share)))
    name = f"`/attack` among {SOME} combatants, with its tracker, to the bare bot"
    yield ratio(name, took["attack", SOME], took["bare"], 6)
    for name, kind in (("`/attack`", "attack"), ("*Next*", "next")):
        yield ratio(f"{name} and its tracker among {MOST}, to among {FEW}", took[kind, MOST], took[kind, FEW], 3)


def extras(size: int) -> list[str]:
    """The names of all but Mira."""
    return [f"{name} {number}" for name, count in _sides(size).items() for number in range(1, count + 1)]


async def begin(gateway: Gateway, guild: int, size: int) -> Call:
    """Open a fight of two equal sides, in which each has a turn of their own. It returns Mira's prompt."""
    scouts, raiders = ({"name": name, "count": count, "stats": servers.STATS} for name, count in _sides(size).items())
    for command, options in (
        ("encounter start", {}),
        ("encounter join", {"user": ANN, "initiative": 1000}),
        ("encounter add", scouts | {"side": "players"}),
        ("encounter add", raiders),
        ("encounter next", {}),
    ):
        done = await until_tracker(gateway, gateway.command(guild, command, **options))
    return done.answer


async def attacking(gateway: Gateway, guild: int, size: int) -> Trial:
    """Mira attacks with fresh dice, and it is undone."""
    await begin(gateway, guild, size)

    async def trial(turn: int) -> float:
        attack = await until_tracker(gateway, gateway.command(guild, "attack", user=ANN, target="Raider 1"))
        await until_tracker(gateway, gateway.command(guild, "undo"))
        return attack.seconds

    return trial


async def passing(gateway: Gateway, guild: int, size: int) -> Trial:
    """The gamemaster presses Next on the latest prompt."""
    prompt = await begin(gateway, guild, size)

    async def trial(turn: int) -> float:
        nonlocal prompt
        prompt, _, seconds = await until_tracker(gateway, gateway.tap(prompt.sent, "Next"))
        return seconds

    return trial


def _sides(size: int) -> dict[str, int]:
    return {"Scout": size // 2 - 1, "Raider": size // 2}
