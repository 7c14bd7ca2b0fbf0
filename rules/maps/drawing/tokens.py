"""A combatant's token. Friends are round and foes square, so that colour is never the only sign."""

from functools import lru_cache
from math import cos, radians, sin

from PIL import Image, ImageDraw

from rules.maps import lettering
from rules.maps.drawing import style
from rules.maps.grids import Grid
from rules.maps.view import Condition, Token

_BADGES = {"hurt": ((0.18, 0), (0, 0.18)), "out": ((0.18, 0),), "dead": ((0.13, 0.13), (0.13, -0.13))}
_FINENESS = 3
_ROOM = 1.75
"""The sprite's width, in widths of the token. The pointer and the ring lie outside it."""


@lru_cache(maxsize=512)
def sprite(token: Token, grid: Grid, width: int) -> Image.Image:
    side = round(width * _ROOM) * _FINENESS
    image = Image.new("RGBA", (side, side))
    pen = _Pen(image, width * _FINENESS)
    fallen = token.condition in ("out", "dead")
    colour = style.FRIEND if token.friendly else style.FOE
    if token.up:
        pen.body(token, 0.6, style.INK)
        pen.body(token, 0.57, style.UP)
    if token.facing and not fallen:
        pen.pointer(grid.angle(token.facing))
    pen.body(token, 0.5 if token.secret else 0.47, style.SECRET if token.secret else style.PAPER)
    pen.body(token, 0.39 if token.secret else 0.44, colour)
    if fallen:
        pen.body(token, 0.37, style.FALLEN)
    pen.write(token.tag)
    if token.condition != "well":
        pen.badge(token.condition)
    return image.reduce(_FINENESS)


class _Pen:
    """It measures from the middle, in widths of the token."""

    def __init__(self, image: Image.Image, width: int) -> None:
        self._draw = ImageDraw.Draw(image)
        self._middle = image.width / 2
        self._width = width

    def body(self, token: Token, radius: float, colour: str) -> None:
        if token.friendly:
            self._draw.ellipse(self._at(-radius, -radius, radius, radius), colour)
        else:
            half = radius - 0.04
            self._draw.rounded_rectangle(self._at(-half, -half, half, half), half * self._width * 0.5, colour)

    def pointer(self, degrees: float) -> None:
        corners = [(0.84, degrees), (0.44, degrees - 38), (0.44, degrees + 38)]
        points = [each for far, way in corners for each in (far * sin(radians(way)), -far * cos(radians(way)))]
        self._draw.polygon(self._at(*points), style.INK, style.PAPER, max(self._width // 60, 1))

    def write(self, tag: str) -> None:
        size = round(self._width * 0.56)
        size = min(size, round(size * self._width * 0.7 / max(lettering.font(size, tag).getlength(tag), 1)))
        middle = (self._middle, self._middle)
        self._draw.text(middle, tag, style.PAPER, lettering.font(size, tag), "mm", stroke_width=size / 36)

    def badge(self, condition: Condition) -> None:
        """A red plus for the hurt; on black, a bar for those who are out and a cross for the dead."""
        ground, ink = (style.PAPER, style.FOE) if condition == "hurt" else (style.INK, style.PAPER)
        self._draw.ellipse(self._at(-0.69, -0.69, -0.15, -0.15), ground, style.INK, max(self._width // 40, 1))
        for x, y in _BADGES[condition]:
            self._draw.line(self._at(-0.42 - x, -0.42 - y, -0.42 + x, -0.42 + y), ink, self._width // 10)

    def _at(self, *offsets: float) -> list[float]:
        return [self._middle + offset * self._width for offset in offsets]
