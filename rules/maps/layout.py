"""What is on a map, in the form in which it is stored."""

from collections.abc import Iterable
from string import ascii_uppercase
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

from rules.data import NamedRow
from rules.maps.cells import MAX_SIDE, Cell, Size, cell_named
from rules.maps.grids import GridName, Point

MAX_SEGMENTS = 20_000
MAX_DOORS = 500
MAX_LABELS = 200
MAX_LABEL = 24
FINE = 100
"""The points of a line are stored in whole hundredths of a cell."""

OPEN, WALL, DOOR, OPEN_DOOR, COVER = ".", "#", "+", "/", "="
TERRAIN_MARKS = ascii_uppercase

Coordinate = Annotated[int, Field(ge=-MAX_SIDE * FINE, le=2 * MAX_SIDE * FINE)]
Line = Annotated[list[Coordinate], Field(min_length=4)]
"""x, y, x, y…"""
Look = Literal["trees", "forest", "water", "marsh", "rubble", "sand", "building", "hazard"]


class Terrain(NamedRow):
    look: Look
    screens: bool = False
    """Whether it blocks a line of sight that passes through it. One can see into it, and out."""


class Door(BaseModel):
    """One that is a line between two points, as a file gives it."""

    model_config = ConfigDict(extra="forbid")
    ends: tuple[Coordinate, Coordinate, Coordinate, Coordinate]
    open: bool = False


class Layout(BaseModel):
    model_config = ConfigDict(extra="forbid")
    grid: GridName
    rows: list[Annotated[str, StringConstraints(pattern=r"^[.#+/=A-Z]+$", max_length=MAX_SIDE)]] = Field(
        min_length=1, max_length=MAX_SIDE
    )
    """A mark for each cell. `A` is the first of `terrains`."""
    terrains: list[Annotated[str, Field(max_length=64)]] = Field(default_factory=list, max_length=len(TERRAIN_MARKS))
    walls: list[Line] = Field(default_factory=list)
    doors: list[Door] = Field(default_factory=list, max_length=MAX_DOORS)
    labels: dict[str, Annotated[str, Field(max_length=MAX_LABEL)]] = Field(default_factory=dict, max_length=MAX_LABELS)
    """By the name of a cell."""
    start: str = Field(default="", max_length=5)
    """The cell at which the party is set down, if the plan marks one."""
    span: tuple[Coordinate, Coordinate] | None = None
    """The width and height that its picture covers, where that is not the whole grid."""

    @classmethod
    def blank(cls, grid: GridName, size: Size) -> Self:
        return cls(grid=grid, rows=[OPEN * size.columns] * size.rows)

    @property
    def size(self) -> Size:
        return Size(len(self.rows[0]), len(self.rows))

    def mark(self, cell: Cell) -> str:
        return self.rows[cell.row][cell.column]

    def paint(self, cells: Iterable[Cell], mark: str) -> None:
        rows = [list(row) for row in self.rows]
        for cell in cells:
            rows[cell.row][cell.column] = mark
        self.rows = ["".join(row) for row in rows]

    def terrain_mark(self, name: str) -> str:
        """The mark for a terrain, which is added if the map has none of it yet."""
        if name not in self.terrains:
            self.terrains.append(name)
        return TERRAIN_MARKS[self.terrains.index(name)]

    @model_validator(mode="after")
    def _whole(self) -> Self:
        if len({len(row) for row in self.rows}) > 1:
            raise ValueError("its rows differ in length")
        if set("".join(self.rows)) & set(TERRAIN_MARKS[len(self.terrains) :]):
            raise ValueError("it uses a terrain that it does not name")
        if any(len(line) % 2 for line in self.walls):
            raise ValueError("a wall has half a point")
        if sum(len(line) // 2 - 1 for line in self.walls) > MAX_SEGMENTS:
            raise ValueError(f"it has over {MAX_SEGMENTS:,} wall segments")
        if not all((cell := cell_named(name)) and self.size.holds(cell) for name in self.labels):
            raise ValueError("a label is off the map")
        if self.span and min(self.span) <= 0:
            raise ValueError("its picture covers nothing")
        return self


def points_of(line: Iterable[int]) -> list[Point]:
    """A stored line, in cells."""
    numbers = [number / FINE for number in line]
    return list(zip(numbers[::2], numbers[1::2], strict=True))
