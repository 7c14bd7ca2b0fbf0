"""Universal VTT: the JSON of `.dd2vtt`, `.uvtt` and `.df2vtt` files, whose points are in five-foot squares."""

import base64
from collections.abc import Iterator
from itertools import pairwise
from math import dist
from typing import Annotated

import shapely
from pydantic import BaseModel, Field, ValidationError

from rules.errors import Refusal
from rules.maps.files.reading import Reading, Wanted
from rules.maps.grids import Point
from rules.maps.layout import FINE, MAX_DOORS, MAX_SEGMENTS, Door, Layout, points_of
from rules.pacing import breathe, paced
from rules.uploads.pictures import scaled_down
from rules.uploads.text import read_json

MAX_WALL_LENGTH = 60_000
"""In cells. Working out what the walls block costs by this. Every edge of the largest grid comes to a third of it."""
_MOST_PIECES = 20 * MAX_SEGMENTS
"""Commas and opening brackets. A file within the limits has far fewer, and parsing costs by these."""
_DECODED_AT_ONCE = 2**19
_TOO_MANY = f"That map has more than {MAX_SEGMENTS:,} wall segments. Simplify it, or export it without objects."

Number = Annotated[float, Field(ge=-1e6, le=1e6)]


class _Point(BaseModel):
    x: Number
    y: Number


class _Resolution(BaseModel):
    map_size: _Point
    map_origin: _Point = _Point(x=0, y=0)


class _Portal(BaseModel):
    bounds: tuple[_Point, _Point]
    closed: bool = True


class _File(BaseModel):
    resolution: _Resolution
    line_of_sight: list[list[_Point]] | None = None
    objects_line_of_sight: list[list[_Point]] | None = None
    portals: list[_Portal] | None = None
    image: str | None = None


class _Placing:
    """Turns a file's points into a layout's."""

    def __init__(self, resolution: _Resolution, wanted: Wanted) -> None:
        squares = resolution.map_size
        if min(squares.x, squares.y) < 1:
            raise Refusal("That map has no size. Export it again.")
        self.span = (squares.x * 5 / wanted.feet, squares.y * 5 / wanted.feet)
        if wanted.size:
            self.span = wanted.grid.extent(wanted.size)
        self.size = wanted.size or wanted.size_over(self.span)
        self._origin = resolution.map_origin
        self._stretch = (self.span[0] / squares.x, self.span[1] / squares.y)
        # A staggered grid has centres on the lines of a square one. A wall through a centre would cut that cell off.
        self._nudge = 1 if wanted.grid.stagger else 0

    def lines(self, points: list[_Point]) -> list[list[int]]:
        """The parts of a line that are on the map, or just off its edge."""
        if len(points) < 2:
            return []
        placed = [self._placed(point) for point in points]
        width, height = self.span
        if all(-1 < x < width + 1 and -1 < y < height + 1 for x, y in placed):
            return [self._stored(placed)]
        kept = shapely.clip_by_rect(shapely.LineString(placed), -1, -1, width + 1, height + 1)
        return [self._stored(list(part.coords)) for part in shapely.get_parts(kept) if part.length]

    def _placed(self, point: _Point) -> Point:
        return (point.x - self._origin.x) * self._stretch[0], (point.y - self._origin.y) * self._stretch[1]

    def _stored(self, points: list[Point]) -> list[int]:
        return [round(number * FINE) + self._nudge for point in points for number in point]


def read_vtt(text: str, wanted: Wanted) -> Reading:
    file = _parsed(text)
    breathe()
    walls = [*(file.line_of_sight or ()), *(file.objects_line_of_sight or ())]
    portals = file.portals or []
    if sum(len(wall) - 1 for wall in walls if wall) > MAX_SEGMENTS:
        raise Refusal(_TOO_MANY)
    if len(portals) > MAX_DOORS:
        raise Refusal(f"That map has more than {MAX_DOORS} doors and windows. Export a part of it.")
    placing = _Placing(file.resolution, wanted)
    layout = Layout.blank(wanted.grid.name, placing.size)
    layout.span = (max(round(placing.span[0] * FINE), 1), max(round(placing.span[1] * FINE), 1))
    layout.walls = [line for wall in paced(walls) for line in placing.lines(wall)]
    if sum(dist(*ends) for line in paced(layout.walls) for ends in pairwise(points_of(line))) > MAX_WALL_LENGTH:
        raise Refusal(f"The walls of that map are over {MAX_WALL_LENGTH:,} cells long in all. Simplify it.")
    for portal in portals:
        for x, y, *_, far_x, far_y in placing.lines(list(portal.bounds)):
            layout.doors.append(Door(ends=(x, y, far_x, far_y), open=not portal.closed))
    return Reading(layout, _picture(file.image) if file.image else b"")


def _parsed(text: str) -> _File:
    breathe()
    if sum(text.count(sign) for sign in ",[{") > _MOST_PIECES:
        raise Refusal(_TOO_MANY)
    breathe()
    raw = read_json(text)
    breathe()
    if not isinstance(raw, dict) or "resolution" not in raw:
        raise Refusal("That JSON is not a map: it has no resolution. Export the map as Universal VTT.")
    try:
        return _File.model_validate(raw)
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"]))
        raise Refusal(f"That Universal VTT file has something missing or wrong at {place}. Export it again.") from None


def _picture(encoded: str) -> bytes:
    try:
        data = b"".join(_decoded(encoded))
    except ValueError:
        raise Refusal("The picture inside that file is damaged. Export the map again.") from None
    return scaled_down(data)[0]


def _decoded(encoded: str) -> Iterator[bytes]:
    """Base64 or a data URL, a part at a time, since one call for all of it would hold up every thread."""
    start, rest = encoded.find(",", 0, 100) + 1, ""
    for at in paced(range(start, len(encoded), _DECODED_AT_ONCE)):
        part = rest + "".join(encoded[at : at + _DECODED_AT_ONCE].split())
        whole = len(part) // 4 * 4
        yield base64.b64decode(part[:whole])
        rest = part[whole:]
    yield base64.b64decode(rest + "==")
