"""What stands in a cell, or runs between cells: terrain, cover, walls and doors."""

from collections.abc import Collection

from PIL.ImageDraw import ImageDraw

from rules.maps.cells import Cell
from rules.maps.doors import DoorId
from rules.maps.drawing import style
from rules.maps.drawing.frame import Frame
from rules.maps.ground import Ground
from rules.maps.layout import COVER, DOOR, OPEN_DOOR, WALL, Door, Look, points_of
from rules.pacing import paced

_SPOTS = ((-0.2, -0.16), (0.2, -0.06), (-0.04, 0.22))


def draw_cell(pen: ImageDraw, frame: Frame, ground: Ground, cell: Cell, ajar: Collection[DoorId]) -> None:
    mark = ground.layout.mark(cell)
    if mark == WALL:
        pen.polygon(frame.outline(cell), style.WALL)
    elif mark == COVER:
        _crate(pen, frame, cell)
    elif mark in (DOOR, OPEN_DOOR):
        _door(pen, frame, ground, cell, ajar=cell in ajar)
    elif terrain := ground.terrain(cell):
        tint, ink = style.TERRAIN[terrain.look]
        pen.polygon(frame.outline(cell), tint + ("99" if ground.picture else "ff"))
        _pattern(pen, frame, cell, terrain.look, ink)


def draw_lines(pen: ImageDraw, frame: Frame, ground: Ground, ajar: Collection[DoorId]) -> None:
    """The walls and doors that a file gave."""
    walls = [[frame.at(point) for point in points_of(wall)] for wall in paced(ground.layout.walls)]
    for wall in paced(walls) if ground.picture else ():
        pen.line(wall, style.HALO, frame.stroke(0.2))
    for wall in paced(walls):
        pen.line(wall, style.WALL_EDGE, frame.stroke(0.1 if ground.picture else 0.18), "curve")
    for index, door in enumerate(ground.layout.doors):
        draw_line_door(pen, frame, door, ajar=index in ajar)


def draw_line_door(pen: ImageDraw, frame: Frame, door: Door, *, ajar: bool) -> None:
    (x, y), (far_x, far_y) = (frame.at(point) for point in points_of(door.ends))
    for start, stop in ((0, 0.18), (0.82, 1)) if ajar else ((0, 1),):
        leaf = [(x + (far_x - x) * part, y + (far_y - y) * part) for part in (start, stop)]
        pen.line(leaf, style.DOOR_EDGE, frame.stroke(0.28))
        pen.line(leaf, style.DOOR, frame.stroke(0.18))


def _crate(pen: ImageDraw, frame: Frame, cell: Cell) -> None:
    width = frame.stroke(0.04)
    pen.rectangle(frame.around(cell, -0.3, -0.3, 0.3, 0.3), style.COVER, style.COVER_EDGE, width)
    pen.line(frame.around(cell, -0.28, -0.28, 0.28, 0.28), style.COVER_EDGE, width)
    pen.line(frame.around(cell, -0.28, 0.28, 0.28, -0.28), style.COVER_EDGE, width)


def _door(pen: ImageDraw, frame: Frame, ground: Ground, cell: Cell, *, ajar: bool) -> None:
    """It lies along its wall. An open one leaves two stubs."""
    above_and_below = (ground.grid.neighbour(cell, "n"), ground.grid.neighbour(cell, "s"))
    upright = any(ground.size.holds(each) and ground.layout.mark(each) == WALL for each in above_and_below)
    for start, stop in ((-0.5, -0.3), (0.3, 0.5)) if ajar else ((-0.5, 0.5),):
        box = (-0.18, start, 0.18, stop) if upright else (start, -0.18, stop, 0.18)
        pen.rectangle(frame.around(cell, *box), style.DOOR, style.DOOR_EDGE, frame.stroke(0.04))


def _pattern(pen: ImageDraw, frame: Frame, cell: Cell, look: Look, ink: str) -> None:
    """Each look has a shape as well as a colour."""
    width = frame.stroke(0.04)
    for x, y in _SPOTS:
        if look in ("trees", "forest"):
            pen.ellipse(frame.around(cell, x - 0.16, y - 0.16, x + 0.16, y + 0.16), ink)
        elif look in ("water", "marsh"):
            pen.line(frame.around(cell, x - 0.14, y, x - 0.05, y - 0.05, x + 0.05, y, x + 0.14, y - 0.05), ink, width)
        elif look in ("rubble", "hazard"):
            pen.polygon(frame.around(cell, x - 0.1, y + 0.06, x - 0.02, y - 0.08, x + 0.1, y + 0.06), ink)
        elif look == "sand":
            pen.ellipse(frame.around(cell, x - 0.04, y - 0.04, x + 0.04, y + 0.04), ink)
        else:
            pen.line(frame.around(cell, -0.3, y, 0.3, y), ink, width)
