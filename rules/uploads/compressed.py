"""A file that may be compressed with gzip, read without ever holding all of it unpacked."""

import zlib
from gzip import GzipFile
from io import BytesIO
from typing import BinaryIO, cast

from rules.errors import Refusal

GZIP = b"\x1f\x8b"

_CHUNK = 2**18
_DAMAGED = "That compressed file is damaged. Export it again."


def unpacked(data: bytes, limit: int) -> BinaryIO:
    """The file's content, once it is known to be whole and to unpack to `limit` bytes at most."""
    if not data.startswith(GZIP):
        return BytesIO(data)
    return cast("BinaryIO", GzipFile(fileobj=BytesIO(data[: _packed_length(data, limit)])))


def _packed_length(data: bytes, limit: int) -> int:
    """Where the compressed stream ends. Anything after it is ignored."""
    unpacker = zlib.decompressobj(wbits=31)
    waiting = data
    size = 0
    while not unpacker.eof:
        try:
            piece = unpacker.decompress(waiting, _CHUNK)
        except zlib.error:
            raise Refusal(_DAMAGED) from None
        if not piece and not unpacker.eof:
            raise Refusal(_DAMAGED)
        waiting = unpacker.unconsumed_tail
        size += len(piece)
        if size > limit:
            raise Refusal(f"That file unpacks to more than {limit // 2**20} MB. Export it again.")
    return len(data) - len(unpacker.unused_data)
