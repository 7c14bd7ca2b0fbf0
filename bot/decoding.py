"""The lines of a piped script, however an editor or a shell saved it."""

import codecs
from collections.abc import Iterator
from typing import BinaryIO

from rules.uploads.encodings import decode_leniently

_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def lines_of(stream: BinaryIO) -> Iterator[str]:
    """Each as soon as it arrives, so that another program can hold a conversation through a pipe."""
    for data in stream:
        if b"\0" in data or data.startswith(_UTF16_MARKS):  # in UTF-16, a line does not end at that byte
            data += stream.read()
        yield from decode_leniently(data).splitlines()
