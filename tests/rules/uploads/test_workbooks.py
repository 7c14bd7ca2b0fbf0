"""Workbooks as spreadsheets write them, and shapes that would cost far more to read than their size suggests."""

import zipfile
from datetime import date, datetime, time, timedelta
from io import BytesIO

import pytest
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

from rules.errors import Refusal
from rules.tables.files import read_file
from rules.uploads.workbook import read_workbook

LOOT = (
    '<row><c t="str"><v>d2</v></c><c t="str"><v>Item</v></c></row>'
    '<row><c><v>1</v></c><c t="str"><v>Gold</v></c></row>'
    '<row><c><v>2</v></c><c t="str"><v>Jet</v></c></row>'
)


def saved(book):
    book.save(out := BytesIO())
    return out.getvalue()


def workbook(*sheets, strings="", before=""):
    """From the XML of each sheet's rows. They are called A, B and so on, and the first is open."""
    book, out = Workbook(), BytesIO()
    book.remove(book.active)
    parts = {"xl/sharedStrings.xml": f"<sst>{strings}</sst>"}
    for number, rows in enumerate(sheets):
        book.create_sheet(chr(ord("A") + number))
        parts[f"xl/worksheets/sheet{number + 1}.xml"] = f"{before}<worksheet><sheetData>{rows}</sheetData></worksheet>"
    with zipfile.ZipFile(BytesIO(saved(book))) as old, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as new:
        for name, content in ({name: old.read(name) for name in old.namelist()} | parts).items():
            new.writestr(name, content)
    return out.getvalue()


def numbers(rows, columns):
    return "".join(f"<row>{f'<c><v>{row + 1}</v></c>' * columns}</row>" for row in range(rows))


@pytest.mark.parametrize("epoch", [WINDOWS_EPOCH, MAC_EPOCH])
def test_each_kind_of_value_reads_as_it_shows(epoch):
    shown = {
        "0": 0,
        "-7": -7,
        "0.3": 0.1 + 0.2,
        "True": True,
        "Zoë & <Tom>": "Zoë & <Tom>",
        "2024-01-03": date(2024, 1, 3),
        "2024-01-03T06:30:00": datetime.fromisoformat("2024-01-03T06:30"),
        "06:30:00": time(6, 30),
        "1 day, 2:00:00": timedelta(hours=26),
    }
    book = Workbook()
    book.epoch = epoch
    book.active.append([*shown.values(), None, CellRichText("A ", TextBlock(InlineFont(b=True), "bold"), " word")])
    assert read_workbook(saved(book)) == [[*shown, "", "A bold word"]]


def test_shared_strings_formulas_and_prefixes():
    strings = "<si><r><t>One_x000D_</t></r>\n  <r><t>two</t></r></si><si><t>扉</t><rPh><t>トビラ</t></rPh></si>"
    cells = '<x:c r="B2" t="s"><x:v>0</x:v></x:c><c t="s"><v>1</v></c><c><f>1+1</f><v>2</v></c><c s="0"/>'
    row = f'<x:row r="2">{cells}</x:row>'
    assert read_workbook(workbook(row, strings=strings)) == [[], ["", "One\ntwo", "扉", "2"]]


def test_a_hidden_sheet_is_passed_over():
    book = Workbook()
    book.create_sheet("Secret").append(["a", "b"])
    book["Secret"].sheet_state = "hidden"
    book.create_sheet("Open").append(["c", "d"])
    assert read_workbook(saved(book)) == [["c", "d"]]


def test_a_table_may_have_ten_thousand_rows_of_several_columns():
    (reading,) = read_file(workbook(numbers(10_000, 6)), "names.xlsx").readings
    assert (len(reading.table.entries), len(reading.table.columns)) == (10_000, 5)


@pytest.mark.parametrize(
    ("other", "cause"),
    [(lambda: numbers(9000, 50), "with this one open"), (lambda: numbers(11_000, 1), "10,000 rows")],
    ids=["wide", "long"],
)
def test_the_open_sheet_is_read_whatever_the_others_hold(other, cause):
    data = workbook(LOOT, other())
    assert read_workbook(data) == [["d2", "Item"], ["1", "Gold"], ["2", "Jet"]]
    batch = read_file(data, "book.xlsx", "Loot")
    assert [reading.table.name for reading in batch.readings] == ["Loot"]
    ((name, why),) = batch.unread
    assert name == "B"
    assert cause in why


def test_sheets_that_are_padded_with_styled_blanks_are_all_read():
    padding = ("<row>" + '<c s="0"/>' * 26 + "</row>") * 1000
    assert len(read_file(workbook(*[LOOT + padding] * 7), "book.xlsx").readings) == 7


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: workbook(f"<row>{'<c/>' * 17_000}</row>"), "16,384 cells"),
        (lambda: workbook("<x/>" * 600_000), "too many"),
        (lambda: workbook("<x>" * 100_000), "no spreadsheet writes"),
        (lambda: workbook("".join(f'<x a{number}=""/>' for number in range(6000))), "no spreadsheet writes"),
        (lambda: workbook(f'<x y="{"z" * 500_000}"/>'), "no spreadsheet writes"),
        (lambda: workbook("&a;", before='<!DOCTYPE worksheet [<!ENTITY a "b">]>'), "no spreadsheet writes"),
        (lambda: workbook('<row r="900000"><c><v>1</v></c></row>'), "500,000 cells"),
        (lambda: workbook('<row><c t="s"><v>0</v></c></row>' * 300, strings=f"<si><t>{'a' * 10**5}</t></si>"), "20 MB"),
    ],
    ids=["row", "elements", "depth", "names", "tag", "entities", "far cell", "one long string"],
)
def test_no_shape_is_expanded(make, cause):
    with pytest.raises(Refusal, match=cause):
        read_workbook(make())
