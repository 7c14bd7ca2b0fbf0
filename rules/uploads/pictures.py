"""An uploaded picture, checked and scaled down. It takes time: keep it off the event loop."""

import io
import re
import warnings
from typing import TYPE_CHECKING

from rules.errors import Refusal

if TYPE_CHECKING:
    from PIL import Image

MAX_PIXELS = 50_000_000
KEPT_SIDE, KEPT_BYTES = 2048, 1_000_000
PORTRAIT_SIDE = 256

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
    from PIL import Image, ImageOps

    with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
        image: Image.Image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP"))
    if image.width * image.height > MAX_PIXELS:
        raise Refusal(_TOO_MANY)
    if image.mode.startswith("I"):
        image = image.point(lambda value: value / 256).convert("L")
    if image.mode not in ("RGB", "RGBA") or image.has_transparency_data:
        image = image.convert("RGBA")
    image.thumbnail((side, side))
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode == "RGB":
        return image
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
