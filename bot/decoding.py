"""Text files as editors and shells save them."""

import codecs
from collections.abc import Iterator
from typing import BinaryIO

_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def decoded(data: bytes) -> str:
    """UTF-8, or what Windows writes instead: UTF-16 from PowerShell, or its Western code page."""
    if data.startswith(_UTF16_MARKS):
        return data.decode("utf-16", "replace")
    if b"\0" in data[:2]:
        return data.decode("utf-16-le" if data[0] else "utf-16-be", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def lines_of(stream: BinaryIO) -> Iterator[str]:
    """Each as soon as it arrives, so that another program can hold a conversation through a pipe."""
    for data in stream:
        if b"\0" in data or data.startswith(_UTF16_MARKS):  # in UTF-16, a line does not end at that byte
            data += stream.read()
        yield from decoded(data).splitlines()
