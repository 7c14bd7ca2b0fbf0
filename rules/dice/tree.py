"""Dice notation once it has been read."""

import operator
from collections.abc import Callable
from dataclasses import dataclass

from rules.errors import Refusal

MAX_TOTAL = 10**15


@dataclass(frozen=True, slots=True)
class Number:
    value: int
    name: str = ""
    """The stat that it came from, if any."""


@dataclass(frozen=True, slots=True)
class Pool:
    """Dice of one kind, such as `4d6kh3`."""

    text: str
    count: int
    sides: int
    explodes: bool = False
    keep: int | None = None
    """How many dice count. Below zero, how many are dropped."""
    highest: bool = True
    """Whether those that count are the highest."""

    def kept(self, explosions: int = 0) -> int:
        """How many dice count."""
        if self.keep is not None and self.keep > 0:
            return self.keep
        return self.count + explosions + (self.keep or 0)


@dataclass(frozen=True, slots=True)
class Negative:
    inner: "Node"


@dataclass(frozen=True, slots=True)
class Brackets:
    inner: "Node"


@dataclass(frozen=True, slots=True)
class Chain:
    """Operations of one precedence, from left to right."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]


Node = Number | Pool | Negative | Brackets | Chain


@dataclass(frozen=True, slots=True)
class Expression:
    tree: Node
    text: str
    """As typed, without the label."""
    label: str = ""
    repeats: int = 1
    dice: int = 0
    """How many dice it throws, before any explode."""


_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "×": operator.mul,
    "/": operator.floordiv,
}


def apply(sign: str, left: int, right: int) -> int:
    """One operation. Division rounds down."""
    if sign == "/" and right == 0:
        raise Refusal("That divides by zero. Divide by something that cannot be 0.")
    value = _OPERATIONS[sign](left, right)
    if abs(value) >= MAX_TOTAL:
        raise Refusal("That total runs past 15 digits. Use smaller numbers.")
    return value
