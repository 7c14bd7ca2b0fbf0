import csv
import zipfile
from datetime import date
from io import BytesIO, StringIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from rules.errors import Refusal
from rules.uploads.grid import read_grid, write_csv
from rules.uploads.text import read_json, read_text

GRID = [["d6", "Result"], ["1-5", "Empty, dark"], ["6", "A door"]]


def workbook(*rows):
    book, out = Workbook(), BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(out)
    return out.getvalue()


def zipped(name, content):
    out = BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return out.getvalue()


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        *[("Zoë 时间领主", name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")],
        ("Zoë’s café – ½ price, £3", "cp1252"),
        ("Größe ¿qué?", "cp1252"),
        ("Zoë's café", "mac_roman"),
        ("Zamknięte drzwi, pułapka, mały wąż", "cp1250"),
        ("Запертая дверь", "cp1251"),
        ("鍵のかかったドア", "cp932"),
    ],
)
def test_usual_encodings(words, encoding):
    text = f"d6;Result\n1-6;{words}\n"
    assert read_text(text.encode(encoding)) == text


@pytest.mark.parametrize(("words", "encoding"), [("一扇锁着的门", "gbk"), ("잠긴 문", "cp949"), ("上鎖的門", "big5")])
def test_a_doubtful_encoding_is_never_misread(words, encoding):
    try:
        text = read_text(f"1-6,{words}".encode(encoding))
    except Refusal as refusal:
        text = str(refusal)
    assert words in text or "UTF-8" in text


@pytest.mark.parametrize(
    "text",
    [
        'd6,Result\n1-5,"Empty, dark"\n6,A door',
        "d6;Result;\r\n1-5;Empty, dark;\r\n6;A door ;\r\n;;\r\n",
        "d6\tResult\r1-5\tEmpty, dark\r6\tA\xa0door\r",
        'd6, Result\n1-5, "Empty, dark" \n6, A door\n\n',
        '```csv\nd6,Result\n="1-5","Empty, dark"\n6,A door\n```\n',
    ],
)
def test_separators_and_line_ends(text):
    assert read_grid(text.encode()) == GRID


def test_accents_are_composed_but_a_heap_of_them_is_dropped():
    assert read_text(("Zoe\u0308 a" + "\u0301\u0316" * 500).encode()) == "Zoë a"


def test_blank_rows_keep_the_numbering():
    assert read_grid(b"sep=;\na;b,c\n\nd") == [["", ""], ["a", "b,c"], ["", ""], ["d", ""]]


def test_a_cover_sheet_is_not_taken_for_the_table():
    book, out = Workbook(), BytesIO()
    book.active.append(["Exported today"])
    book.create_sheet("Loot").append(["1-6", "Gold"])
    book.save(out)
    with pytest.raises(Refusal, match=r"several sheets.*Loot"):
        read_grid(out.getvalue())
    book.active = 1
    book.save(out := BytesIO())
    assert read_grid(out.getvalue()) == [["1-6", "Gold"]]


def test_a_workbook_reads_as_its_cells_show():
    data = workbook(["d6", "Result"], [], [6.0, " A door"], [date(2024, 1, 3), 1.5])
    assert read_grid(data) == [["d6", "Result"], ["", ""], ["6", "A door"], ["2024-01-03", "1.5"]]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: b",,\n,,", "no filled cells"),
        (lambda: b"a" * (2**20 + 1), "1 MB"),
        (lambda: b"a\n" * 10_100, "10,000 rows"),
        (lambda: b"a,b\n" * 5000 + b"," * 5000 + b"a", "cells"),
        (lambda: b"%PDF-1.7", "PDF"),
        (lambda: bytes(range(9)) * 50, "not a text file"),
        (lambda: b'a,b\n1,"open\n2,shut', "Row 2"),
        (lambda: "café".encode() + b" \xe9\x81", "UTF-8"),
        (lambda: zipped("xl/workbook.xml", " " * 21 * 2**20), "20 MB"),
        (lambda: zipped("content.xml", ""), "not an .xlsx"),
        (lambda: workbook(["a"])[:900], "damaged"),
    ],
)
def test_refusals_name_the_cause(make, cause):
    with pytest.raises(Refusal, match=cause):
        read_grid(make())


@pytest.mark.parametrize("text", ['{"a": 1,}', "[" * 100_000, "9" * 5000])
def test_broken_json_is_refused(text):
    with pytest.raises(Refusal, match="JSON"):
        read_json(text)


def test_a_spreadsheet_is_given_no_formula_or_date():
    risky = ["=1+1", "+2", "-x", "@SUM(A1)", "1-3", "3/4", "3 Jan", "007", "1e5", "TRUE"]
    (row,) = csv.reader(StringIO(write_csv([[*risky, -2, "Mira"]]).decode("utf-8-sig")))
    assert row == [*(f"'{cell}" for cell in risky), "-2", "Mira"]


CELLS = st.text("ab1 ,;|\t\n\"'=-+@/é", min_size=1, max_size=8).map(str.strip).filter(bool)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.lists(CELLS, min_size=2, max_size=2), min_size=1, max_size=4))
def test_written_csv_reads_back(rows):
    assert read_grid(write_csv(rows)) == rows
