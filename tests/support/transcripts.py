"""Seeded transcripts: each line played, then the figure or verdict that each promised field starts with.

After correcting a wrong result, rewrite a game's with `python -m tests.support.transcripts GAME`, and check the diff.
"""

import asyncio
import random
import re
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

from rules.dice import source
from tests.support.play import playing

FOLDER = Path(__file__).parents[1] / "released" / "transcripts"
FIELDS = ("Roll", "Total", "Target", "Result", "Chance", "Damage", "Value", "Round", "Effect", "Deck")

_LEADING = re.compile(r"[+\-−]?[0-9][0-9.]*%?|(?:\w+ )?(?:success|failure)|stand-off|hidden")


def recorded(game):
    return (FOLDER / f"{game}.txt").read_text(encoding="utf-8").splitlines()


def figures(reply):
    if reply.refused:
        return "refused"
    found = ((name, _LEADING.match(reply.fields.get(name, ""))) for name in FIELDS)
    return " · ".join(f"{name} {match[0]}" for name, match in found if match) or "done"


async def replayed(play, game):
    """Each line seeds its own dice, so that a change to one rule leaves the other lines alone."""
    dice, transcript = random.Random(), []
    methods = {name: getattr(dice, name) for name in ("randrange", "choice", "shuffle")}
    with patch.multiple(source._LIVE, **methods):
        for number, line in enumerate(each for each in recorded(game) if each.startswith("@")):
            dice.seed(f"{number} {line}")
            transcript += [line, f"    {figures(await play(line))}"]
    return transcript


async def rewrite(game):
    with tempfile.TemporaryDirectory() as folder:
        async with playing(Path(folder)) as play:
            lines = await replayed(play, game)
    (FOLDER / f"{game}.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(rewrite(sys.argv[1]))
