"""Cover, lines of fire, shapes and cropping."""

import pytest

from rules.games.registry import GAMES
from rules.maps.cells import Cell, Size, cell_named
from rules.maps.files.reading import Wanted
from rules.maps.ground import Ground
from rules.maps.layout import DOOR, OPEN_DOOR, Layout
from rules.maps.muster import outwards
from rules.maps.shapes import blast, cone, scattered
from rules.maps.shipped import SHIPPED
from rules.maps.view import Window

A1, A2, B2, C1, C2, D2, E2 = map(cell_named, ("A1", "A2", "B2", "C1", "C2", "D2", "E2"))


def ground(*rows, grid="squares"):
    return Ground(Layout(grid=grid, rows=list(rows)))


def named(cells):
    return " ".join(sorted(map(str, cells)))


def test_cover_shields_only_the_cell_straight_behind_it():
    yard = ground(".....", "...=.", ".....")
    assert yard.is_covered(E2, A2)
    assert not yard.is_covered(A2, E2)
    assert not yard.is_covered(C2, A2)
    assert not yard.is_covered(cell_named("E1"), A1)


def test_a_line_along_a_border_takes_in_both_hexes():
    assert named(ground("...", "...", grid="hexes").between(A2, C2)) == "B1 B2"
    assert not ground(".#.", "...", grid="hexes").sees(A2, C2)
    assert named(ground("...", "...", "...").between(A1, cell_named("C3"))) == "B2"


def test_walls_stop_blasts_cones_and_scatter():
    hall = ground("..#..", "..#..", "..#..")
    assert named(blast(hall, B2, 2)) == "A1 A2 A3 B1 B2 B3"
    assert scattered(hall, A2, "e", 4) == B2
    assert named(cone(ground("....", "....", "...."), A2, D2, 3, 60)) == "B2 C1 C2 C3 D2"


def test_a_large_map_is_cropped_to_the_action():
    assert Window.around([A1], Size(14, 11)) == Window.whole(Size(14, 11))
    window = Window.around([Cell(50, 50), Cell(55, 48)], Size(100, 100))
    assert {48, 57} <= set(window.columns)
    assert (len(window.columns), len(window.rows)) == (16, 14)
    assert str(Window.around([Cell(99, 99)], Size(100, 100))) == "CG87 to CV100"


@pytest.mark.parametrize("game", GAMES)
def test_every_cell_of_a_shipped_map_can_be_walked_to(game):
    rules = GAMES[game].maps
    for shipped in SHIPPED:
        layout = shipped.layout(Wanted(rules.grid, rules.terrains))
        layout.rows = [row.replace(DOOR, OPEN_DOOR) for row in layout.rows]
        opened = Ground(layout)
        assert set(outwards(opened, [cell_named(layout.start)])) == set(opened.open_cells), shipped.name
