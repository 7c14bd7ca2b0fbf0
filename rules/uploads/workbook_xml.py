"""The elements of one part of a workbook, read as a stream, so that no shape of XML can fill the memory."""

from collections.abc import Iterator
from typing import IO
from xml.parsers import expat

from rules.errors import Refusal
from rules.uploads.effort import Effort

Element = tuple[str, dict[str, str], list[str]]
"""Its name without a prefix, its attributes, and the pieces of the text that it begins with."""

BYTES_PER_STEP = 64
"""About how much of a sheet is read for one step of effort."""

_CHUNK = 2**16
_MAX_QUIET_CHUNKS = 4
"""How far the XML may run with no new element, as it would in one endless tag."""
_MAX_DEPTH, _MAX_NAMES = 100, 5000


def elements(stream: IO[bytes], effort: Effort) -> Iterator[Element]:
    """In the order in which they open."""
    found: list[Element] = []
    text: list[str] | None = None
    depth = quiet = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal text, depth, quiet
        text = []
        depth += 1
        quiet = 0
        found.append((tag.rpartition(":")[2] if ":" in tag else tag, attributes, text))

    def characters(piece: str) -> None:
        if text is not None:
            text.append(piece)

    def end(tag: str) -> None:
        nonlocal text, depth
        text = None
        depth -= 1

    names: dict[str, str] = {}
    parser = expat.ParserCreate(intern=names)
    parser.buffer_text = True
    parser.StartElementHandler = start
    parser.CharacterDataHandler = characters
    parser.EndElementHandler = end
    parser.StartDoctypeDeclHandler = _refuse  # its entities could multiply whatever follows
    while chunk := stream.read(_CHUNK):
        opening = chunk.count(b"<") - chunk.count(b"</")
        effort.spend(opening * 0.28 + chunk.count(b"=") / 40 + len(chunk) / 1000)
        quiet += 1
        parser.Parse(chunk)
        if quiet > _MAX_QUIET_CHUNKS or depth > _MAX_DEPTH or len(names) > _MAX_NAMES:
            _refuse()
        yield from found[:-1]
        del found[:-1]  # the last one's text may run on into the next chunk
    parser.Parse(b"", True)
    yield from found


def _refuse(*declaration: object) -> None:
    raise Refusal("That workbook holds what no spreadsheet writes. Save it again as .xlsx, or as CSV.")
