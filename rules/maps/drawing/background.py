"""The part of a picture that a move leaves alone. It is painted once, and kept."""

import io
import textwrap
from functools import lru_cache
from math import ceil

import numpy
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from rules.maps import lettering
from rules.maps.cells import Cell, column_name
from rules.maps.doors import DoorId
from rules.maps.drawing import style
from rules.maps.drawing.features import draw_cell, draw_lines
from rules.maps.drawing.frame import Frame
from rules.maps.ground import Ground
from rules.maps.layout import OPEN, points_of

KEPT = 8
NAMED_FROM = 48
"""The pixels that a cell needs to have its name written in it."""


@lru_cache(KEPT)
def background(
    ground: Ground, frame: Frame, ajar: frozenset[DoorId], labelled: frozenset[Cell], picture: bytes | None
) -> Image.Image:
    """Pictures share it, so paint on a copy."""
    fine = Frame(frame.grid, frame.window, 2)
    floor = _floor(ground, fine, picture)
    pen = ImageDraw.Draw(floor, "RGBA")
    for cell in fine.cells:
        draw_cell(pen, fine, ground, cell, ajar)
    for cell in fine.cells:
        outline = fine.outline(cell)
        if picture:
            pen.line([*outline, outline[0]], style.GRID_HALO, 4)
        pen.line([*outline, outline[0]], style.GRID_LINE, 2)
    draw_lines(pen, fine, ground, ajar)
    image = Image.new("RGB", frame.size, style.FRAME)
    image.paste(floor.reduce(2), mask=Image.fromarray(cell_numbers(frame) > 0))
    pen = ImageDraw.Draw(image, "RGBA")
    if frame.cell >= NAMED_FROM and picture is None:
        _name_cells(pen, frame, ground)
    for cell in sorted(labelled.intersection(frame.cells)):
        _label(pen, frame, cell, ground.label(cell))
    _rulers(pen, frame)
    return image


@lru_cache(KEPT)
def cell_numbers(frame: Frame) -> NDArray[numpy.uint16]:
    """Each pixel holds its cell's place in `frame.cells`, counted from 1, or 0 where there is no cell."""
    image = Image.new("I", frame.size)
    pen = ImageDraw.Draw(image)
    for number, cell in enumerate(frame.cells, 1):
        pen.polygon(frame.outline(cell), number)
    return numpy.asarray(image).astype(numpy.uint16)


def _floor(ground: Ground, frame: Frame, picture: bytes | None) -> Image.Image:
    if picture is None:
        return Image.new("RGB", frame.size, style.FLOOR)
    span = points_of(ground.layout.span)[0] if ground.layout.span else ground.grid.extent(ground.size)
    (left, top), (right, bottom) = frame.at((0, 0)), frame.at(span)
    with Image.open(io.BytesIO(picture)) as painted:
        across, down = painted.width / (right - left), painted.height / (bottom - top)
        box = (-left * across, -top * down, (frame.size[0] - left) * across, (frame.size[1] - top) * down)
        return painted.convert("RGB").transform(
            frame.size, Image.Transform.EXTENT, box, Image.Resampling.BILINEAR, fillcolor=style.FRAME
        )


def _name_cells(pen: ImageDraw.ImageDraw, frame: Frame, ground: Ground) -> None:
    font = lettering.font(min(round(frame.cell * 0.25), 24))
    for cell in frame.cells:
        if ground.layout.mark(cell) == OPEN or (ground.terrain(cell) and frame.cell > 2 * NAMED_FROM):
            x, y = frame.around(cell, 0, -0.44)
            pen.text((x, y), str(cell), style.CELL_NAME, font, "mt")


def _label(pen: ImageDraw.ImageDraw, frame: Frame, cell: Cell, label: str) -> None:
    text = textwrap.fill(lettering.writable(label) or "?", 12)
    font = lettering.font(min(max(round(frame.cell * 0.48), 16), 28), text)
    left, top, right, bottom = pen.textbbox((0, 0), text, font, "mm", align="center")
    x, y = frame.around(cell, 0, 0.5)
    x = min(max(x, frame.ruler + 4 - left), frame.size[0] - 12 - right)
    y = max(y - bottom - 5, frame.ruler + 4 - top)
    pen.text((x, y), text, style.INK, font, "mm", align="center", stroke_width=3, stroke_fill=style.PAPER)


def _rulers(pen: ImageDraw.ImageDraw, frame: Frame) -> None:
    """Where cells are too small for every column and row to be named, every second one is."""
    columns, rows = frame.window
    size = min(max(round(frame.cell * 0.58), 20), 30 if rows[-1] < 99 else 22)
    font = lettering.font(size)
    widest = max(font.getlength(column_name(column)) for column in columns) + 3
    for column in columns[:: ceil(widest / (frame.cell * frame.grid.pitch))]:
        x, _ = frame.centre(Cell(column, 0))
        pen.text((x, frame.ruler / 2), column_name(column), style.RULER, font, "mm", stroke_width=0.4)
    for row in rows[:: ceil(size / frame.cell)]:
        _, y = frame.centre(Cell(columns[0], row))
        pen.text((frame.ruler / 2, y), str(row + 1), style.RULER, font, "mm", stroke_width=0.4)
