"""Dice notation beside the d20 library, in one process."""

from collections.abc import AsyncIterator
from pathlib import Path
from timeit import timeit

import d20

from benchmarks.results import Result, ratio
from cogs.support.markdown import markdown
from rules.dice.rolling import roll
from rules.dice.source import Dice

DICE = "4d6kh3+2"
CALLS = 500


async def measure(scratch: Path, seed: Path, share: float) -> AsyncIterator[Result]:
    """Each library is called as a bot would call it, with whatever cache it has."""
    rivals = (lambda: markdown(str(roll(DICE, Dice()))), lambda: str(d20.roll(DICE)))
    rounds = [[timeit(rival, number=CALLS) / CALLS for rival in rivals] for _ in range(20)]
    ours, theirs = map(min, zip(*rounds, strict=True))
    yield ratio(f"Parse, roll and format `{DICE}`, to d20", ours, theirs, 1)
