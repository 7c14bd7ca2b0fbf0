"""How much one file may hold."""

from rules.errors import Refusal

MAX_BYTES = 2**20
MAX_UNPACKED = 20 * 2**20
MAX_ROWS = 10_000
MAX_CELLS = 500_000
SPARE_ROWS = 20
"""Room for titles and headings above the rows."""


def check_size(size: int, limit: int = MAX_BYTES) -> None:
    if size > limit:
        raise Refusal(f"That file is larger than {limit // 2**20} MB. Remove what is not needed, or split it.")


def check_rows(count: int, spare: int = 0) -> None:
    if count > MAX_ROWS + spare:
        raise Refusal(f"That has more than {MAX_ROWS:,} rows. Remove some, or split it.")


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise Refusal(f"That has more than {MAX_CELLS:,} cells. Delete the rows and columns that are not needed.")
