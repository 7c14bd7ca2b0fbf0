"""The exact chances of a dice expression. The work is priced before it is done, so too much is refused at once."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import comb, sqrt
from operator import sub

from rules.arithmetic import divided_up
from rules.dice.tree import Brackets, Chain, Negative, Node, Number, Pool, apply
from rules.errors import Refusal
from rules.text import code

BUDGET = 500_000
"""In steps of about a microsecond."""
NEGLIGIBLE = Fraction(1, 10**12)
"""Explosions are followed until the chance of any more is below this."""

Ways = dict[int, int]
"""How many ways there are to each total."""


@dataclass(frozen=True)
class Distribution:
    ways: Ways
    """Lowest total first."""
    endless: bool = False
    """Whether dice explode."""

    @cached_property
    def all_ways(self) -> int:
        return sum(self.ways.values())

    @cached_property
    def mean(self) -> Fraction:
        return Fraction(sum(total * count for total, count in self.ways.items()), self.all_ways)

    @property
    def deviation(self) -> float:
        squares = Fraction(sum(total * total * count for total, count in self.ways.items()), self.all_ways)
        return sqrt(squares - self.mean**2)

    @cached_property
    def likely(self) -> tuple[int, int]:
        """The range of totals, less any long tails that hardly ever come up."""
        if len(self.ways) <= 60 and not self.endless:
            return min(self.ways), max(self.ways)
        floor = max(self.ways.values()) // 500
        seen = [total for total, count in self.ways.items() if count > floor]
        return seen[0], seen[-1]

    def at_least(self, least: int) -> Fraction:
        return Fraction(sum(count for total, count in self.ways.items() if total >= least), self.all_ways)

    def quantile(self, share: Fraction) -> int:
        """The lowest total that this share of rolls does not exceed."""
        enough = divided_up(self.all_ways * share.numerator, share.denominator)
        return next(
            total for total, below in zip(self.ways, accumulate(self.ways.values()), strict=True) if below >= enough
        )


def distribution(tree: Node) -> Distribution:
    counter = _Counter()
    return Distribution(dict(sorted(counter.ways(tree).items())), counter.endless)


class _Counter:
    def __init__(self) -> None:
        self.endless = False
        self._left: float = BUDGET

    def ways(self, node: Node) -> Ways:
        match node:
            case Number(value):
                return {value: 1}
            case Pool():
                return (
                    self._exploding(node)
                    if node.explodes
                    else self._kept(node.count, node.sides, node.kept(), node.highest)
                )
            case Brackets(inner):
                return self.ways(inner)
            case Negative(inner):
                return self._combined("-", {0: 1}, self.ways(inner))
            case Chain(first, rest):
                found = self.ways(first)
                for sign, operand in rest:
                    found = self._combined(sign, found, self.ways(operand))
                return found

    def _spend(self, steps: float) -> None:
        self._left -= steps
        if self._left < 0:
            raise Refusal(
                f"Those dice are too large to work out exactly in a second. Try fewer, such as {code('20d20')}."
            )

    def _combined(self, sign: str, left: Ways, right: Ways) -> Ways:
        bits = [max(ways.values()).bit_length() for ways in (left, right)]
        self._spend(len(left) * len(right) * (1 + sum(bits) / 4000 + bits[0] * bits[1] / 500_000))
        found: Ways = Counter()
        for a, ways_to_a in left.items():
            for b, ways_to_b in right.items():
                found[apply(sign, a, b)] += ways_to_a * ways_to_b
        return found

    def _summed(self, count: int, sides: int) -> Ways:
        """Each further die is a sliding sum, which is far quicker than pairing every total with every face."""
        self._spend(count * sides * 4 + count * count * sides * (0.05 + count / 8000))
        ways = [1]
        for _ in range(count):
            running = list(accumulate(ways + [0] * (sides - 1)))
            ways = list(map(sub, running, [0] * sides + running))
        return dict(enumerate(ways, count))

    def _kept(self, count: int, sides: int, kept: int, highest: bool) -> Ways:
        if kept == count:
            return self._summed(count, sides)
        if kept == 0:
            return {0: sides**count}
        self._spend(
            1000 + sides * sides * count * kept * (0.5 + kept / 100) + count * count * sides * (0.1 + count / 2000)
        )
        import icepool  # type: ignore[import-untyped]  # slow to import, and seldom needed

        pool = icepool.Die(range(1, sides + 1)).pool(count)
        # An evaluator remembers all that it has worked out, so a shared one would grow for ever.
        totals = icepool.evaluator.SumEvaluator().evaluate(pool.highest(kept) if highest else pool.lowest(kept))
        return {total: ways * sides**count // totals.denominator() for total, ways in totals.items()}

    def _exploding(self, pool: Pool) -> Ways:
        """Such a pool ends as some number of top faces, and `count` dice that each show less."""
        self.endless = True
        count, sides = pool.count, pool.sides
        bursts = self._bursts(count, sides)
        lesser: dict[int, Ways] = {}
        found = Counter[int]()
        for tops, weight in enumerate(bursts):
            kept = pool.kept(tops)
            kept_tops = min(tops, kept) if pool.highest else max(kept - count, 0)
            if (rest := kept - kept_tops) not in lesser:
                lesser[rest] = self._kept(count, sides - 1, rest, pool.highest)
            found.update(self._combined("+", {kept_tops * sides: weight}, lesser[rest]))
        return found

    def _bursts(self, count: int, sides: int) -> list[int]:
        """The relative chances of no explosions, one, two and so on."""
        orders: list[int] = []
        beyond, none = Fraction(1), Fraction(sides - 1, sides) ** count
        while beyond >= NEGLIGIBLE:
            self._spend(20 + count * sides.bit_length() / 5)
            orders.append(comb(len(orders) + count - 1, count - 1))
            beyond -= none * orders[-1] / sides ** (len(orders) - 1)
        return [ways * sides ** (len(orders) - tops) for tops, ways in enumerate(orders)]
