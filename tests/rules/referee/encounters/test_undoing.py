"""Seeded runs of encounter commands in each game: none breaks, and undo retraces every state exactly."""

import random
from contextlib import suppress

import pytest

from rules.dice import source
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.referee import campaigns
from rules.referee.encounters import attacks, cast, effects, harm, post, resolving, rounds
from rules.referee.referee import Referee
from rules.referee.seat import Seat
from rules.referee.store import Home, Search
from rules.referee.undo import undo

GM = Seat(Home("guilds", 1), channel=1, user=1)
NAMES = ["Ash", "Birch", "Cedar", "Elm"]


def any_command(rng, game):
    one, other = rng.sample(NAMES, 2)
    number, foe = rng.randint(1, 9), game.starter.foes[0][0]
    action = rng.choice([each.name for each in game.turns.actions] or ["wait"])
    stance = rng.choice(game.combat.stances or ["none"])
    placing = cast.Placing(side=rng.choice(["players", "foes"]), hidden=rng.random() < 0.2, group=rng.random() < 0.2)
    return rng.choice(
        [
            *[lambda session: attacks.attack(session, one, other, attacks.Aim())] * 3,
            *[rounds.pass_turn] * 4,
            resolving.resolve,
            lambda session: cast.add(session, one, None, foe, 1, placing),
            lambda session: cast.remove(session, one),
            lambda session: cast.move(session, one, number),
            lambda session: cast.reveal(session, one, hide=number > 4),
            lambda session: effects.set_effect(session, "Hex", one, number % 3, "-1"),
            lambda session: attacks.act(session, action, 1, one),
            lambda session: attacks.stance(session, stance, one),
            lambda session: harm.adjust(session, one, number, None, heal=number > 6),
            lambda session: post.declare(session, None, other, one, attacks.Aim()),
        ]
    )


def state(session):
    last = session.transaction.entries(Search(channel=1, undoable=True, limit=1))
    return last[0].id, session.transaction.records()


@pytest.mark.parametrize("pace", ["live", "post"])
@pytest.mark.parametrize("name", GAMES)
async def test_undo_retraces_any_run_of_commands(store, monkeypatch, name, pace):
    monkeypatch.setattr(source._LIVE, "getrandbits", random.Random(1).getrandbits)
    referee, game, rng = Referee(store), GAMES[name], random.Random(name + pace)
    await referee.run(GM, lambda session: campaigns.start(session, name, None))
    states = [await referee.look(GM, state)]
    opening = [
        lambda session, each=each, side=side: cast.add(
            session, each, None, game.starter.foes[0][0], 1, cast.Placing(side=side)
        )
        for each, side in zip(NAMES, ["players", "foes"] * 2, strict=True)
    ]
    run = [any_command(rng, game) for _ in range(40)]
    for command in [lambda session: rounds.start(session, pace), *opening, *run, rounds.end]:
        with suppress(Refusal):
            await referee.run(GM, command)
        if (now := await referee.look(GM, state)) != states[-1]:
            states.append(now)
    assert len(states) > 12
    for earlier in states[-2::-1]:
        await referee.run(GM, undo)
        assert await referee.look(GM, state) == earlier
