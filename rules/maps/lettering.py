"""Finds a font for a label or a tag. Pillow's own has plain Latin letters; any others come from the machine's fonts."""

import unicodedata
from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont, ImageFont

FONT_FILES = (
    "DejaVuSans.ttf",
    "NotoSans-Regular.ttf",
    "NotoSansCJK-Regular.ttc",
    "Arial Unicode.ttf",
    "arial.ttf",
    "msyh.ttc",
    "malgun.ttf",
)
"""Those that Linux, macOS and Windows usually have. Pillow looks for each in the system's folders."""
_NO_LETTER = "\uffff"
"""Every font draws this as it draws a letter that it lacks."""


def writable(text: str) -> str:
    """The text, if some font has all of it; or else its Latin letters, without their accents."""
    if text.isascii() or _file_for(text):
        return text
    return unicodedata.normalize("NFKD", text.replace("’", "'")).encode("ascii", "ignore").decode().strip()


def font(size: int, text: str = "") -> "FreeTypeFont | ImageFont":
    """One that can write the text, which `writable` has passed."""
    return _font(max(size, 6), "" if text.isascii() else _file_for(text))


@lru_cache(maxsize=64)
def _font(size: int, file: str) -> "FreeTypeFont | ImageFont":
    from PIL import ImageFont

    return ImageFont.truetype(file, size) if file else ImageFont.load_default(size)


@lru_cache(maxsize=1024)
def _file_for(text: str) -> str:
    letters = set(text) - set(" \n")
    for each in _installed(FONT_FILES):
        blank = bytes(each.getmask(_NO_LETTER))
        if all(bytes(each.getmask(letter)) != blank for letter in letters):
            return str(each.path)
    return ""


@cache
def _installed(files: tuple[str, ...]) -> "list[FreeTypeFont]":
    from PIL import ImageFont

    fonts = []
    for file in files:
        try:
            fonts.append(ImageFont.truetype(file, 16, layout_engine=ImageFont.Layout.BASIC))
        except OSError:
            continue
    return fonts
