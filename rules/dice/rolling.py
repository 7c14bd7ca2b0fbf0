"""Rolls dice notation and shows the working."""

from dataclasses import dataclass

from rules.dice.notation import Lookup, parse
from rules.dice.source import Dice
from rules.dice.tree import Brackets, Chain, Expression, Negative, Node, Number, Pool, apply
from rules.errors import Refusal
from rules.report import Report
from rules.text import code, shorten, strike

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
    expression = parse(text, lookup)
    throws = [throw(expression, dice) for _ in range(expression.repeats)]
    report = Report(shorten(expression.label or expression.text, 200))
    if expression.label:
        report.say(code(expression.text))
    report.show("Roll", _fitted([_number_first(rolled) for rolled in throws]))
    return report.show("Total", ", ".join(str(rolled.total) for rolled in throws))


def throw(expression: Expression, dice: Dice) -> Rolled:
    """The expression once, however often it repeats."""
    total, working = _evaluate(expression.tree, dice, brief=expression.dice > FACES_SHOWN)
    if len(working) > MAX_WORKING:
        working = working[:MAX_WORKING].rpartition(" ")[0] + " …"
    return Rolled(total, working)


def _number_first(rolled: Rolled) -> str:
    return f"{rolled.total} = {rolled.working}" if rolled.working.lstrip("-").startswith("(") else rolled.working


def _evaluate(node: Node, dice: Dice, *, brief: bool) -> tuple[int, str]:
    match node:
        case Pool():
            return _throw_pool(node, dice, 10 if brief else FACES_SHOWN)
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


def _throw_pool(pool: Pool, dice: Dice, most_shown: int) -> tuple[int, str]:
    faces = []
    for _ in range(pool.count):
        faces.append(dice.die(pool.sides))
        while pool.explodes and faces[-1] == pool.sides:
            faces.append(dice.die(pool.sides))
    if len(faces) == 1:
        return faces[0], f"{faces[0]} [{pool.text}]"
    dropped = []
    if pool.keep is not None:
        dropped = sorted(range(len(faces)), key=faces.__getitem__, reverse=pool.highest)[pool.keep :]
    total = sum(faces) - sum(faces[at] for at in dropped)
    shown = [strike(face) if at in dropped else str(face) for at, face in enumerate(faces[:most_shown])]
    if len(faces) > most_shown:
        shown.append(f"and {len(faces) - most_shown} more")
    return total, f"{total} [{pool.text}: {', '.join(shown)}]"


def _fitted(workings: list[str]) -> str:
    """As many as fit a field."""
    shown = workings[:1]
    for working in workings[1:]:
        if len("\n".join([*shown, working])) > MAX_WORKING:
            return "\n".join([*shown, f"and {len(workings) - len(shown)} more"])
        shown.append(working)
    return "\n".join(shown)
