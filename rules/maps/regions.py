"""A set of cells in a bit for each, so that many can be kept and joined cheaply."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from rules.maps.cells import MAX_SIDE, Cell

_ROW = 2**MAX_SIDE - 1


@dataclass(frozen=True)
class Region:
    bits: int = 0

    @classmethod
    def of(cls, cells: Iterable[Cell]) -> "Region":
        rows: dict[int, int] = {}
        for column, row in cells:
            rows[row] = rows.get(row, 0) | 1 << column
        return cls.of_rows(rows.items())

    @classmethod
    def of_rows(cls, rows: Iterable[tuple[int, int]]) -> "Region":
        return cls(sum(columns << row * MAX_SIDE for row, columns in rows))

    def rows(self) -> Iterator[tuple[int, int]]:
        """Each row that has any cells, with a bit for each of its columns."""
        for row in range(self.bits.bit_length() // MAX_SIDE + 1):
            if columns := self.bits >> row * MAX_SIDE & _ROW:
                yield row, columns

    def __or__(self, other: "Region") -> "Region":
        return Region(self.bits | other.bits)

    def __contains__(self, cell: Cell | None) -> bool:
        if cell is None:
            return False
        return (
            0 <= cell.column < MAX_SIDE and cell.row >= 0 and bool(self.bits >> cell.row * MAX_SIDE + cell.column & 1)
        )

    def __iter__(self) -> Iterator[Cell]:
        return iter(self.cells)

    @property
    def cells(self) -> frozenset[Cell]:
        return _spelt_out(self)


@lru_cache(maxsize=8)
def _spelt_out(region: Region) -> frozenset[Cell]:
    """A command asks for the same few regions many times."""
    rows = region.rows()
    return frozenset(
        Cell(column, row) for row, bits in rows for column in range(bits.bit_length()) if bits >> column & 1
    )
