"""Text files as editors and shells save them."""

import codecs


def decoded(data: bytes) -> str:
    """UTF-8, or what Windows writes instead: UTF-16 from PowerShell, or its Western code page."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if b"\0" in data[:2]:
        return data.decode("utf-16-le" if data[0] else "utf-16-be", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")
