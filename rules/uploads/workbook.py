"""The sheets of an .xlsx workbook. Only those that are wanted are read."""

import posixpath
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple
from zipfile import ZipFile

from rules.errors import Refusal
from rules.text import listing, quote
from rules.uploads.archive import opened
from rules.uploads.effort import Effort, TooMuch
from rules.uploads.limits import MAX_UNPACKED
from rules.uploads.text import tidy
from rules.uploads.workbook_xml import BYTES_PER_STEP, Element, elements

Rows = list[list[str]]

MAX_SHEETS = 1000
_CONTENTS = "xl/workbook.xml"
_NO_ROOM = "It is too much to read with the other sheets. Save the workbook with this one open, or as CSV."


class Sheet(NamedTuple):
    name: str
    rows: Rows
    fault: str = ""
    """Why it was not read."""


def read_workbook(data: bytes) -> Rows:
    """The sheet that was open when it was saved, or the first that is not blank.

    One with a single column may be a cover note, so it is taken only if there is no other.
    """
    filled: dict[str, Rows] = {}
    with _opened(data, Effort()) as book:
        for name, part in book.sheets:
            if not (rows := book.rows(part)):
                continue
            if filled:
                raise Refusal(
                    f"That workbook has several sheets, such as {listing(map(quote, (*filled, name)))}. "
                    "Save the one that you mean as CSV, or save the workbook with that one open."
                )
            if any(sum(map(bool, row)) > 1 for row in rows):
                return rows
            filled[name] = rows
    return next(iter(filled.values()), [])


def read_sheets(data: bytes, effort: Effort) -> list[Sheet]:
    """Each that is neither hidden nor blank. The one that was open comes first, and no other can have it refused."""
    sheets: list[Sheet] = []
    with _opened(data, effort) as book:
        for name, part in book.sheets:
            if sheets and not effort.can_spare(book.size(part) / BYTES_PER_STEP):
                sheets.append(Sheet(name, [], _NO_ROOM))
                continue
            try:
                if rows := book.rows(part):
                    sheets.append(Sheet(name, rows))
            except Refusal as refusal:
                if not sheets or isinstance(refusal, TooMuch):
                    raise
                sheets.append(Sheet(name, [], str(refusal)))
    return sheets


class _Book:
    def __init__(self, archive: ZipFile, effort: Effort) -> None:
        from rules.uploads.workbook_cells import Cells  # slow to import, and seldom needed

        self._archive = archive
        self._effort = effort
        listed = self._listed(_CONTENTS)
        parts = {each["Id"]: _linked(each) for each in self._listed("xl/_rels/workbook.xml.rels")["Relationship"]}
        self.sheets = _visible(listed, parts)
        """Names with their parts, the open one first."""
        shared = dict(parts.values())
        self._cells = Cells(
            self._elements(shared.get("sharedStrings", "xl/sharedStrings.xml")),
            self._elements(shared.get("styles", "xl/styles.xml")),
            effort,
            from_1904=any(each.get("date1904") in ("1", "true") for each in listed.get("workbookPr", ())),
        )

    def rows(self, part: str) -> Rows:
        self._effort.spend(50)
        return self._cells.rows(self._elements(part))

    def size(self, part: str) -> int:
        return self._archive.getinfo(part).file_size if part in self._archive.NameToInfo else 0

    def _elements(self, part: str) -> Iterator[Element]:
        if self.size(part):
            with self._archive.open(part) as stream:
                yield from elements(stream, self._effort)

    def _listed(self, part: str) -> dict[str, list[dict[str, str]]]:
        """The attributes of each element, by its name."""
        listed: dict[str, list[dict[str, str]]] = {}
        for name, attributes, _ in self._elements(part):
            self._effort.spend(1 + len(attributes) / 4)
            listed.setdefault(name, []).append(attributes)
        return listed


@contextmanager
def _opened(data: bytes, effort: Effort) -> Iterator[_Book]:
    with opened(data, "That workbook is damaged. Save it again as .xlsx, or as CSV.") as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
            raise Refusal("That workbook unpacks to more than 20 MB. Save the one sheet that you need as CSV.")
        if _CONTENTS not in archive.namelist():
            raise Refusal("That is an archive or a document, not an .xlsx workbook. Save it as .xlsx or CSV.")
        effort.spend(200 + len(archive.infolist()))
        yield _Book(archive, effort)


def _linked(relationship: dict[str, str]) -> tuple[str, str]:
    """The kind of part that it leads to, and its path in the archive."""
    path = posixpath.normpath(posixpath.join("/xl", relationship["Target"]))
    return posixpath.basename(relationship["Type"]), path.removeprefix("/")


def _visible(listed: dict[str, list[dict[str, str]]], parts: dict[str, tuple[str, str]]) -> list[tuple[str, str]]:
    if len(listed["sheet"]) > MAX_SHEETS:
        raise Refusal(f"That workbook has more than {MAX_SHEETS:,} sheets. Save the one that you need as CSV.")
    active = next((int(view["activeTab"]) for view in listed.get("workbookView", ()) if "activeTab" in view), 0)
    sheets = []
    for _, sheet in sorted(enumerate(listed["sheet"]), key=lambda each: each[0] != active):
        link = next((value for key, value in sheet.items() if key.endswith(":id")), "")
        kind, part = parts.get(link, ("", ""))
        if kind == "worksheet" and sheet.get("state", "visible") == "visible":
            sheets.append((tidy(sheet["name"]), part))
    if len({part for _, part in sheets}) < len(sheets):
        raise Refusal("Two sheets of that workbook are stored as one, so it is damaged. Save it again.")
    return sheets
