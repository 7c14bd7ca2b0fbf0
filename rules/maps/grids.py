"""The three grids. Points are measured from the top left, in the distance from a cell to the one below it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from math import atan2, ceil, degrees, dist, sqrt
from typing import Literal

from rules.errors import Refusal
from rules.maps.cells import Cell, Size
from rules.names import fold
from rules.text import listing, quote

Point = tuple[float, float]
Facing = Literal["n", "ne", "e", "se", "s", "sw", "w", "nw"]
Arc = Literal["front", "side", "rear"]
GridName = Literal["squares", "hexes", "areas"]

COMPASS: Mapping[Facing, str] = {
    "n": "north",
    "ne": "north-east",
    "e": "east",
    "se": "south-east",
    "s": "south",
    "sw": "south-west",
    "w": "west",
    "nw": "north-west",
}
_SCREEN_WORDS: Mapping[str, Facing] = {"up": "n", "right": "e", "down": "s", "left": "w"}
_HEX_RADIUS = 1 / sqrt(3)
_HEX_PITCH = sqrt(3) / 2


class Grid(ABC):
    name: GridName
    noun: str
    """One of its cells."""
    facings: tuple[Facing, ...]
    """Clockwise from north, evenly spaced."""
    corners: tuple[Point, ...]
    """Of a cell, from its centre."""
    pitch: float = 1
    """From one column to the next."""
    stagger: float = 0
    """How much lower columns B, D, F… are."""
    arcs: tuple[float, float]
    """The degrees off a facing at which the front ends, and then the side."""

    @abstractmethod
    def neighbour(self, cell: Cell, facing: Facing) -> Cell:
        """It may be off the map."""

    @abstractmethod
    def distance(self, one: Cell, other: Cell) -> int:
        """In cells, whatever lies between."""

    def neighbours(self, cell: Cell) -> list[Cell]:
        return [self.neighbour(cell, facing) for facing in self.facings]

    def centre(self, cell: Cell) -> Point:
        return self.corners[0][0] + cell.column * self.pitch, cell.row + 0.5 + cell.column % 2 * self.stagger

    def outline(self, cell: Cell, scale: float = 1) -> list[Point]:
        x, y = self.centre(cell)
        return [(x + across * scale, y + down * scale) for across, down in self.corners]

    def extent(self, size: Size) -> Point:
        """The width and height of a map."""
        return 2 * self.corners[0][0] + (size.columns - 1) * self.pitch, size.rows + self.stagger

    def cell_at(self, point: Point) -> Cell:
        """The cell whose centre is nearest. It may be off the map."""
        guess = Cell(int(point[0] / self.pitch), int(point[1]))
        return min([guess, *self.neighbours(guess)], key=lambda cell: dist(self.centre(cell), point))

    def bearing(self, one: Cell, other: Cell) -> float:
        """Degrees clockwise from north. Staggered areas have the bearings of hexes."""
        across = (other.column - one.column) * (_HEX_PITCH if self.stagger else 1)
        down = self.centre(other)[1] - self.centre(one)[1]
        return degrees(atan2(across, -down)) % 360

    def angle(self, facing: Facing) -> float:
        return 360 * self.facings.index(facing) / len(self.facings)

    def off_facing(self, cell: Cell, facing: Facing, other: Cell) -> float:
        """How far `other` is from straight ahead, from 0 to 180 degrees. One's own cell is straight ahead."""
        return 0 if cell == other else degrees_apart(self.bearing(cell, other), self.angle(facing))

    def arc(self, cell: Cell, facing: Facing, other: Cell) -> Arc:
        """Where `other` lies for someone in `cell`. A cell on a boundary is in the more forward arc."""
        off = self.off_facing(cell, facing, other)
        front, side = self.arcs
        if off <= front:
            return "front"
        return "side" if off <= side else "rear"

    def facing_towards(self, cell: Cell, other: Cell) -> Facing:
        return min(self.facings, key=lambda facing: self.off_facing(cell, facing, other))

    def turns(self, one: Facing, other: Facing) -> int:
        """The fewest steps round from one facing to another: 60 degrees each on hexes, 45 on squares."""
        apart = abs(self.facings.index(one) - self.facings.index(other))
        return min(apart, len(self.facings) - apart)

    def read_facing(self, text: str) -> Facing:
        word = fold(text).replace(" ", "")
        for facing in self.facings:
            if word in (facing, COMPASS[facing].replace("-", "")) or _SCREEN_WORDS.get(word) == facing:
                return facing
        raise Refusal(f"{quote(text)} is not a facing on {self.name}. Choose {listing(self.facings, 'or')}.")


class Squares(Grid):
    name = "squares"
    noun = "square"
    facings = ("n", "ne", "e", "se", "s", "sw", "w", "nw")
    corners = ((0.5, -0.5), (0.5, 0.5), (-0.5, 0.5), (-0.5, -0.5))
    arcs = (67.5, 112.5)

    def neighbour(self, cell: Cell, facing: Facing) -> Cell:
        return Cell(cell.column + ("e" in facing) - ("w" in facing), cell.row + ("s" in facing) - ("n" in facing))

    def distance(self, one: Cell, other: Cell) -> int:
        """A diagonal counts one and a half, and the total is rounded up."""
        diagonal, longer = sorted((abs(one.column - other.column), abs(one.row - other.row)))
        return longer + ceil(diagonal / 2)


class Hexes(Grid):
    name: GridName = "hexes"
    noun = "hex"
    facings = ("n", "ne", "se", "s", "sw", "nw")
    corners: tuple[Point, ...] = (
        (_HEX_RADIUS, 0),
        (_HEX_RADIUS / 2, 0.5),
        (-_HEX_RADIUS / 2, 0.5),
        (-_HEX_RADIUS, 0),
        (-_HEX_RADIUS / 2, -0.5),
        (_HEX_RADIUS / 2, -0.5),
    )
    pitch = _HEX_PITCH
    stagger = 0.5
    arcs = (90, 150)

    def neighbour(self, cell: Cell, facing: Facing) -> Cell:
        if facing in ("n", "s"):
            return Cell(cell.column, cell.row + (1 if facing == "s" else -1))
        return Cell(cell.column + (1 if "e" in facing else -1), cell.row + cell.column % 2 - ("n" in facing))

    def distance(self, one: Cell, other: Cell) -> int:
        across = other.column - one.column
        down = (other.row - other.column // 2) - (one.row - one.column // 2)
        return max(abs(across), abs(down), abs(across + down))


class Areas(Hexes):
    """Staggered squares, which have the neighbours of hexes."""

    name = "areas"
    noun = "area"
    corners = Squares.corners
    pitch = 1


SQUARES = Squares()
HEXES = Hexes()
AREAS = Areas()
GRIDS: Mapping[GridName, Grid] = {grid.name: grid for grid in (SQUARES, HEXES, AREAS)}


def degrees_apart(one: float, other: float) -> float:
    """Rounded, so that a bearing on a boundary compares as equal to it."""
    return round(abs((one - other + 180) % 360 - 180), 6)
