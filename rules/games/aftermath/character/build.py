"""Size, Bulk and Looks, and what follows from them."""

from fractions import Fraction
from typing import NamedTuple

from rules.arithmetic import clamp
from rules.errors import Refusal
from rules.games.aftermath.tables import CHARTS, TABLES
from rules.names import fold
from rules.plugin.model.sheet import Sheet
from rules.text import listing, quote

ASPECTS = ("Size", "Bulk", "Looks")
_AVERAGE = 3


class Aspect(NamedTuple):
    low: int
    build: str
    looks: str
    height: str
    weight: str

    def word(self, aspect: str) -> str:
        return self.looks if aspect == "Looks" else self.build


CHART = tuple(Aspect(max(1, row.span.low), *row.cells) for row in TABLES["physical-aspect"].entries)


def step(sheet: Sheet, aspect: str) -> int:
    """The row of the chart. Ruling: a sheet that does not say is average."""
    roll = sheet.number(aspect, CHART[_AVERAGE].low)
    return sum(roll >= row.low for row in CHART[1:])


def roll_for(aspect: str, word: str) -> int:
    """A roll that gives a description that someone chose."""
    for row in CHART:
        if fold(word) == row.word(aspect):
            return row.low
    words = listing((row.word(aspect) for row in CHART), "or")
    raise Refusal(f"{aspect} cannot be {quote(word)}. Give a roll from 1 to 100, or {words}.")


def personal_encumbrance(sheet: Sheet) -> Fraction:
    return Fraction(CHARTS["personal_enc"][step(sheet, "Size") + step(sheet, "Bulk")], 10)


def recognition(sheet: Sheet) -> int:
    sheet.number("Looks")
    return sum(abs(step(sheet, aspect) - _AVERAGE) for aspect in ASPECTS)


def height(sheet: Sheet) -> str:
    sheet.number("Size")
    return CHART[step(sheet, "Size")].height


def weight(sheet: Sheet) -> str:
    sheet.number("Size")
    row = step(sheet, "Size") + step(sheet, "Bulk") - _AVERAGE
    return CHART[clamp(row, 0, len(CHART) - 1)].weight
