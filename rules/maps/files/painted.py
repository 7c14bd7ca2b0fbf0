"""A picture to play on: checked, scaled down, and given a grid."""

import io
import re
import warnings

from PIL import Image, ImageOps

from rules.errors import Refusal
from rules.maps.cells import MAX_SIDE, Size
from rules.maps.files.reading import Reading, Wanted
from rules.maps.layout import Layout

MAX_PIXELS = 50_000_000
KEPT_SIDE, KEPT_BYTES = 2048, 1_000_000
USUAL_CELLS = 20

_TOO_MANY = (
    f"That picture has more than {MAX_PIXELS // 10**6} megapixels. Scale it down, or export it at a lower quality."
)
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


def scaled_down(data: bytes) -> tuple[bytes, tuple[int, int]]:
    """The picture as a JPEG that is small enough to keep, and its width and height."""
    try:
        image = _opened(data)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise Refusal(_TOO_MANY) from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise Refusal(
            "That picture is damaged, or is not a PNG, JPEG or WebP. Save it again as one of those."
        ) from None
    while True:
        file = io.BytesIO()
        image.save(file, "JPEG", quality=82)
        if file.tell() <= KEPT_BYTES:
            return file.getvalue(), image.size
        image = ImageOps.scale(image, 0.75)


def _opened(data: bytes) -> Image.Image:
    """Upright, in plain colours, with white behind anything clear. Its size is checked before it is unpacked."""
    with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
        image: Image.Image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP"))
    if image.width * image.height > MAX_PIXELS:
        raise Refusal(_TOO_MANY)
    if image.mode.startswith("I"):
        image = image.point(lambda value: value / 256).convert("L")
    if image.mode not in ("RGB", "RGBA") or image.has_transparency_data:
        image = image.convert("RGBA")
    image.thumbnail((KEPT_SIDE, KEPT_SIDE))
    image = ImageOps.exif_transpose(image).convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")


def _size_in(name: str, shape: float) -> Size | None:
    """Map makers put the squares in the name: `Crypt [22x16].jpg`. It counts if it has the picture's shape."""
    for columns, rows in _SIZE_IN_NAME.findall(name):
        size = Size(int(columns), int(rows))
        if min(size) > 1 and max(size) <= MAX_SIDE and abs(size.columns / size.rows / shape - 1) < 0.05:
            return size
    return None
