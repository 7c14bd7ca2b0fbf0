"""Dice notation once it has been read."""

import operator
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product

from rules.errors import Refusal

MAX_TOTAL = 10**15


@dataclass(frozen=True, slots=True)
class Number:
    value: int
    name: str = ""
    """The stat that it came from, or what it stands for."""


_COMPARISONS: dict[str, tuple[Callable[[int, int], bool], str]] = {
    "=": (operator.eq, "{}"),
    "<": (operator.lt, "under {}"),
    "<=": (operator.le, "{} or less"),
    ">": (operator.gt, "over {}"),
    ">=": (operator.ge, "{} or more"),
}


@dataclass(frozen=True, slots=True)
class Test:
    """A comparison with a number, such as `>=7`."""

    sign: str
    number: int

    def holds(self, value: int) -> bool:
        return _COMPARISONS[self.sign][0](value, self.number)

    def count_among(self, faces: Sequence[int]) -> int:
        """How many of these, which are in order, it holds for."""
        below, up_to = bisect_left(faces, self.number), bisect_right(faces, self.number)
        counts = {"=": up_to - below, "<": below, "<=": up_to, ">": len(faces) - up_to, ">=": len(faces) - below}
        return counts[self.sign]

    def __str__(self) -> str:
        return _COMPARISONS[self.sign][1].format(self.number)


@dataclass(frozen=True, slots=True)
class Pool:
    """Dice of one kind, such as `4d6kh3`. Their rules apply in the order of these fields."""

    text: str
    count: int
    sides: int
    fudge: bool = False
    """Whether each die shows -1, 0 or 1."""
    digits: int = 0
    """How many dice are read side by side as one, as in a d66."""
    reroll: Test | None = None
    reroll_once: bool = True
    least: int | None = None
    most: int | None = None
    explode: Test | None = None
    explode_once: bool = False
    compounds: bool = False
    """Whether an explosion adds to its own die, rather than being a die of its own."""
    keep: int | None = None
    """How many dice count. Below zero, how many are dropped."""
    highest: bool = True
    """Whether those that count are the highest."""
    success: Test | None = None
    """With this, the pool's value is a count of dice and not their sum."""
    failure: Test | None = None
    tag: str = ""
    """What it stands for, such as `fire`."""

    @property
    def faces(self) -> Sequence[int]:
        """What one die can show, lowest first."""
        if self.digits:
            return [int("".join(digits)) for digits in product("123456", repeat=self.digits)]
        return range(-1, 2) if self.fudge else range(1, self.sides + 1)

    @property
    def is_plain(self) -> bool:
        """Whether each die is thrown once, and is worth its number."""
        limited = self.least is not None or self.most is not None
        return not (self.fudge or self.digits or self.reroll or self.explode or limited)

    def clamped(self, face: int) -> int:
        face = face if self.least is None else max(face, self.least)
        return face if self.most is None else min(face, self.most)

    def score(self, value: int) -> int:
        """What a die that counts adds to the total."""
        if self.success is None:
            return value
        return self.success.holds(value) - bool(self.failure and self.failure.holds(value))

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
    pools: tuple[Pool, ...] = ()
    comparison: tuple[str, Node] | None = None
    """A sign, and what the total is compared with."""

    @property
    def dice(self) -> int:
        """How many dice it throws, before any are rerolled or explode."""
        return self.repeats * sum(pool.count for pool in self.pools)

    @property
    def counts_successes(self) -> bool:
        return bool(self.pools) and all(pool.success for pool in self.pools)


_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "×": operator.mul,
    "/": operator.floordiv,
}


def with_pool(node: Node, old: Pool, new: Pool) -> Node:
    """The tree with one pool in place of another."""
    match node:
        case Negative(inner) | Brackets(inner):
            return type(node)(with_pool(inner, old, new))
        case Chain(first, rest):
            return Chain(with_pool(first, old, new), tuple((sign, with_pool(each, old, new)) for sign, each in rest))
        case _:
            return new if node is old else node


def apply(sign: str, left: int, right: int) -> int:
    """One operation. Division rounds down."""
    if sign == "/" and right == 0:
        raise Refusal("That divides by zero. Divide by something that cannot be 0.")
    value = _OPERATIONS[sign](left, right)
    if abs(value) >= MAX_TOTAL:
        raise Refusal("That total runs past 15 digits. Use smaller numbers.")
    return value
