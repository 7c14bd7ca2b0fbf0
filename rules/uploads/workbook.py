"""The cells of an .xlsx workbook."""

import warnings
from collections.abc import Iterable, Iterator
from datetime import date, datetime, time
from io import BytesIO

from rules.errors import Refusal
from rules.text import listing, quote
from rules.uploads.archive import opened
from rules.uploads.effort import Effort
from rules.uploads.limits import SPARE_ROWS, check_cells, check_rows
from rules.uploads.text import tidy
from rules.uploads.workbook_size import check_workbook_size

# openpyxl remarks on each style and extension that it skips.
warnings.filterwarnings("ignore", module="openpyxl")

Rows = list[list[str]]


def read_workbook(data: bytes) -> Rows:
    """The sheet that was open when it was saved, or the first that is not blank.

    One with a single column may be a cover note, so it is taken only if there is no other.
    """
    filled: dict[str, Rows] = {}
    for title, rows in _sheets(data, Effort()):
        if filled:
            raise Refusal(
                f"That workbook has several sheets, such as {listing(map(quote, (*filled, title)))}. "
                "Save the one that you mean as CSV, or save the workbook with that one open."
            )
        if any(sum(map(bool, row)) > 1 for row in rows):
            return rows
        filled[title] = rows
    return next(iter(filled.values()), [])


def read_sheets(data: bytes, effort: Effort) -> list[tuple[str, Rows]]:
    """Each that is neither hidden nor blank, with its name. The one that was open comes first."""
    return list(_sheets(data, effort))


def _sheets(data: bytes, effort: Effort) -> Iterator[tuple[str, Rows]]:
    from openpyxl import load_workbook  # slow to import, and seldom needed

    with opened(data, "That workbook is damaged. Save it again as .xlsx, or as CSV.") as archive:
        check_workbook_size(archive, effort)
        if "xl/workbook.xml" not in archive.namelist():
            raise Refusal("That is an archive or a document, not an .xlsx workbook. Save it as .xlsx or CSV.")
        book = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
        try:
            for sheet in sorted(book.worksheets, key=lambda sheet: sheet is not book.active):
                sheet.reset_dimensions()
                if sheet.sheet_state == "visible" and (rows := _rows(sheet.iter_rows(values_only=True), effort)):
                    yield tidy(sheet.title), rows
        finally:
            book.close()


def _rows(sheet: Iterable[tuple[object, ...]], effort: Effort) -> Rows:
    filled: dict[int, list[str]] = {}
    cells = 0
    for number, values in enumerate(sheet):
        cells += len(values) or 1
        check_cells(cells)
        effort.spend((len(values) + 4) / 20)
        if any(value is not None for value in values):
            filled[number] = [_text(value) for value in values]
            check_rows(len(filled), SPARE_ROWS)
    return [filled.get(number, []) for number in range(max(filled, default=-1) + 1)]


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case float():
            return f"{value:.15g}"
        case datetime() if value.time() == time():
            return value.date().isoformat()
        case date():
            return value.isoformat()
    return tidy(str(value))
