"""House rules hold for one command, whatever runs beside it."""

import asyncio

from sqlalchemy.util import await_, greenlet_spawn

from rules.games.registry import GAMES
from rules.referee.core.caller import Caller
from rules.referee.core.null_transaction import NullTransaction
from rules.referee.core.referee import Referee
from rules.referee.core.store import StoreKey
from rules.referee.house.compiled import compile_rules
from rules.referee.house.records import Rule

GAME = GAMES["aftermath"]


class Suspending:
    """Runs work as the store does."""

    async def run(self, store_key, work, *, urgent=False):
        return await greenlet_spawn(work, NullTransaction())


def fog():
    row = GAME.checks.modifiers.exact("fog")
    return row and row.value


async def test_commands_that_are_suspended_in_turn_each_keep_their_own_rules():
    referee = Referee(Suspending())

    async def command(value):
        def read(session):
            if value:
                session.obey(compile_rules(GAME, [Rule(kind="modifier", name="fog", numbers={"modifier": value})]))
            seen = set()
            for _ in range(3):
                await_(asyncio.sleep(0))
                seen.add(fog())
            return seen

        seen = await referee.look(Caller(user=1, channel=1, store_key=StoreKey("guilds", 1)), read)
        return seen, fog()

    assert await asyncio.gather(*map(command, (-1, 0, -3))) == [({-1}, None), ({None}, None), ({-3}, None)]
