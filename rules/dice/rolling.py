"""Rolls dice notation and shows the working."""

from dataclasses import dataclass

from rules.dice.notation import Lookup, parse, parse_several
from rules.dice.source import Dice
from rules.dice.throwing import in_words, throw_pool
from rules.dice.tree import Brackets, Chain, Expression, Negative, Node, Number, Pool, Test, apply
from rules.errors import Refusal
from rules.report import Report
from rules.text import code, plural, shorten

FACES_SHOWN = 60
MAX_WORKING = 900


@dataclass(frozen=True, slots=True)
class Rolled:
    total: int
    working: str
    """Each pool as its value and its faces: `7 [2d6: 3, 4] + 2`."""

    def __str__(self) -> str:
        """The total, then any working: `9 = 7 [2d6: 3, 4] + 2`, or just `7 [2d6: 3, 4]`."""
        value, _, faces = self.working.partition(" [")
        alone = value == str(self.total) and "]" not in faces[:-1]
        return self.working if alone else f"{self.total} = {self.working}"


def roll(text: str, dice: Dice, lookup: Lookup | None = None) -> Rolled:
    """One total."""
    expression = parse(text, lookup)
    if expression.repeats > 1:
        raise Refusal(f"One total is needed here. Leave out the {code(f'{expression.repeats}#')}.")
    return throw(expression, dice)


def roll_report(text: str, dice: Dice, lookup: Lookup | None = None) -> Report:
    expressions = parse_several(text, lookup)
    first, alone = expressions[0], len(expressions) == 1
    report = Report(shorten(first.label or first.text if alone else "; ".join(map(_name, expressions)), 200))
    if alone and first.label:
        report.say(code(first.text))
    report.say(*dict.fromkeys(words for each in expressions for pool in each.pools if (words := in_words(pool))))
    workings, totals, results = [], [], []
    for expression in expressions:
        label = "" if alone or not expression.label else f" — {shorten(expression.label, 40)}"
        for _ in range(expression.repeats):
            rolled = _thrown(expression.tree, expression, dice)
            workings.append(_number_first(rolled) + label)
            counted = plural(rolled.total, "success", "successes")
            totals.append(counted if expression.counts_successes else str(rolled.total))
            if expression.comparison:
                results.append(_compared(rolled.total, *expression.comparison, expression, dice))
    report.show("Roll", _fitted(workings)).show("Total", ", ".join(totals))
    if results:
        report.show("Result", _fitted([words for _, words in results]))
        passes = [passed for passed, _ in results]
        report.tone = "good" if all(passes) else "even" if any(passes) else "bad"
    return report


def _name(expression: Expression) -> str:
    return expression.label or expression.text


def _compared(total: int, sign: str, other: Node, expression: Expression, dice: Dice) -> tuple[bool, str]:
    """Whether a total passes its comparison, and the `Result` that says so."""
    against = _thrown(other, expression, dice)
    test = Test(sign, against.total)
    working = "" if against.working == str(against.total) else f": {against.working}"
    return test.holds(total), f"{'success' if test.holds(total) else 'failure'} (needed {test}{working})"


def throw(expression: Expression, dice: Dice) -> Rolled:
    """The expression once, however often it repeats."""
    if expression.comparison:
        raise Refusal(f"One total is needed here. Leave out the {code(expression.comparison[0])} and what follows it.")
    return _thrown(expression.tree, expression, dice)


def _thrown(tree: Node, expression: Expression, dice: Dice) -> Rolled:
    total, working = _evaluate(tree, dice, brief=expression.dice > FACES_SHOWN)
    if len(working) > MAX_WORKING:
        working = working[:MAX_WORKING].rpartition(" ")[0] + " …"
    return Rolled(total, working)


def _number_first(rolled: Rolled) -> str:
    return f"{rolled.total} = {rolled.working}" if rolled.working.lstrip("-").startswith("(") else rolled.working


def _evaluate(node: Node, dice: Dice, *, brief: bool) -> tuple[int, str]:
    match node:
        case Pool():
            return throw_pool(node, dice, 10 if brief else FACES_SHOWN)
        case Number(value, name):
            return value, f"{value} [{name}]" if name else str(value)
        case Negative(inner):
            total, working = _evaluate(inner, dice, brief=brief)
            return -total, f"-{working}"
        case Brackets(inner):
            total, working = _evaluate(inner, dice, brief=brief)
            return total, f"({working})"
        case Chain(first, rest):
            total, working = _evaluate(first, dice, brief=brief)
            for sign, operand in rest:
                value, shown = _evaluate(operand, dice, brief=brief)
                total, working = apply(sign, total, value), f"{working} {sign} {shown}"
            return total, working


def _fitted(workings: list[str]) -> str:
    """As many as fit a field."""
    shown = workings[:1]
    for working in workings[1:]:
        if len("\n".join([*shown, working])) > MAX_WORKING:
            return "\n".join([*shown, f"and {len(workings) - len(shown)} more"])
        shown.append(working)
    return "\n".join(shown)
