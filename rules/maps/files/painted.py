"""A picture to play on: checked, scaled down, and given a grid."""

import re

from rules.maps.cells import MAX_SIDE, Size
from rules.maps.files.reading import Reading, Wanted
from rules.maps.layout import Layout
from rules.uploads.pictures import scaled_down

USUAL_CELLS = 20

_SIZE_IN_NAME = re.compile(r"(?<![0-9])([0-9]{1,3}) ?[x×] ?([0-9]{1,3})(?![0-9])", re.IGNORECASE)


def read_picture(data: bytes, name: str, wanted: Wanted) -> Reading:
    picture, (width, height) = scaled_down(data)
    if wanted.size:
        return Reading(Layout.blank(wanted.grid.name, wanted.size), picture)
    if squares := _size_in(name, width / height):
        cells, source = max(squares) * 5 / wanted.feet, f"The size comes from the file's name, as {squares} squares."
    else:
        cells, source = USUAL_CELLS, "The size is a guess."
    longest = max(width, height)
    size = wanted.size_over((cells * width / longest, cells * height / longest))
    note = f"{source} If the grid does not fit the picture, import it again with a size."
    return Reading(Layout.blank(wanted.grid.name, size), picture, [note])


def _size_in(name: str, shape: float) -> Size | None:
    """Map makers put the squares in the name: `Crypt [22x16].jpg`. It counts if it has the picture's shape."""
    for columns, rows in _SIZE_IN_NAME.findall(name):
        size = Size(int(columns), int(rows))
        if min(size) > 1 and max(size) <= MAX_SIDE and abs(size.columns / size.rows / shape - 1) < 0.05:
            return size
    return None
