"""The book's rounding, its groups and their effect dice."""

from dataclasses import dataclass
from fractions import Fraction
from math import floor

from rules.arithmetic import clamp, divided_up
from rules.games.aftermath.tables import CHARTS

TURN = 6
"""Seconds in a Combat Turn."""

Number = int | Fraction


def nearest(value: Number, divisor: Number = 1) -> int:
    """Ruling: halves round up, which Python's `round` does not do."""
    return floor(Fraction(value) / divisor + Fraction(1, 2))


def decimal(value: Number) -> str:
    return f"{float(value):.4f}".rstrip("0").rstrip(".")


def reduced(score: int, percent: int) -> int:
    """Ruling: the loss is rounded down, as in the examples for disease and poison."""
    return score - score * percent // 100


def group(score: int) -> int:
    return 0 if score < 1 else (score + 15) // 10


@dataclass(frozen=True)
class Handful:
    """Dice of one size, and a number to add."""

    count: int
    sides: int
    plus: int = 0

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}{f'+{self.plus}' if self.plus else ''}" if self.count else "no die"


_EFFECT_DICE = [Handful(*die) for die in CHARTS["effect_dice"]]


def effect_die(group: int) -> Handful:
    return _EFFECT_DICE[clamp(group, 0, len(_EFFECT_DICE) - 1)]


def bullet_dice(bdg: int) -> Handful:
    return Handful(divided_up(bdg, 10), 10, nearest(bdg, 10))


def save_number(score: int, *, critical: bool = False) -> int:
    """The AST, or the CST."""
    return nearest(score, 3) if critical else score // 2


def passes(roll: int, target: int, sides: int = 20) -> bool:
    """Ruling: a 1 always succeeds and a 20 always fails."""
    return roll == 1 or (roll <= target and roll != sides)
