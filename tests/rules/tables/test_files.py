import json
import random
from contextlib import suppress
from datetime import date
from io import BytesIO

import pytest
from openpyxl import Workbook

from rules.dice.source import Dice
from rules.errors import Refusal
from rules.tables import files
from rules.tables.engine import Roller
from rules.tables.files import write_table

CORRIDOR = [("1-2", "Empty"), ("3-5", "A patrol"), ("6", "A locked door")]
RESULTS = [
    {"text": "Empty", "weight": 2, "range": [1, 2]},
    {"name": "", "description": "A&nbsp;<b>patrol</b>", "weight": 3, "range": [3.0, "5"]},
    {"text": "<p>A locked door</p>", "weight": 1, "range": [6, 6]},
]
FORMS = {
    "plain.csv": "d6,Result\n1-2,Empty\n3-5,A patrol\n6,A locked door\n",
    "bare.csv": "1-2,Empty\n3-5,A patrol\n6,A locked door\n",
    "titled.csv": "\ufeffCorridor;\r\n;\r\nD6;RESULT\r\n1 – 2;Empty\r\n3 – 5;A patrol \r\n6;A locked door\r\n;\r\n",
    "reversed.tsv": "Result\tRoll (1d6)\nA locked door\t6\nEmpty\t1 to 2\nA patrol\t03–05\n",
    "formatted.csv": "d6,Result\n1-2,Empty\n3-5,A patrol\n6.0,A locked door\n",
    "ends.csv": "Min,Max,Result\n1,2,Empty\n3,5,A patrol\n6,,A locked door\n",
    "weights.csv": "Result,Weight\nEmpty,2\nA patrol,3.0E+00\nA locked door,１\nTotal,6\n",
    "table.md": "# Corridor\n\n| **d6** | Result |\n|:--:|---|\n|1-2|Empty|\n|**3-5**|A patrol|\n6 | A locked door\n",
    "pdf.txt": "Corridor\nd6 Result\n1-2 Empty\n3-5 A patrol\nd6 Result\n6 A locked\ndoor\n",
    "web.txt": "1–2\n\nEmpty\n\n3–5\n\nA patrol\n\n6\n\nA locked door\n",
    "bullets.md": "- 1-2: Empty\n- 3-5: A patrol\n- 6. A locked door\n",
    "foundry.json": json.dumps({"name": "Corridor", "formula": "1d6", "results": RESULTS}),
    "weighted.json": json.dumps({"results": [result | {"range": None} for result in RESULTS]}),
}


def only(batch):
    for held in batch.overlapping:
        raise Refusal(held.doubt)
    (reading,) = batch.readings
    return reading


def read_file(*args):
    return only(files.read_file(*args))


def read_pasted(*args):
    return only(files.read_pasted(*args))


def rows(table):
    return [(str(entry.span), *entry.cells) for entry in table.entries]


def workbook(*cells):
    book, out = Workbook(), BytesIO()
    for row in cells:
        book.active.append(row)
    book.save(out)
    return out.getvalue()


@pytest.mark.parametrize("filename", FORMS)
def test_every_form_gives_the_same_table(filename):
    for table in read_file(FORMS[filename].encode(), filename).table, read_pasted(FORMS[filename], "x").table:
        assert rows(table) == CORRIDOR
        assert table.dice in ("d6", "1d6")


def test_a_workbook_with_a_margin():
    data = workbook([None, "Corridor"], [], [None, "d6", "Result"], *([None, *row] for row in CORRIDOR))
    table = read_file(data, "book.xlsx").table
    assert (table.name, rows(table)) == ("Corridor", CORRIDOR)


def test_the_name_is_the_one_given_or_the_title_or_the_file():
    assert read_file(FORMS["pdf.txt"].encode(), "a.txt", "Halls").table.name == "Halls"
    assert read_file(FORMS["pdf.txt"].encode(), "a.txt").table.name == "Corridor"
    assert read_file(FORMS["web.txt"].encode(), "long_halls.txt").table.name == "long halls"


@pytest.mark.parametrize(
    ("text", "dice", "expected"),
    [
        ("01–05 A\n06-95 B\n96-00 C", "1d100", [("1-5", "A"), ("6-95", "B"), ("96-100", "C")]),
        ("2 or less A\n3 to 11 B\n12+ C", "2d6", [("2 or less", "A"), ("3-11", "B"), ("12+", "C")]),
        ("3-10 A\n11-18 B", "3d6", [("3-10", "A"), ("11-18", "B")]),
        ("00-49 A\n50-99 B", "1d100-1", [("0-49", "A"), ("50-99", "B")]),
        ("d10\n1-9 A\n0 B", "d10", [("1-9", "A"), ("10", "B")]),
        ("d66\n11-36 A\n41-66 B", "1d6*10+1d6", [("11-36", "A"), ("41-66", "B")]),
        ("Rain, hard\n3 goblins\n2d6 rats", "1d3", [("1", "Rain, hard"), ("2", "3 goblins"), ("3", "2d6 rats")]),
        ("Weather\n* Rain\n  and wind\n* Sun", "1d2", [("1", "Rain and wind"), ("2", "Sun")]),
        ("1. Rain\n1. Sun", "1d2", [("1", "Rain"), ("2", "Sun")]),
        ("1 Rain, hard\n2 Sun, mild", "1d2", [("1", "Rain, hard"), ("2", "Sun, mild")]),
        (
            "1-2 A den of\n3 wolves\n3-4 A bag of\n50 coins",
            "1d4",
            [("1-2", "A den of 3 wolves"), ("3-4", "A bag of 50 coins")],
        ),
        ("1\n2 orcs\n2\n3 elves", "1d2", [("1", "2 orcs"), ("2", "3 elves")]),
        ("d2,Result\n1,Rain, hard\n2,Sun", "d2", [("1", "Rain, hard"), ("2", "Sun")]),
        ("d2\tWho\tMood\n1\tCook\t\n2\tGuard\tBored", "d2", [("1", "Cook", ""), ("2", "Guard", "Bored")]),
        ("Chance;Result\n12,5%;A\n87,5%;B", "1d200", [("1-25", "A"), ("26-200", "B")]),
    ],
)
def test_dice_and_rows_are_understood(text, dice, expected):
    table = read_pasted(text, "x").table
    assert (table.dice, rows(table)) == (dice, expected)
    assert read_file(write_table(table), "x.csv").table == table


