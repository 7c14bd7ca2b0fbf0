"""Measures a workbook's XML before openpyxl reads it, since openpyxl builds a whole row or style sheet at once."""

from contextlib import suppress
from typing import IO
from xml.parsers import expat
from zipfile import ZipFile

from rules.errors import Refusal
from rules.uploads.limits import MAX_UNPACKED, check_cells

MAX_COLUMNS, MAX_SHEETS, MAX_PARTS = 16_384, 100, 1000
MAX_OTHER_ELEMENTS = 20_000
"""Styles, names, runs of rich text and the like, each of which costs many times what a cell does."""

_MAX_TAGS = 2_500_000
_CHUNK = 2**16
_MAX_QUIET_CHUNKS = 4
"""How far the XML may run with no new element, as it would in one endless tag."""
_PLAIN = frozenset({"c", "v", "f", "is", "t", "si", "row"})
_ADVICE = "Save the one sheet that you need as CSV."


def check_workbook_size(archive: ZipFile) -> None:
    parts = archive.infolist()
    if sum(part.file_size for part in parts) > MAX_UNPACKED:
        raise Refusal(f"That workbook unpacks to more than 20 MB. {_ADVICE}")
    if len(parts) > MAX_PARTS or sum(archive.read(part).count(b"<") for part in parts) > _MAX_TAGS:
        raise _too_complex()
    tally = _Tally()
    for part in parts:
        # A picture is no XML, and openpyxl reports a part that should be.
        with archive.open(part) as stream, suppress(expat.ExpatError):
            tally.read(stream)


class _Tally:
    """Counts elements over all the parts, and refuses as soon as there are too many."""

    def __init__(self) -> None:
        self._counts = dict.fromkeys((*_PLAIN, "sheet", "other"), 0)
        self._in_row: int | None = None
        """Cells in the latest row, once this part has had one."""
        self._quiet = 0

    def read(self, stream: IO[bytes]) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._element
        parser.StartDoctypeDeclHandler = _refuse_doctype
        self._quiet = 0
        self._in_row = None
        while chunk := stream.read(_CHUNK):
            self._quiet += 1
            parser.Parse(chunk)
            self._check()

    def _element(self, tag: str, attributes: dict[str, str]) -> None:
        name = tag.rpartition(":")[2]
        self._quiet = 0
        self._counts[name if name in self._counts else "other"] += 1
        if name == "row":
            self._in_row = 0
        elif name == "c" and self._in_row is not None:
            self._in_row += 1
            if self._in_row > MAX_COLUMNS:
                raise Refusal(f"A row of that workbook has more than {MAX_COLUMNS:,} cells. {_ADVICE}")

    def _check(self) -> None:
        counts = self._counts
        check_cells(max(counts[name] for name in _PLAIN))
        if counts["other"] > MAX_OTHER_ELEMENTS or counts["sheet"] > MAX_SHEETS or self._quiet > _MAX_QUIET_CHUNKS:
            raise _too_complex()


def _refuse_doctype(*declaration: object) -> None:
    """Its entities could multiply whatever follows, and no spreadsheet writes one."""
    raise _too_complex()


def _too_complex() -> Refusal:
    return Refusal(f"That workbook holds too many cells, sheets or styles. {_ADVICE}")
