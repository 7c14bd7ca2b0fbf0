"""Which totals dice can give, whatever their chances."""

from collections.abc import Sequence

from rules.dice.odds import distribution
from rules.dice.tree import Brackets, Chain, Negative, Node, Number, Pool, apply
from rules.errors import Refusal

MAX_PAIRS = 10_000


def totals(node: Node) -> Sequence[int]:
    """Every possible total, lowest first."""
    match node:
        case Number(value):
            return range(value, value + 1)
        case Pool() if node.explode and not node.explode_once:
            raise Refusal("Exploding dice have no highest total. Remove the !.")
        case Pool() if node.success or not node.is_plain:
            return list(distribution(node).ways)
        case Pool():
            return range(node.kept(), node.kept() * node.sides + 1)
        case Brackets(inner):
            return totals(inner)
        case Negative(inner):
            return _combined("-", range(1), totals(inner))
        case Chain(first, rest):
            found = totals(first)
            for sign, operand in rest:
                found = _combined(sign, found, totals(operand))
            return found


def _combined(sign: str, left: Sequence[int], right: Sequence[int]) -> Sequence[int]:
    if isinstance(left, range) and isinstance(right, range):
        if sign == "+":
            return range(left[0] + right[0], left[-1] + right[-1] + 1)
        if sign == "-":
            return range(left[0] - right[-1], left[-1] - right[0] + 1)
    if len(left) * len(right) > MAX_PAIRS:
        raise Refusal("Those dice have too many totals for a table. Use simpler ones, such as 2d6.")
    return sorted({apply(sign, a, b) for a in left for b in right})