def test_foundry_links_rolls_and_replacement():
    results = [
        {"text": "[[/r 2d6 # coins]] coins for @UUID[Actor.a]{the cook}", "range": [1, 1]},
        {"text": "Loot", "documentCollection": "RollTable", "range": [2, 2]},
        {"name": "Chest", "documentUuid": "RollTable.b", "range": [3, 3]},
    ]
    reading = read_pasted(json.dumps({"name": "Chest", "formula": "1d3", "replacement": False, "results": results}))
    assert rows(reading.table) == [("1", "[[2d6]] coins for the cook"), ("2", "[[Loot]]"), ("3", "[[again]]")]
    assert reading.draft.once


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("d6,Result\n3-Jan,Empty\n4-6,A patrol", "Row 2.*3-Jan.*date"),
        ("1-3,Empty\n06/04/2024,A patrol", "Row 2.*date"),
        ("d6,Result\n45294,Empty\n4-6,A patrol", "Row 2.*date"),
        ("d6 Result\n3-Jan Empty\n4-6 A patrol", "Row 2.*date"),
        ("d6,Result\n1-2,A\n5,B", "gap at 3-4.*gap at 6"),
        ("1-3 Empty\n3-6 A patrol", "1-3 and 3-6 overlap"),
        ("1 Empty\n3 A patrol", "gap at 2"),
        ("d6,Result\n1-2,A\n6-3,B", "row 3 runs backwards"),
        ("d6,Result\n1-2,A\n,B\n3-6,C", "Row 3 has no range"),
        ("d6,Result\n1-2,\n3-6,C", "Row 2 has no result"),
        ("d6,Result", "no rows"),
        ("Result,Weight\nA,n/a\nB,2", "Row 2.*weight"),
        ("Result,Weight\nA,1.000\nB,2", "Row 2.*weight"),
        ("1 [[0d0]] rats\n2 Nothing", "Row 1.*nothing to roll"),
        ("1-6 Roll twice", "cycle"),
        ('{"name": "A sword"}', "not one Foundry"),
        pytest.param("x\n" * 10_001, "10,000 rows", id="long"),
        pytest.param("x" * 2001, "too long", id="wide"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_pasted(text, "x")


def test_a_title_and_headings_are_no_rows():
    with pytest.raises(Refusal, match="no rows"):
        read_file(b"Corridor;\n;\nD6;RESULT\n", "a.csv")


def test_a_date_in_a_workbook_is_named():
    with pytest.raises(Refusal, match=r"Row 2.*date"):
        read_file(workbook(["d6", "Result"], [date(2024, 1, 3), "Empty"], ["4-6", "A patrol"]), "a.xlsx")


def test_an_export_holds_no_formula_or_date_and_reads_back():
    table = read_pasted('d6,Result,Weight\n1-3,=1+1,3-4\n4+,"@a, ""b""\nc",-x', "x").table
    exported = write_table(table)
    assert exported.decode("utf-8-sig").split("\r\n")[1] == '"1 to 3","\'=1+1","\'3-4"'
    assert read_file(exported, "x.csv").table == table


SCRAPS = [*(bytes([byte]) for byte in b'\n\r\t,;|"-+[]{}0 19d\x00\xff\xe9'), b"[[", b"]]", b"00", b"9" * 30, b"null"]


def mangled(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 5)):
        at = rng.randrange(len(data) + 1)
        data[at : at + rng.choice([0, 0, 1, 8])] = rng.choice([*SCRAPS, b"", data[at // 2 : at]])
    return bytes(data)


def test_fuzzed_files_give_a_table_that_rolls_and_exports_or_a_refusal():
    rng, read = random.Random(5), 0
    seeds = [(name, text.encode()) for name, text in FORMS.items()] + [("a.xlsx", workbook(*CORRIDOR))]
    for filename, data in seeds * 120:
        try:
            batch = files.read_file(mangled(data, rng), filename, "x")
        except Refusal:
            continue
        for table in (each.table for each in (*batch.readings, *batch.overlapping, *batch.asides)):
            read += 1
            assert read_file(write_table(table), "x.csv", table.name).table == table
            with suppress(Refusal):
                assert Roller(Dice(rng=rng), lambda *_: None).roll(table).text
    assert read > 100
