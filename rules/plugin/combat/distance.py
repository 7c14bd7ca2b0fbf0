"""Distances: read once from what was typed, in each game's own unit."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from rules.data import NamedRow
from rules.errors import Refusal
from rules.names import Catalog, fold
from rules.text import listing, quote

_MEASURE = re.compile(r"([0-9]{1,6}(?:[.,][0-9]{1,2})?)\s*([^0-9]*)")
_THOUSANDS = re.compile(r"(?<=[0-9]),(?=[0-9]{3}(?![0-9]))")
_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


@dataclass(frozen=True)
class Unit:
    name: str
    plural: str
    size: Fraction | int = 1
    """In the first unit of its scale."""
    spellings: tuple[str, ...] = ()

    def is_called(self, word: str) -> bool:
        return word in (self.name, self.plural, *self.spellings)


METRE = Unit("m", "m", 1, ("metre", "metres", "meter", "meters"))
FOOT = Unit("ft", "ft", Fraction("0.3048"), ("foot", "feet", "'", "’"))
YARD = Unit("yd", "yd", Fraction("0.9144"), ("y", "yds", "yard", "yards"))
_EVERYDAY = (METRE, FOOT, YARD)


class Band(NamedRow):
    """A range that the book names, such as `point blank`."""

    length: int | None = None
    """In the scale's first unit. None where it depends on the weapon."""


@dataclass(frozen=True)
class Distance:
    length: int | None
    """In the scale's first unit. None for a band whose length depends on the weapon."""
    unit: Unit
    """The book's unit in which it was given, and is shown."""
    band: str = ""
    """The band's name, if it was given as one."""

    def __str__(self) -> str:
        """`Scale.read` gives the same distance back from this."""
        if self.band or self.length is None:
            return self.band
        count = ceil(Fraction(self.length) / self.unit.size)
        return f"{count} {self.unit.name if count == 1 else self.unit.plural}"


class Scale:
    """How a game measures range."""

    def __init__(self, units: Sequence[Unit], *, metres: Fraction | None = None, bands: Sequence[Band] = ()) -> None:
        """A bare number is in the first of the book's `units`. `metres` is that unit's length, if it has one."""
        self.units = units
        self.metres = metres
        self.bands = Catalog("range", bands)

    def of(self, length: int) -> Distance:
        """So many of the first unit."""
        return Distance(length, self.units[0])

    def read(self, text: str) -> Distance:
        """A band, or a number with any unit that can be turned into the book's. A fraction rounds up."""
        if band := self.bands.exact(text):
            return self._in_band(band)
        if measure := _MEASURE.fullmatch(_in_digits(text)):
            count = Fraction(measure[1].replace(",", "."))
            if distance := self._measured(count, measure[2].strip(" .")):
                return distance
        elif band := self.bands.get(text):
            return self._in_band(band)
        raise Refusal(f"{quote(text)} is not a range in this game. Give {self._ways()}.")

    def _in_band(self, band: Band) -> Distance:
        return Distance(band.length, self.units[0], band.name)

    def _measured(self, count: Fraction, word: str) -> Distance | None:
        for unit in self.units:
            if not word or unit.is_called(word):
                return Distance(ceil(ceil(count) * unit.size), unit)
        for unit in _EVERYDAY:
            if self.metres and unit.is_called(word):
                return self.of(ceil(count * unit.size / self.metres))
        return None

    def _ways(self) -> str:
        ways = [f"a number of {self.units[0].plural}"]
        if self.metres:
            ways.append("a length such as 12 m or 40 ft")
        if len(self.bands):
            ways.append(f"one of these: {', '.join(band.name for band in self.bands)}")
        return listing(ways, "or")


def _in_digits(text: str) -> str:
    """`Four squares` as `4 squares`, and `1,200 ft` as `1200 ft`."""
    first, _, rest = text.strip().lower().partition(" ")
    if fold(first) in _NUMBER_WORDS:
        first = str(_NUMBER_WORDS.index(fold(first)))
    return _THOUSANDS.sub("", f"{first} {rest}").strip()
