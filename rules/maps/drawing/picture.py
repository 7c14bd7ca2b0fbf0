"""A view as a file: the background, then reach and fog, then the tokens."""

import io
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from itertools import compress
from math import ceil, sqrt
from threading import BoundedSemaphore

import numpy
from PIL import Image, ImageDraw

from rules.maps.cells import Cell
from rules.maps.drawing import style
from rules.maps.drawing.background import KEPT, background, cell_numbers
from rules.maps.drawing.features import draw_line_door
from rules.maps.drawing.frame import Frame
from rules.maps.drawing.tokens import sprite
from rules.maps.view import Token, View

MAX_BYTES = 400_000
_REACH, _DIM = 80, 120
"""How strongly each is laid on, out of 255."""

_easels = BoundedSemaphore(2)
"""Taking turns keeps a rush of pictures from filling the memory."""


def paint(view: View) -> bytes:
    with _easels:
        ground = view.ground
        frame = _frame(Frame(ground.grid, view.window))
        labelled = ground.labelled if view.known is None else ground.labelled & view.known
        image = background(ground, frame, view.ajar, labelled, view.picture).copy()
        if view.reach:
            _wash(image, frame, style.REACH, lambda cell: _REACH * (cell in view.reach))
        if view.lit is not None:
            _wash(image, frame, style.UNKNOWN, lambda cell: _darkness(view, cell))
        if view.known is not None:
            _doors(image, frame, view, view.known)
        _tokens(image, frame, view)
        return _jpeg(image) if view.picture else _png(image)


@lru_cache(KEPT)
def _frame(frame: Frame) -> Frame:
    """An equal frame that has already worked out its cells."""
    return frame


def _darkness(view: View, cell: Cell) -> int:
    if view.known is not None and cell not in view.known:
        return 255
    return 0 if view.lit is None or cell in view.lit else _DIM


def _wash(image: Image.Image, frame: Frame, colour: str, strength: Callable[[Cell], int]) -> None:
    """Only the box round the cells that take any colour is touched."""
    strengths = [strength(cell) for cell in frame.cells]
    washed = list(compress(frame.cells, strengths))
    if not washed:
        return
    columns, rows = zip(*washed, strict=True)
    left, top = (max(int(edge), 0) for edge in frame.around(Cell(min(columns), min(rows)), -1, -1.5))
    right, bottom = map(int, frame.around(Cell(max(columns), max(rows)), 1, 1.5))
    mask = numpy.array([0, *strengths], numpy.uint8).take(cell_numbers(frame)[top:bottom, left:right])
    image.paste(colour, (left, top), Image.fromarray(mask))


def _doors(image: Image.Image, frame: Frame, view: View, known: frozenset[Cell]) -> None:
    """A file's door lies on the edge of what is known, where fog would cover half of it."""
    pen = ImageDraw.Draw(image)
    for index, sides in enumerate(view.ground.door_sides):
        if any(cell in known and cell.column in view.window.columns and cell.row in view.window.rows for cell in sides):
            draw_line_door(pen, frame, view.ground.layout.doors[index], ajar=index in view.ajar)


def _tokens(image: Image.Image, frame: Frame, view: View) -> None:
    """Those who share a cell stand in rows within it. Whoever is up is drawn last."""
    crowds: dict[Cell, list[Token]] = defaultdict(list)
    for cell, token in view.tokens:
        if cell.column in view.window.columns and cell.row in view.window.rows:
            crowds[cell].append(token)
    placed = []
    for cell, crowd in crowds.items():
        across = ceil(sqrt(len(crowd)))
        down = ceil(len(crowd) / across)
        width = max(round(min(frame.cell * 0.96 / across, 72)), 10)
        for index, token in enumerate(crowd):
            row, column = divmod(index, across)
            x, y = frame.around(cell, (column - (across - 1) / 2) / across, (row - (down - 1) / 2) / across)
            placed.append((token.up, x, y, sprite(token, frame.grid, width)))
    for _, x, y, drawn in sorted(placed, key=lambda each: each[0]):
        image.paste(drawn, (round(x - drawn.width / 2), round(y - drawn.height / 2)), drawn)


def _png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.quantize(method=Image.Quantize.FASTOCTREE).save(file, "PNG", compress_level=1)
    return file.getvalue()


def _jpeg(image: Image.Image) -> bytes:
    for quality in (82, 60, 40, 20):
        file = io.BytesIO()
        image.save(file, "JPEG", quality=quality)
        if file.tell() < MAX_BYTES:
            break
    return file.getvalue()
