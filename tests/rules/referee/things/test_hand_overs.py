"""Hand-overs that arrive together, on the real store. The practice table takes one command at a time."""

import asyncio
import random
from collections import Counter

from rules.errors import Refusal
from rules.referee.campaigns.managing import start
from rules.referee.characters.managing import create
from rules.referee.core.caller import Caller
from rules.referee.core.referee import Referee
from rules.referee.things import items
from rules.referee.things.holders import any_holder
from tests.support.journal import HOME

PLAYERS = {"stash": Caller(HOME, 1, 10), "Mira": Caller(HOME, 1, 11), "Tom": Caller(HOME, 1, 12)}


async def test_fifty_simultaneous_hand_overs_neither_make_nor_lose_an_item(store):
    referee = Referee(store)
    await referee.run(PLAYERS["stash"], lambda session: start(session, "fasa", None))
    await referee.run(PLAYERS["Mira"], lambda session: create(session, "Mira", "STR 9", None, npc=False))
    await referee.run(PLAYERS["Tom"], lambda session: create(session, "Tom", "STR 9", None, npc=False))
    for caller in PLAYERS.values():
        await referee.run(caller, lambda session: items.add(session, "Coin", 7, None, None))
    expected, refused = Counter(dict.fromkeys(PLAYERS, 7)), []

    async def hand_over(giver, receiver, count):
        try:
            if giver == "stash":
                await referee.run(PLAYERS[receiver], lambda session: items.take(session, "Coin", giver, count, None))
            else:
                await referee.run(PLAYERS[giver], lambda session: items.give(session, "Coin", receiver, count, None))
        except Refusal as reason:
            refused.append(reason)
        else:
            expected.update({giver: -count, receiver: count})

    def holdings(session):
        return {name: sum(item.count for item in any_holder(session, name).owner.gear) for name in PLAYERS}

    chance = random.Random(1)
    await asyncio.gather(*(hand_over(*chance.sample(list(PLAYERS), 2), chance.randint(1, 6)) for _ in range(50)))
    held = await referee.look(PLAYERS["stash"], holdings)
    assert held == expected
    assert sum(held.values()) == 21
    assert min(held.values()) >= 0
    assert 0 < len(refused) < 25
