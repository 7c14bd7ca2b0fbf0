"""The Interaction Matrix, which gives every target in the game: our reconstruction, or a gamemaster's printed one."""

import re
from collections import Counter
from typing import Annotated, ClassVar

from pydantic import Field, field_validator

from rules.arithmetic import clamp
from rules.errors import Refusal
from rules.games.fasa.checks.levels import AVERAGE
from rules.plugin.contract.procedures import Grid, Option, procedure
from rules.plugin.model.parts import Part
from rules.plugin.model.scene import Scene
from rules.plugin.parsing.pairs import read_value
from rules.report import Report
from rules.text import quote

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


SIZE = len(LINES)
LOW_LABELS = 4
"""A row with this many numbers too low to be targets is a heading."""
SHAPE = f"The matrix is {SIZE} rows of {SIZE} targets, from -12 at the top left to +12 at the bottom right."

_ACCOUNTING = re.compile(r"\([0-9]+\)|[0-9]+-")


def _number(cell: str) -> int | None:
    try:
        value = read_value(cell)
    except Refusal:
        return None
    return value if isinstance(value, int) else None


def read_matrix(grid: Grid) -> list[list[int]]:
    """Titles, a heading row, and labels to the left of the targets are all passed over."""
    lines = []
    for at, cells in enumerate(grid, 1):
        if odd := next(filter(_ACCOUNTING.fullmatch, cells), None):
            raise Refusal(f"Row {at} has {quote(odd)}. Write a negative number with a minus sign in front.")
        numbers = [_number(cell) for cell in cells]
        found = [number for number in numbers if number is not None]
        heading = sum(number < LOWEST for number in found) >= LOW_LABELS
        if len(found) > SIZE // 2 and not heading:
            lines.append((at, cells, numbers))
    if len(lines) != SIZE:
        where = f", from row {lines[0][0]} to row {lines[-1][0]}" if lines else ""
        raise Refusal(f"That file has {len(lines)} rows of numbers{where}. {SHAPE}")
    ends = Counter(max(at for at, number in enumerate(numbers) if number is not None) + 1 for _, _, numbers in lines)
    end = ends.most_common(1)[0][0]
    if end < SIZE:
        raise Refusal(f"That file has {end} columns. {SHAPE}")
    rows = [_targets(at, cells, numbers, end) for at, cells, numbers in lines]
    if not (rows[0][0] < rows[-1][0] and rows[0][0] < rows[0][-1]):
        raise Refusal(f"Those targets do not rise downwards and to the right. {SHAPE}")
    return rows


def _targets(at: int, cells: list[str], numbers: list[int | None], end: int) -> list[int]:
    if any(number is not None for number in numbers[end:]):
        raise Refusal(f"Row {at} has more numbers than the others. {SHAPE}")
    targets = []
    for column, cell, number in zip(LINES, cells[end - SIZE : end], numbers[end - SIZE : end], strict=True):
        if number is None or not LOWEST <= number <= HIGHEST:
            fault = quote(cell) if cell else "nothing"
            raise Refusal(f"Row {at} has {fault} in column {column:+d}. Give a target from {LOWEST} to {HIGHEST}.")
        targets.append(number)
    return targets


@procedure("matrix load", "Use the printed Interaction Matrix", gm=True, dice=False)
def load(scene: Scene, file: Annotated[Grid, Option("CSV or .xlsx: 25 rows of 25 targets")]) -> Report:
    rows = scene.need_world().part(PrintedMatrix).rows = read_matrix(file)
    report = Report("Interaction Matrix").say("This campaign now uses your matrix. Check it against the book:")
    samples = ((-EDGE, -EDGE), (0, 0), (3, 0), (EDGE, EDGE))
    return report.say(*(f"Row {row:+d}, column {at:+d}: {rows[row + EDGE][at + EDGE]}" for row, at in samples))


@procedure("matrix reset", "Go back to the reconstructed Interaction Matrix", gm=True, dice=False)
def reset(scene: Scene) -> Report:
    scene.need_world().part(PrintedMatrix).rows = []
    return Report("Interaction Matrix").say("This campaign now uses the reconstruction.")
