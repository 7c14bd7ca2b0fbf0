"""The Interaction Matrix, which gives every target in the game."""

from typing import Annotated, ClassVar

from pydantic import Field, field_validator

from rules.arithmetic import clamp
from rules.games.fasa.checks.levels import AVERAGE
from rules.plugin.model.parts import Part
from rules.plugin.model.scene import Scene

EDGE = 12
STEP = 3
"""Lines from one level to the next."""
LINES = range(-EDGE, EDGE + 1)
LOWEST, HIGHEST = -5, 18


class PrintedMatrix(Part):
    """The book's own matrix, where a gamemaster has loaded it: rows -12 to +12, each of columns -12 to +12."""

    key: ClassVar[str] = "fasa.matrix"
    rows: list[list[Annotated[int, Field(ge=LOWEST, le=HIGHEST)]]] = Field(default_factory=list)

    @field_validator("rows")
    @classmethod
    def _square(cls, rows: list[list[int]]) -> list[list[int]]:
        if rows and {len(rows), *map(len, rows)} != {len(LINES)}:
            raise ValueError(f"the matrix needs {len(LINES)} rows of {len(LINES)} targets")
        return rows


def row_of(level: int, shift: int) -> int:
    """The Ability Entry Line."""
    return clamp(STEP * (level - AVERAGE) + shift, -EDGE, EDGE)


def column_of(difficulty: int, shift: int) -> int:
    """The Task Entry Line."""
    return clamp(STEP * (AVERAGE - difficulty) + shift, -EDGE, EDGE)


def target_at(scene: Scene, row: int, column: int) -> int:
    if scene.world is not None and (printed := scene.world.part(PrintedMatrix).rows):
        return printed[row + EDGE][column + EDGE]
    # A reconstruction: our copy of the matrix is unreadable, and this fits the book's examples.
    return min(HIGHEST, 7 + (row + column) // 2)
