"""Telling by its content what kind of map a file is."""

from rules.errors import Refusal
from rules.maps.files.plan import MAX_PLAN, read_plan
from rules.maps.files.reading import Reading, Wanted
from rules.uploads.compressed import GZIP
from rules.uploads.encodings import decode
from rules.uploads.text import ZIP, read_text

MAX_FILE = 25 * 2**20
KINDS = "Send a PNG, JPEG or WebP picture, a Universal VTT file, or a plan typed as text."

_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"RIFF")
_OTHERS = (b"%PDF", b"GIF8", b"II*\0", b"MM\0*", b"<", b"\xd0\xcf", GZIP, ZIP)
_PADDING = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"


def read_map(data: bytes, name: str, wanted: Wanted) -> Reading:
    """It may take a second or two, so call it off the event loop."""
    from rules.maps.files.painted import read_picture  # these two load pillow and shapely
    from rules.maps.files.vtt import read_vtt

    if len(data) > MAX_FILE:
        raise Refusal(f"That file is larger than {MAX_FILE // 2**20} MB. Send a smaller one.")
    if data.startswith(_PICTURES):
        return read_picture(data, name, wanted)
    if data.lstrip(_PADDING).startswith(b"{") or b'"resolution"' in data[:MAX_PLAN]:
        return read_vtt(decode(data), wanted)
    if data.startswith(_OTHERS) or len(data) > MAX_PLAN:
        raise Refusal(f"That file is not a map. {KINDS}")
    try:
        text = read_text(data)
    except Refusal:
        raise Refusal(f"That file is empty, or is not a map. {KINDS}") from None
    return read_vtt(text, wanted) if text.lstrip().startswith("{") else read_plan(text, wanted)
