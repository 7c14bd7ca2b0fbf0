"""Reads a range table: lengths, each with the modifier for shots up to it."""

import re
from collections.abc import Iterable

from rules.errors import Refusal
from rules.plugin.combat.distance import Distance, Scale
from rules.plugin.combat.range_tables import RangeTable
from rules.plugin.model.sheet import Value
from rules.plugin.parsing.modifiers import MAX_AMOUNT
from rules.plugin.parsing.pairs import MINUS, read_value
from rules.referee.house.records import Rule
from rules.text import code, quote, signed

MAX_STEPS = 20

_LABEL = r"(?:(?:point.blank|close|short|medium|effective|long|extreme|max(?:imum)?)(?: range)?:? )?"
_FURTHEST = re.compile(_LABEL + r"(?:up to |to |within |[0-9]{1,6}(?:-| - | to ))?([0-9].*)")
_STEP = re.compile(r"(.+?)(?: ?[:=] ?| )([+-]?[0-9]+%?)")
_BETWEEN = re.compile(r"[;\n]|,(?![0-9]{3}\b)")
_EXAMPLE = code("10: 0, 25: -2, 50: -5")


def read_steps(scale: Scale, text: str) -> dict[str, Value]:
    """A whole table as it is typed."""
    steps: dict[str, Value] = {}
    for piece in filter(None, map(_tidied, _BETWEEN.split(text))):
        if not (step := _STEP.fullmatch(piece)):
            raise Refusal(f"{quote(piece)} is not a range and its modifier. Write them like this: {_EXAMPLE}.")
        add_step(scale, steps, step[1], step[2])
    return steps


def add_step(scale: Scale, steps: dict[str, Value], furthest: str, modifier: Value) -> None:
    distance = _distance(scale, furthest)
    if any(_distance(scale, each).length == distance.length for each in steps):
        raise Refusal(f"The range {distance} is given twice. Keep one.")
    if len(steps) >= MAX_STEPS:
        raise Refusal(f"A range table holds {MAX_STEPS} ranges. Join some together.")
    steps[str(distance)] = _modifier(modifier)


def table_row(scale: Scale, rule: Rule, weapons: Iterable[str] = ()) -> RangeTable:
    """`weapons` are those that ask for it by name."""
    if not rule.numbers:
        raise Refusal(f"{rule.name} needs its ranges, each with its modifier: {_EXAMPLE}.")
    steps = sorted((_distance(scale, text).length or 0, text, _modifier(each)) for text, each in rule.numbers.items())
    return RangeTable(name=rule.name, aliases=tuple(weapons), about=rule.about, steps=tuple(steps[:MAX_STEPS]))


def describe_table(table: RangeTable) -> str:
    return ", ".join(f"up to {text} {signed(value)}" for _, text, value in table.steps)


def _tidied(text: str) -> str:
    return " ".join(text.translate(MINUS).lower().split())


def _distance(scale: Scale, text: str) -> Distance:
    """Of a span such as `11-25`, its far end."""
    furthest = _FURTHEST.fullmatch(_tidied(text))
    distance = scale.read(furthest[1]) if furthest else None
    if distance is None or distance.length is None:
        raise Refusal(
            f"{quote(text)} is not a length. Give the furthest that a modifier holds, such as {scale.of(25)}."
        )
    return distance


def _modifier(typed: Value) -> int:
    value = read_value(typed)
    if not isinstance(value, int) or abs(value) > MAX_AMOUNT:
        raise Refusal(f"{quote(str(typed))} is not a modifier. Give a whole number, such as -2.")
    return value
