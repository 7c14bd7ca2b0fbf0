"""How much of a `/heal` has anything to mend."""

import random
from bisect import bisect_left

from rules.dice.source import Dice
from rules.plugin.contract.game import Game
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.report import Report


def useful_healing(game: Game, sheet: Sheet, amount: int, kind: str) -> int:
    """The least amount that leaves the sheet as `amount` would.

    It is found by healing copies, so it holds however a game counts its wounds.
    """

    def after(points: int) -> str:
        copy = sheet.model_copy(deep=True)
        game.combat.heal(Scene(Dice(rng=random.Random(0))), copy, points, kind, Report(""))
        return copy.model_dump_json(exclude_defaults=True)

    in_full = after(amount)
    return bisect_left(range(amount), True, key=lambda points: after(points) == in_full)
