"""Exact odds for any function of dice, by running it on every way that they can fall."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from math import prod
from typing import TypeVar

from rules.dice.source import Dice
from rules.errors import Refusal

H = TypeVar("H", bound=Hashable)

MAX_PATHS = 50_000


class _Odometer(Dice):
    """Dice that count through every sequence of faces that a function asks for."""

    def __init__(self) -> None:
        super().__init__()
        self.sides: list[int] = []
        self._at = 0

    def die(self, sides: int) -> int:
        if self._at == len(self.faces):
            self.faces.append(1)
            self.sides.append(sides)
        self._at += 1
        return self.faces[self._at - 1]

    def advance(self) -> bool:
        self._at = 0
        while self.faces and self.faces[-1] == self.sides[-1]:
            self.faces.pop()
            self.sides.pop()
        if self.faces:
            self.faces[-1] += 1
        return bool(self.faces)


def explore(outcome: Callable[[Dice], H]) -> dict[H, Fraction]:
    """The chance of each value that `outcome` returns. It must depend on `die` and `roll` alone."""
    dice = _Odometer()
    counts: dict[tuple[H, int], int] = defaultdict(int)
    for _ in range(MAX_PATHS):
        counts[outcome(dice), prod(dice.sides)] += 1
        if not dice.advance():
            chances: dict[H, Fraction] = defaultdict(Fraction)
            for (value, ways), count in counts.items():
                chances[value] += Fraction(count, ways)
            return dict(chances)
    raise Refusal("Those dice can fall in too many ways to count. Ask about fewer of them.")
