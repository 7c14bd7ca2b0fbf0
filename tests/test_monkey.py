"""A short seeded run of every command and its controls. Set MONKEY_SEEDS for a longer one."""

import os
import random

import pytest

from rules.dice import source
from rules.games.registry import GAMES
from tests.support.monkey import Monkey


@pytest.mark.parametrize("seed", range(int(os.environ.get("MONKEY_SEEDS", "1"))))
@pytest.mark.parametrize("game", GAMES)
async def test_no_command_or_control_fails(play, game, seed, monkeypatch):
    dice = random.Random(seed)
    for method in ("randrange", "choice", "shuffle"):
        monkeypatch.setattr(source._LIVE, method, getattr(dice, method))
    monkey = Monkey(play, game, seed)
    await monkey.run()
    assert len(monkey.done) > len(monkey.commands) / 3
    assert len(monkey.used) > 10
