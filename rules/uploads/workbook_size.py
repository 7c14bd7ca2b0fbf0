"""Measures a workbook's XML before openpyxl reads it, since openpyxl builds a whole row or style sheet at once."""

from contextlib import suppress
from posixpath import basename
from typing import IO
from xml.parsers import expat
from zipfile import ZipFile

from rules.errors import Refusal
from rules.uploads.archive import read_part
from rules.uploads.effort import Effort
from rules.uploads.limits import MAX_UNPACKED

MAX_COLUMNS, MAX_SHEETS, MAX_PARTS = 16_384, 100, 1000
MAX_FILLED, MAX_BOOK_CELLS = 45_000, 150_000
MAX_OTHER_ELEMENTS = 20_000
"""Styles, names, runs of rich text and the like, each of which costs many times what a cell does."""

_MAX_TAGS = 1_000_000
_CHUNK = 2**16
_MAX_QUIET_CHUNKS = 4
"""How far the XML may run with no new element, as it would in one endless tag."""
_PLAIN = frozenset({"c", "v", "f", "is", "t", "si", "row"})
_ADVICE = "Save the one sheet that you need as CSV."


def check_workbook_size(archive: ZipFile, effort: Effort) -> None:
    parts = archive.infolist()
    if sum(part.file_size for part in parts) > MAX_UNPACKED:
        raise Refusal(f"That workbook unpacks to more than 20 MB. {_ADVICE}")
    if len(parts) > MAX_PARTS or sum(read_part(archive, part).count(b"<") for part in parts) > _MAX_TAGS:
        raise _too_complex()
    effort.spend(1000 + sum(part.file_size for part in parts) / 1000)
    tally = _Tally()
    for part in parts:
        # A picture is no XML, and openpyxl reports a part that should be.
        with archive.open(part) as stream, suppress(expat.ExpatError):
            tally.read(stream, basename(part.filename))
    if tally.shares_a_part():
        raise Refusal("Two sheets of that workbook are stored as one, so it is damaged. Save it again.")
    effort.spend(tally.steps)


class _Tally:
    """Counts elements over all the parts, and refuses as soon as there are too many."""

    def __init__(self) -> None:
        self._counts = dict.fromkeys((*_PLAIN, "sheet", "dimension", "other"), 0)
        self._in_row: int | None = None
        """Cells in the latest row, once this part has had one."""
        self._quiet = 0
        self._part = ""
        self._sheets: list[tuple[str, str]] = []
        """For each sheet, the part that lists its relationship, and the id of that."""
        self._targets: dict[tuple[str, str], set[str]] = {}

    @property
    def steps(self) -> float:
        counts = self._counts
        passes = 1.5 if counts["dimension"] < counts["sheet"] else 1  # openpyxl reads a sheet through to measure it
        return 100 * counts["sheet"] + 2 * counts["other"] + passes * 0.7 * sum(counts[name] for name in _PLAIN)

    def shares_a_part(self) -> bool:
        """openpyxl would read such a part once for each sheet, though it was counted only once."""
        targets = [target for sheet in self._sheets for target in self._targets.get(sheet, ())]
        return len(set(targets)) < len(targets)

    def read(self, stream: IO[bytes], part: str) -> None:
        self._part = part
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
        if name == "sheet":
            ids = {value for key, value in attributes.items() if key.rpartition(":")[2] == "id"}
            self._sheets += [(f"{self._part}.rels", each) for each in ids]
        elif "Target" in attributes:
            self._targets.setdefault((self._part, attributes.get("Id", "")), set()).add(basename(attributes["Target"]))
        if name == "row":
            self._in_row = 0
        elif name == "c" and self._in_row is not None:
            self._in_row += 1
            if self._in_row > MAX_COLUMNS:
                raise Refusal(f"A row of that workbook has more than {MAX_COLUMNS:,} cells. {_ADVICE}")

    def _check(self) -> None:
        counts = self._counts
        if counts["v"] + counts["is"] > MAX_FILLED:
            raise Refusal(f"That workbook has more than {MAX_FILLED:,} filled cells. {_ADVICE}")
        if max(counts[name] for name in _PLAIN) > MAX_BOOK_CELLS:
            raise Refusal(f"That workbook has more than {MAX_BOOK_CELLS:,} cells. {_ADVICE}")
        if counts["other"] > MAX_OTHER_ELEMENTS or counts["sheet"] > MAX_SHEETS or self._quiet > _MAX_QUIET_CHUNKS:
            raise _too_complex()


def _refuse_doctype(*declaration: object) -> None:
    """Its entities could multiply whatever follows, and no spreadsheet writes one."""
    raise _too_complex()


def _too_complex() -> Refusal:
    return Refusal(f"That workbook holds too many cells, sheets or styles. {_ADVICE}")
