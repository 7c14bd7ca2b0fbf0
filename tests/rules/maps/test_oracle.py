"""Distances, sight and paths on seeded maps, against brute force in whole numbers."""

from fractions import Fraction
from itertools import pairwise, product
from math import ceil, inf
from random import Random

import pytest

from rules.maps.cells import Cell, Size
from rules.maps.grids import GRIDS
from rules.maps.ground import Ground
from rules.maps.layout import Layout, Terrain
from rules.maps.paths import spread

SIZE = Size(7, 6)
WOODS = Terrain(name="woods", look="trees", screens=True)
SQUARE = [(1, 1), (-1, 1), (-1, -1), (1, -1)]
HEX = [(2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1)]
maps = pytest.mark.parametrize(("grid", "seed"), list(product(GRIDS, range(3))))


def random_ground(grid, seed):
    """On squares and areas, it also has walls from corner to corner."""
    random = Random(seed)
    rows = ["".join(random.choices(".#+/A", [20, 3, 1, 1, 2], k=SIZE.columns)) for _ in range(SIZE.rows)]
    walls = [[100 * random.randrange(7) for _ in range(4)] for _ in range(0 if grid == "hexes" else 2)]
    walls = [wall for wall in walls if wall[:2] != wall[2:]]
    return Ground(Layout(grid=grid, rows=rows, terrains=["woods"], walls=walls), [WOODS])


def centre(grid, cell):
    """Stretched so that every centre and corner is a pair of whole numbers."""
    lower = cell.column % 2 if grid != "squares" else 0
    return (3 if grid == "hexes" else 2) * cell.column + 1, 2 * cell.row + 1 + lower


def sides(grid, cell):
    x, y = centre(grid, cell)
    corners = [(x + across, y + down) for across, down in (HEX if grid == "hexes" else SQUARE)]
    return list(pairwise([*corners, corners[0]]))


def meet(a, b, c, d):
    def turn(p, q, r):
        return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])

    boxes = all(max(a[n], b[n]) >= min(c[n], d[n]) and max(c[n], d[n]) >= min(a[n], b[n]) for n in (0, 1))
    return boxes and turn(a, b, c) * turn(a, b, d) <= 0 and turn(c, d, a) * turn(c, d, b) <= 0


def blocked(layout, one, other, marks):
    cells = [cell for cell in SIZE.cells() if layout.mark(cell) in marks and cell not in (one, other)]
    lines = [side for cell in cells for side in sides(layout.grid, cell)]
    lines += [((a // 50, b // 50), (c // 50, d // 50)) for a, b, c, d in layout.walls]
    return any(meet(centre(layout.grid, one), centre(layout.grid, other), *line) for line in lines)


def adjacent(grid, one, other):
    (x, y), (far_x, far_y) = centre(grid, one), centre(grid, other)
    return one != other and abs(x - far_x) <= 3 and abs(y - far_y) <= 2


def relaxed(start, edges):
    """Bellman and Ford."""
    best = {start: 0}
    while better := {b: best[a] + cost for a, b, cost in edges if a in best and best[a] + cost < best.get(b, inf)}:
        best |= better
    return best


@pytest.mark.parametrize("grid", GRIDS)
def test_distance_is_the_shortest_walk(grid):
    pairs = [pair for pair in product(SIZE.cells(), repeat=2) if adjacent(grid, *pair)]
    edges = [(a, b, 1.5 if grid == "squares" and a.row != b.row and a.column != b.column else 1) for a, b in pairs]
    for start in SIZE.cells()[::5]:
        walked = {cell: ceil(length) for cell, length in relaxed(start, edges).items()}
        assert walked == {cell: GRIDS[grid].distance(start, cell) for cell in SIZE.cells()}


@pytest.mark.parametrize(("grid", "seed"), list(product(GRIDS, range(12))))
def test_sight(grid, seed):
    ground = random_ground(grid, seed)
    for eye in ground.open_cells[::4]:
        marks = {cell: "#+" if adjacent(grid, eye, cell) else "#+A" for cell in ground.open_cells}
        expected = {cell for cell in marks if cell == eye or not blocked(ground.layout, eye, cell, marks[cell])}
        assert set(ground.seen_from(eye)) == expected
        assert {cell for cell in SIZE.cells() if ground.sees(cell, eye)} == expected


@maps
def test_paths_whose_cost_depends_on_facing(grid, seed):
    ground = random_ground(grid, seed)
    shape, cells = ground.grid, ground.open_cells

    def price(end, facing, heading):
        return (3 if ground.terrain(end) else 1) + Fraction(shape.turns(facing, heading), 2)

    steps = [(a, b) for a, b in product(cells, repeat=2) if adjacent(grid, a, b)]
    steps = [(a, b, shape.facing_towards(a, b)) for a, b in steps if not blocked(ground.layout, a, b, "#+")]
    edges = [((a, was), (b, way), float(price(b, was, way))) for a, b, way in steps for was in shape.facings]
    start = cells[len(cells) // 2]
    expected: dict[Cell, float] = {}
    for (cell, _), cost in relaxed((start, "n"), edges).items():
        expected[cell] = min(cost, expected.get(cell, inf))

    def cost(step):
        return price(step.end, step.facing, step.heading)

    def cheapest(budget):
        paths = list(spread(ground, start, cost, facing="n", budget=budget))
        return {path.end: path for path in reversed(paths)}

    near, anywhere = cheapest(5), cheapest(None)
    assert {cell: path.cost for cell, path in near.items()} == {cell: n for cell, n in expected.items() if n <= 5}
    for goal in cells[::3]:
        path = anywhere.get(goal)
        assert (path and path.cost) == expected.get(goal)
        assert path is None or sum(map(cost, path.steps)) == path.cost
