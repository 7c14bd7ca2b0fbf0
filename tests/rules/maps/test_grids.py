"""Cells as typed, and each grid's distances and arcs."""

from collections import Counter

import pytest

from rules.errors import Refusal
from rules.maps.cells import Cell, Size, cell_named, read_cell, read_cells, read_size
from rules.maps.grids import AREAS, HEXES, SQUARES

WIDE = Size(100, 100)


@pytest.mark.parametrize(("text", "cell"), [("A1", (0, 0)), ("c4", (2, 3)), ("Z9", (25, 8)), (" aa 10", (26, 9))])
def test_a_cell_is_a_column_letter_and_a_row_number(text, cell):
    assert read_cell(text, WIDE) == cell


def test_every_cell_reads_back_from_its_name():
    assert all(cell_named(str(cell)) == cell for cell in Size(100, 2).cells())


@pytest.mark.parametrize("text", ["C3:D4", "c3-d4", "D4 – C3", "C4:D3", "C3 to D4", "C3, D3, C4:D4", "C3 D3 C4 D4 C3"])
def test_blocks_and_lists(text):
    assert [str(cell) for cell in read_cells(text, WIDE)] == ["C3", "D3", "C4", "D4"]


@pytest.mark.parametrize(
    ("text", "cause"), [("3C", "not a cell"), ("", "not a cell"), ("A0", "A1 to E4"), ("F1", "off")]
)
def test_a_bad_cell_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_cells(text, Size(5, 4))


def test_sizes():
    assert {read_size(text) for text in ("20x14", "20 X 14", "20×14", "20 by 14")} == {(20, 14)}
    for text in ("101x5", "0x4", "big"):
        with pytest.raises(Refusal):
            read_size(text)


def test_a_diagonal_is_one_and_a_half_rounded_up():
    assert [SQUARES.distance(Cell(0, 0), cell_named(to)) for to in ("C4", "B2", "C3", "A5")] == [4, 2, 3, 4]


@pytest.mark.parametrize("grid", [HEXES, AREAS])
def test_even_lettered_columns_are_half_a_cell_lower(grid):
    assert [str(cell) for cell in grid.neighbours(cell_named("B2"))] == ["B1", "C2", "C3", "B3", "A3", "A2"]
    assert [str(cell) for cell in grid.neighbours(cell_named("C2"))] == ["C1", "D1", "D2", "C3", "B2", "B1"]


@pytest.mark.parametrize("facing", HEXES.facings)
def test_three_hexes_are_front_two_side_and_one_rear(facing):
    here = Cell(3, 3)
    assert Counter(HEXES.arc(here, facing, cell) for cell in HEXES.neighbours(here)) == {
        "front": 3,
        "side": 2,
        "rear": 1,
    }
    assert HEXES.facing_towards(here, HEXES.neighbour(here, facing)) == facing


def test_hexes_have_no_east():
    assert SQUARES.read_facing("East") == "e"
    assert HEXES.read_facing("north-east") == "ne"
    with pytest.raises(Refusal, match="n, ne, se, s, sw or nw"):
        HEXES.read_facing("e")
