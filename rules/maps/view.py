"""All that one picture of a map shows. What is not in a view cannot reach its picture."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from math import ceil
from statistics import fmean
from typing import Literal, NamedTuple

from rules.maps.cells import Cell, Size
from rules.maps.doors import DoorId
from rules.maps.grids import Facing
from rules.maps.ground import Ground

Condition = Literal["well", "hurt", "out", "dead"]

LEGIBLE = Size(16, 14)
"""The most that reads at a glance on a phone. A larger map is cropped."""
_MARGIN, _STRIDE = 2, 4


class Token(NamedTuple):
    tag: str
    """Up to three letters or digits."""
    friendly: bool
    facing: Facing | None = None
    condition: Condition = "well"
    up: bool = False
    secret: bool = False
    """Whether it is marked as one that the players cannot see."""


class Window(NamedTuple):
    """The columns and rows that a picture shows."""

    columns: range
    rows: range

    def __str__(self) -> str:
        return f"{Cell(self.columns[0], self.rows[0])} to {Cell(self.columns[-1], self.rows[-1])}"

    @classmethod
    def whole(cls, size: Size) -> "Window":
        return cls(range(size.columns), range(size.rows))

    @classmethod
    def around(cls, cells: Collection[Cell], size: Size, leaning: Collection[Cell] | None = None) -> "Window":
        """Any room to spare goes towards `leaning`. It moves in strides, so most moves keep the background."""
        if not cells:
            return cls.whole(size)
        columns, rows = zip(*cells, strict=True)
        across, down = map(fmean, zip(*(leaning or cells), strict=True))
        return cls(
            _stretch(columns, across, LEGIBLE.columns, size.columns), _stretch(rows, down, LEGIBLE.rows, size.rows)
        )


@dataclass(frozen=True, repr=False)
class View:
    ground: Ground
    window: Window
    tokens: tuple[tuple[Cell, Token], ...] = ()
    reach: frozenset[Cell] = frozenset()
    ajar: frozenset[DoorId] = frozenset()
    """The doors that are drawn open."""
    lit: frozenset[Cell] | None = None
    """Under fog, the cells in sight. The rest are dimmed."""
    known: frozenset[Cell] | None = None
    """Under fog, the cells that are drawn at all."""
    picture: bytes | None = None

    def __repr__(self) -> str:
        """The same for two views that give the same picture."""
        shown = (self.ground.fingerprint, self.window, self.tokens, self.reach, self.ajar, self.lit, self.known)
        return f"View({hash(shown)})"

    @property
    def file_name(self) -> str:
        return "map.jpg" if self.picture else "map.png"

    def paint(self) -> bytes:
        """It takes time, so call it off the event loop."""
        from rules.maps.drawing.picture import paint  # pillow loads with the first picture

        return paint(self)


def _stretch(places: Sequence[int], middle: float, least: int, most: int) -> range:
    """At least `least` long, with a margin round every place, and as near to centred on `middle` as that allows."""
    start = max((min(places) - _MARGIN) // _STRIDE * _STRIDE, 0)
    stop = min(ceil((max(places) + 1 + _MARGIN) / _STRIDE) * _STRIDE, most)
    length = min(max(stop - start, least), most)
    centred = round((middle - length / 2) / _STRIDE) * _STRIDE
    first = min(max(centred, stop - length, 0), start, most - length)
    return range(first, first + length)
