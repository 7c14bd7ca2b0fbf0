"""The cells of an .xlsx workbook."""

import warnings
from collections.abc import Iterable
from datetime import date, datetime, time
from io import BytesIO
from zipfile import ZipFile

from rules.errors import Refusal
from rules.text import listing, quote
from rules.uploads.limits import SPARE_ROWS, check_cells, check_rows
from rules.uploads.text import tidy
from rules.uploads.workbook_size import check_workbook_size

# openpyxl remarks on each style and extension that it skips.
warnings.filterwarnings("ignore", module="openpyxl")


def read_workbook(data: bytes) -> list[list[str]]:
    """The sheet that was open when it was saved, or the first that is not blank.

    One with a single column may be a cover note, so it is taken only if there is no other.
    """
    try:
        _check_archive(data)
        return _first_sheet(data)
    except Refusal:
        raise
    except Exception as error:  # a damaged file can fail anywhere in the zip, XML or workbook layers
        raise Refusal("That workbook is damaged. Save it again as .xlsx, or as CSV.") from error


def _check_archive(data: bytes) -> None:
    with ZipFile(BytesIO(data)) as archive:
        check_workbook_size(archive)
        if "xl/workbook.xml" not in archive.namelist():
            raise Refusal("That is an archive or a document, not an .xlsx workbook. Save it as .xlsx or CSV.")


def _first_sheet(data: bytes) -> list[list[str]]:
    from openpyxl import load_workbook  # slow to import, and seldom needed

    book = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
    try:
        filled: dict[str, list[list[str]]] = {}
        for sheet in sorted(book.worksheets, key=lambda sheet: sheet is not book.active):
            sheet.reset_dimensions()
            if sheet.sheet_state != "visible" or not (rows := _rows(sheet.iter_rows(values_only=True))):
                continue
            if filled:
                titles = listing(quote(tidy(title)) for title in (*filled, sheet.title))
                raise Refusal(
                    f"That workbook has several sheets, such as {titles}. "
                    "Save the one that you mean as CSV, or save the workbook with that one open."
                )
            if any(sum(map(bool, row)) > 1 for row in rows):
                return rows
            filled[sheet.title] = rows
        return next(iter(filled.values()), [])
    finally:
        book.close()


def _rows(sheet: Iterable[tuple[object, ...]]) -> list[list[str]]:
    filled: dict[int, list[str]] = {}
    cells = 0
    for number, values in enumerate(sheet):
        cells += len(values) or 1
        check_cells(cells)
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
