"""Cells, as people type them: `C3`, the block `C3:F5`, or several with commas."""

import re
import unicodedata
from functools import lru_cache
from string import ascii_uppercase
from typing import NamedTuple

from rules.errors import Refusal
from rules.text import quote

MAX_SIDE = 100
"""The most columns, and the most rows, that a map has."""

_CELL = re.compile(r"([A-Z]{1,2}) ?([0-9]{1,3})")
_BLOCK_SIGN = re.compile(r"\s*(?:[:\-–—]|\.\.|\bTO\b)\s*")
_LIST_SIGN = re.compile(r"[,;]|\bAND\b|(?<=[0-9])\s+(?=[A-Z])")
_SIZE = re.compile(r"([0-9]{1,6})\s*(?:[x×*, ]|by)\s*([0-9]{1,6})")


class Cell(NamedTuple):
    """Counted from 0: `Cell(0, 0)` is A1, at the top left."""

    column: int
    row: int

    def __str__(self) -> str:
        return f"{column_name(self.column)}{self.row + 1}"


class Size(NamedTuple):
    columns: int
    rows: int

    def __str__(self) -> str:
        return f"{self.columns} × {self.rows}"

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell.column < self.columns and 0 <= cell.row < self.rows

    def cells(self) -> list[Cell]:
        """Row by row."""
        return [Cell(column, row) for row in range(self.rows) for column in range(self.columns)]


def column_name(column: int) -> str:
    first, last = divmod(column, 26)
    return (ascii_uppercase[first - 1] if first else "") + ascii_uppercase[last]


@lru_cache(maxsize=4096)
def cell_named(text: str) -> Cell | None:
    """The cell that the text names, on a map of any size."""
    found = _CELL.fullmatch(_tidied(text))
    if found is None:
        return None
    column = 0
    for letter in found[1]:
        column = column * 26 + ascii_uppercase.index(letter) + 1
    return Cell(column - 1, int(found[2]) - 1)


def read_cell(text: str, size: Size) -> Cell:
    cell = cell_named(text)
    if cell is None:
        raise Refusal(f"{quote(text)} is not a cell. Give a column letter and a row number, such as C3.")
    if not size.holds(cell):
        raise Refusal(f"{cell} is off the map, which runs from A1 to {Cell(size.columns - 1, size.rows - 1)}.")
    return cell


def read_blocks(text: str, size: Size) -> list[list[Cell]]:
    """Each cell or block of a list, row by row."""
    parts = [part for part in _LIST_SIGN.split(_BLOCK_SIGN.sub(":", _tidied(text))) if part.strip()]
    return [_block(part, size) for part in dict.fromkeys(parts or [text])]


def read_cells(text: str, size: Size) -> list[Cell]:
    """Every cell of a list, once each, in the order given."""
    return list(dict.fromkeys(cell for block in read_blocks(text, size) for cell in block))


def read_size(text: str) -> Size:
    found = _SIZE.fullmatch(_tidied(text).lower())
    if found is None:
        raise Refusal(f"{quote(text)} is not a size. Give columns and rows, such as 20x14.")
    return checked_size(int(found[1]), int(found[2]))


def checked_size(columns: int, rows: int) -> Size:
    size = Size(columns, rows)
    if min(size) < 1 or max(size) > MAX_SIDE:
        raise Refusal(f"That map would be {size} cells. A map has from 1 to {MAX_SIDE} columns, and as many rows.")
    return size


def _block(text: str, size: Size) -> list[Cell]:
    first, _, last = text.partition(":")
    one = read_cell(first, size)
    other = read_cell(last, size) if last else one
    left, right = sorted((one.column, other.column))
    top, bottom = sorted((one.row, other.row))
    return [Cell(column, row) for row in range(top, bottom + 1) for column in range(left, right + 1)]


def _tidied(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().upper()
