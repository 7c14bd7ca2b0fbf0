"""The exact chances of a dice expression. The work is priced before it is done, so too much is refused at once."""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import comb, sqrt
from operator import sub

from rules.arithmetic import divided_up
from rules.dice.faces import Ways, face_ways, value_ways
from rules.dice.tree import Brackets, Chain, Negative, Node, Number, Pool, Test, apply
from rules.errors import Refusal
from rules.text import code

BUDGET = 500_000
"""In steps of about a microsecond."""
NEGLIGIBLE = Fraction(1, 10**12)
"""Explosions are followed until the chance of any more is below this."""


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
        return self.chance(Test(">=", least))

    def chance(self, test: Test) -> Fraction:
        return Fraction(sum(count for total, count in self.ways.items() if test.holds(total)), self.all_ways)

    def quantile(self, share: Fraction) -> int:
        """The lowest total that this share of rolls does not exceed."""
        enough = divided_up(self.all_ways * share.numerator, share.denominator)
        return next(
            total for total, below in zip(self.ways, accumulate(self.ways.values()), strict=True) if below >= enough
        )


def distribution(tree: Node) -> Distribution:
    counter = _Counter()
    return Distribution(dict(sorted(counter.ways(tree).items())), counter.endless)


def _scored(pool: Pool, values: Ways) -> Ways:
    found: Ways = Counter()
    for value, ways in values.items():
        found[pool.score(value)] += ways
    return found


class _Counter:
    def __init__(self) -> None:
        self.endless = False
        self._left: float = BUDGET

    def ways(self, node: Node) -> Ways:
        match node:
            case Number(value):
                return {value: 1}
            case Pool():
                return self._pool(node)
            case Brackets(inner):
                return self.ways(inner)
            case Negative(inner):
                return self._combined("-", {0: 1}, self.ways(inner))
            case Chain(first, rest):
                found = self.ways(first)
                for sign, operand in rest:
                    found = self._combined(sign, found, self.ways(operand))
                return found

    def _pool(self, pool: Pool) -> Ways:
        if pool.success is None and pool.is_plain:
            return self._kept(pool.count, pool.sides, pool.kept(), pool.highest)
        usual = Pool(pool.text, pool.count, pool.sides, explode=Test("=", pool.sides), tag=pool.tag)
        if pool == replace(usual, keep=pool.keep, highest=pool.highest):
            return self._exploding(pool)
        self._spend(len(pool.faces) * 3)
        if pool.keep is not None:
            return self._kept_of_any(pool)
        one, found = self._one_die(pool, scored=True), {0: 1}
        for _ in range(pool.count):
            found = self._combined("+", found, one)
        return found

    def _one_die(self, pool: Pool, *, scored: bool) -> Ways:
        """What a die comes to, with all that it sets off."""
        faces = face_ways(pool)
        if pool.explode is None:
            return value_ways(pool, faces, scored=scored)
        each_scored = scored and not pool.compounds
        bursting = {face: ways for face, ways in faces.items() if pool.explode.holds(face)}
        going_on = value_ways(pool, bursting, scored=each_scored)
        stopping = value_ways(pool, {face: faces[face] for face in faces.keys() - bursting}, scored=each_scored)
        self.endless |= bool(bursting) and not pool.explode_once
        chain = value_ways(pool, faces, scored=each_scored)
        chance = left = Fraction(sum(bursting.values()), sum(faces.values()))
        while left >= NEGLIGIBLE:
            later = sum(chain.values())
            chain = self._combined("+", going_on, chain)
            for value, ways in stopping.items():
                chain[value] += ways * later
            left *= 0 if pool.explode_once else chance
        return _scored(pool, chain) if scored and pool.compounds else chain

    def _kept_of_any(self, pool: Pool) -> Ways:
        if pool.explode and not pool.compounds:
            raise Refusal("The odds of keeping dice that explode are known only with no other rule. Leave one out.")
        die = self._one_die(pool, scored=False)
        self._spend_on_keeping(pool.count, len(die), pool.kept())
        import icepool  # type: ignore[import-untyped]  # slow to import, and seldom needed

        dice = icepool.Die(die).pool(pool.count)
        kept = dice.highest(pool.kept()) if pool.highest else dice.lowest(pool.kept())
        return dict(icepool.evaluator.SumEvaluator(pool.score).evaluate(kept).items())

    def _spend_on_keeping(self, count: int, sides: int, kept: int) -> None:
        self._spend(
            1000 + sides * sides * count * kept * (0.5 + kept / 100) + count * count * sides * (0.1 + count / 2000)
        )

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
        self._spend_on_keeping(count, sides, kept)
        import icepool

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
