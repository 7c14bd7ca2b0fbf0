"""Dice in the `modifier` option, such as `+1d4` or `blessing -1d6`. They become labelled numbers before it is read."""

import re
from fractions import Fraction
from itertools import product
from math import prod

from rules.dice.notation import parse
from rules.dice.odds import distribution
from rules.dice.rolling import throw
from rules.dice.source import Dice
from rules.dice.tree import Expression
from rules.errors import Refusal
from rules.plugin.parsing.pairs import MINUS
from rules.text import signed

MOST_OUTCOMES = 40

_SEPARATOR = re.compile("[,;]")
_DICE = re.compile(r"([^0-9(+-]*?)[\s:=]*((?:[+-]\s*|\b)[0-9]*d[0-9%].*)", re.IGNORECASE)


def with_dice_rolled(text: str | None) -> str | None:
    """The option with its dice rolled. The bot always rolls these, so `rolled:` keeps to the book's own dice."""
    if not text or not _DICE.search(text):
        return text
    return ", ".join(_rolled(piece) for piece in _pieces(text))


def every_outcome(text: str | None) -> list[tuple[str | None, Fraction]]:
    """Each option that the dice in this one can give, with its chance."""
    if not text or not _DICE.search(text):
        return [(text, Fraction(1))]
    outcomes = [_outcomes(piece) for piece in _pieces(text)]
    if prod(map(len, outcomes)) > MOST_OUTCOMES:
        raise Refusal(f"The odds can allow for a modifier with up to {MOST_OUTCOMES} outcomes. Use fewer dice in it.")
    return [
        (", ".join(piece for piece, _ in pieces), prod((chance for _, chance in pieces), start=Fraction(1)))
        for pieces in product(*outcomes)
    ]


def _pieces(text: str) -> list[str]:
    return [piece.strip() for piece in _SEPARATOR.split(text.translate(MINUS))]


def _rolled(piece: str) -> str:
    if (found := _dice_in(piece)) is None:
        return piece
    label, expression = found
    return f"{label} {signed(throw(expression, Dice()).total)}"


def _outcomes(piece: str) -> list[tuple[str, Fraction]]:
    if (found := _dice_in(piece)) is None:
        return [(piece, Fraction(1))]
    label, expression = found
    odds = distribution(expression.tree)
    return [(f"{label} {signed(total)}", Fraction(ways, odds.all_ways)) for total, ways in odds.ways.items()]


def _dice_in(piece: str) -> tuple[str, Expression] | None:
    """A label that names the dice, and the dice."""
    match = _DICE.fullmatch(piece)
    if match is None:
        return None
    expression = parse(match[2])
    dice = " ".join(pool.text for pool in expression.pools)
    return f"{match[1] or expression.label or 'rolled'} ({dice})", expression
