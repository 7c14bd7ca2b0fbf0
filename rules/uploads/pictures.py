"""An uploaded picture, checked and scaled down. It takes time: keep it off the event loop."""

import io
import re
import threading
import warnings
from contextlib import closing, nullcontext
from itertools import product
from math import ceil
from typing import TYPE_CHECKING

from rules.errors import Refusal

if TYPE_CHECKING:
    from PIL import Image

MAX_PIXELS = 50_000_000
KEPT_SIDE, KEPT_BYTES = 2048, 1_000_000
PORTRAIT_SIDE = 256

_LONGEST_SIDE = 2**16
_TILE = 512
_SMALL = 4_000_000
_UNPACKING = threading.Lock()
"""Pictures of more than `_SMALL` pixels take turns, since each may take hundreds of megabytes."""
_TOO_MANY = (
    f"That picture has more than {MAX_PIXELS // 10**6} megapixels. Scale it down, or export it at a lower quality."
)
_SIGNATURES = re.compile(rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP|GIF8[79]a|....ftyp|II\*\0|MM\0\*", re.DOTALL)


def is_picture(data: bytes) -> bool:
    """Whether it starts as one does, even of a kind that `scaled_down` refuses."""
    return bool(_SIGNATURES.match(data))


def scaled_down(data: bytes, side: int = KEPT_SIDE) -> tuple[bytes, tuple[int, int]]:
    """The picture as a JPEG that is small enough to keep, and its width and height."""
    from PIL import Image, ImageOps  # so that start-up does not wait for it

    try:
        image = _opened(data, side)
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


def _opened(data: bytes, side: int) -> "Image.Image":
    """Upright, in plain colours, with white behind anything clear. Its size is checked before it is unpacked."""
    from PIL import ExifTags, Image, ImageOps

    with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
        image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP"))
    if image.width * image.height > MAX_PIXELS or max(image.size) > _LONGEST_SIDE:
        raise Refusal(_TOO_MANY)
    with _UNPACKING if image.width * image.height > _SMALL else nullcontext(), closing(image):
        factor = max(1, max(image.size) // side)
        image.draft(None, (ceil(image.width / factor), ceil(image.height / factor)))  # a JPEG can be unpacked smaller
        small = _reduced(image, max(1, max(image.size) // side))
        small.getexif()[ExifTags.Base.Orientation] = image.getexif().get(ExifTags.Base.Orientation, 1)
    small.thumbnail((side, side))
    ImageOps.exif_transpose(small, in_place=True)
    return small


def _reduced(image: "Image.Image", factor: int) -> "Image.Image":
    """A tile at a time, since converting the whole would hold several copies of it."""
    from PIL import Image

    small = Image.new("RGB", (ceil(image.width / factor), ceil(image.height / factor)), "white")
    step = factor * ceil(_TILE / factor)
    for top, left in product(range(0, image.height, step), range(0, image.width, step)):
        tile = image.crop((left, top, min(left + step, image.width), min(top + step, image.height)))
        if tile.mode.startswith("I"):
            tile = tile.point(lambda value: value / 256).convert("L")
        clear = tile.has_transparency_data
        tile = tile.convert("RGBA" if clear else "RGB").reduce(factor)
        small.paste(tile, (left // factor, top // factor), tile if clear else None)
    return small
