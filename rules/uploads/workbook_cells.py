"""A sheet's cells, as the text that they show.

openpyxl supplies the rules for dates and addresses. Its reader is not used, since it builds a whole row or style sheet
before any limit could be checked, and reads through sheets that are not wanted.
"""

from collections.abc import Iterable, Iterator
from datetime import date, datetime, time

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
from openpyxl.utils import column_index_from_string
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel, from_ISO8601
from openpyxl.utils.escape import unescape

from rules.errors import Refusal
from rules.uploads.effort import Effort
from rules.uploads.limits import MAX_UNPACKED, SPARE_ROWS, check_cells, check_rows
from rules.uploads.text import tidy
from rules.uploads.workbook_xml import Element

MAX_COLUMNS = 16_384
_LONGEST_FORMAT = 255
_PHONETIC = "rPh"
"""Japanese text is followed by its reading, which is not shown."""


class Cells:
    """What a workbook's sheets share: their strings, and which of their styles show a number as a date."""

    def __init__(
        self, strings: Iterable[Element], styles: Iterable[Element], effort: Effort, *, from_1904: bool
    ) -> None:
        self._effort = effort
        self._strings = _shared_strings(strings)
        self._tidied: dict[int, str] = {}
        self._dated = _date_styles(styles, effort)
        self._epoch = MAC_EPOCH if from_1904 else WINDOWS_EPOCH

    def rows(self, sheet: Iterable[Element]) -> list[list[str]]:
        """Each as far as its last filled cell. Blank rows above the last stay."""
        filled: dict[int, list[str]] = {}
        cells = length = 0
        for number, column, text in self._filled(sheet):
            if number not in filled:
                check_rows(len(filled) + 1, SPARE_ROWS)
                self._effort.spend(0.3)
                filled[number] = []
            row = filled[number]
            if column > len(row):
                cells += column - len(row)
                check_cells(cells)
                row += [""] * (column - len(row))
            if row[column - 1]:
                self._effort.spend(0.3 + len(row[column - 1]) / 10_000)
            row[column - 1] += text
            length += len(text)  # one shared string may fill any number of cells
            if length > MAX_UNPACKED:
                raise Refusal("A sheet of that workbook holds more than 20 MB of text. Remove what is not needed.")
        height = max(filled, default=0)
        check_cells(height)
        self._effort.spend((cells + 4 * height) / 20 + length / 500)
        return [filled.get(number + 1, []) for number in range(height)]

    def _filled(self, sheet: Iterable[Element]) -> Iterator[tuple[int, int, str]]:
        """A row, a column and text. Rich text comes in several pieces."""
        row = column = 0
        cell: dict[str, str] | None = None
        for name, attributes, text in sheet:
            if name == "c":
                cell = attributes
                column = column_index_from_string(cell["r"].rstrip("0123456789")) if "r" in cell else column + 1
                if column > MAX_COLUMNS:
                    raise Refusal(f"A row of that workbook has more than {MAX_COLUMNS:,} cells. Save it as CSV.")
            elif name == "row":
                row = int(float(attributes.get("r", row + 1)))
                column = 0
                cell = None
            elif name == _PHONETIC:
                cell = None
            elif text and cell is not None and name in ("v", "t"):
                yield row, column, self._shown("".join(text), cell)

    def _shown(self, value: str, cell: dict[str, str]) -> str:
        match cell.get("t", "n"):
            case "s":
                if (index := int(value)) not in self._tidied:
                    self._tidied[index] = self._words(self._strings[index])
                return self._tidied[index]
            case "n":
                return self._number(value, cell.get("s", "0"))
            case "b":
                return str(bool(int(value)))
            case "d":
                return self._when(from_ISO8601(value))
        return self._words(value)

    def _words(self, text: str) -> str:
        if text.isascii() and text.isprintable() and "_x" not in text:
            return text
        self._effort.spend(0.5 + len(text) / 40)
        return tidy(unescape(text))

    def _number(self, value: str, style: str) -> str:
        if style not in self._dated and value.isdigit() and value[0] != "0":
            return value
        self._effort.spend(0.2)
        if style not in self._dated:
            return f"{float(value):.15g}"
        try:
            return self._when(from_excel(float(value), self._epoch, timedelta=self._dated[style]))
        except (OverflowError, ValueError):
            return "#VALUE!"

    def _when(self, moment: object) -> str:
        self._effort.spend(1)
        if isinstance(moment, datetime) and moment.time() == time():
            moment = moment.date()
        return moment.isoformat() if isinstance(moment, date) else str(moment)


def _shared_strings(part: Iterable[Element]) -> list[str]:
    strings: list[list[str]] = []
    pieces: list[str] = []
    for name, _, text in part:
        if name == "si":
            strings.append(pieces := [])
        elif name == _PHONETIC:
            pieces = []
        elif name == "t":
            pieces += text
    return ["".join(pieces) for pieces in strings]


def _date_styles(part: Iterable[Element], effort: Effort) -> dict[str, bool]:
    """The styles for dates and times, each with whether it shows a length of time."""
    formats = {str(number): code for number, code in BUILTIN_FORMATS.items()}
    used: list[str] = []
    section = ""
    for name, attributes, _ in part:
        if name in ("numFmts", "cellStyleXfs", "cellXfs", "dxfs"):
            section = name
        elif (section, name) == ("numFmts", "numFmt"):
            formats[attributes["numFmtId"]] = attributes["formatCode"][:_LONGEST_FORMAT]
        elif (section, name) == ("cellXfs", "xf"):
            used.append(attributes.get("numFmtId", "0"))
    codes = {formats[each] for each in used if each in formats}
    effort.spend(sum(1 + len(code) / 8 for code in codes))
    dated = {code: is_timedelta_format(code) for code in codes if is_date_format(code)}
    return {str(style): dated[formats[each]] for style, each in enumerate(used) if formats.get(each) in dated}
