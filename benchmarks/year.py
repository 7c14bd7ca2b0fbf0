"""A year of one Aftermath! campaign, played through the real commands."""

import random
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from benchmarks import servers
from tests.support.gateway import Gateway
from tests.support.payloads import ANN, server
from tests.support.processes import running

COMMANDS = 15_000
GUILD = server(0)
PLAYERS = {ANN + number: name for number, name in enumerate(servers.names(5))}
STATS = "WT 15, WL 14, STR 18, DFT 18, SPD 20, HLH 24, Brawling 14, Stealth 12, Search 11"

Command = tuple[str, dict[str, object]]


async def play(data: Path, commands: int) -> Path:
    """Play until this many commands have been carried out, and return the server's file."""
    done = refused = 0
    async with Gateway([GUILD]).serving() as gateway, running(gateway, data) as bot:
        for command, options in _campaign(random.Random(0)):
            answer = await gateway.ask(GUILD, command, **options)
            if servers.is_done(answer):
                done += 1
            else:
                refused += 1  # as when a blow has already felled its target
            if refused > done + 20:
                servers.expect_done(answer)
            if done == commands:
                break
        await bot.stop()
    return servers.file_of(data, GUILD)


def _campaign(chance: random.Random) -> Iterator[Command]:
    yield "campaign start", {"game": "aftermath"}
    for user, name in PLAYERS.items():
        yield "character create", {"user": user, "name": name, "stats": STATS}
    for _ in count():
        for _ in range(40):
            skill = chance.choice(["Stealth", "Search"])
            yield "skill", {"user": chance.choice(list(PLAYERS)), "name": skill}
        yield from _fight(chance)


def _fight(chance: random.Random) -> Iterator[Command]:
    party = list(PLAYERS.values())
    foes = [f"Raider {number}" for number in range(1, 7)]
    yield "encounter start", {}
    for user in PLAYERS:
        yield "encounter join", {"user": user}
    yield "encounter add", {"name": "Raider", "count": len(foes)}
    for _ in range(40):
        yield "encounter next", {}
        attacker, target = chance.sample([chance.choice(party), chance.choice(foes)], 2)
        yield "attack", {"character": attacker, "target": target}
    yield "encounter end", {}
    for name in party:
        yield "heal", {"target": name, "amount": 100}
