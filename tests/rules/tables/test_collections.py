"""Files that hold several tables, and tables that a reader could take the wrong way."""

import json
import zipfile
from io import BytesIO

import pytest
from openpyxl import Workbook

from rules.errors import Refusal
from rules.tables.files import read_file, read_pasted, write_table

NOTE = """---
tags: [prep]
---
# The wreck
Bring the map.

- Ask about Friday
- Print the deck plan

## Noises
| dice: 1d6 | Noise |
|:-:|-|
| 1 - 3 | A *slow* creak, [[Spells/Slow.md\\|slowing]] |
| 4 - 6 | `dice: 1d4|noform` bangs<br>and 1d6*10 or 1d4*10 rats |
^noises

## Salvage (d4)
1. **A flare** - damp
2. A key
   - of brass
3. `dice: 2d[[The wreck#^noises]]`
4. [[#Crew]], or `dice: [](the%20wreck.md#^salvage)`

^salvage

> [!note] Crew
> | d4 | Who | d4 | Who |
> |---|---|---|---|
> | 1 | Cook | 3 | Mate |
> | 2 | Pilot | 4 | [[Stowaway]] |

## Broken
| d6 | Result |
|-|-|
| 1-2 | A |
| 5-6 | B |
"""


def tables(batch):
    return {each.table.name: [" · ".join(entry.cells) for entry in each.table.entries] for each in batch.readings}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    out = BytesIO()
    with zipfile.ZipFile(out, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def workbook(**sheets):
    book, out = Workbook(), BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


def test_an_obsidian_note():
    batch = read_file(NOTE.encode(), "The wreck.md")
    assert tables(batch) == {
        "Noises": ["A slow creak, slowing", "[[1d4]] bangs and 1d6*10 or 1d4*10 rats"],
        "Salvage": ["A flare - damp", "A key; of brass", "[[Noises]]; [[Noises]]", "[[Crew]], or [[again]]"],
        "Crew": ["Cook", "Pilot", "Mate", "[[Stowaway]]"],
    }
    assert [each.table.dice for each in batch.readings] == ["1d6", "d4", "d4"]
    assert [each.table.name for each in batch.asides] == ["The wreck"]
    ((name, cause),) = batch.unread
    assert name == "Broken"
    assert "gap at 3-4" in cause


def test_a_hundred_tables_with_one_heading_are_named_by_the_heading_above():
    text = "".join(f"# Room {n}\n## Loot\n|d2|Result|\n|-|-|\n|1|A|\n|2|B{n}|\n" for n in range(100))
    assert tables(read_pasted(text)) == {f"Loot (Room {n})": ["A", f"B{n}"] for n in range(100)}


@pytest.mark.parametrize(
    ("filename", "text"),
    [
        ("a.txt", "Rain\n1-3 A\n4-6 B\n\nWind\nd4 Result\n1 C\n2-4 D"),
        ("a.csv", "Rain,\nd6,Result\n1-3,A\n4-6,B\n,\nWind,\nd4,Result\n1,C\n2-4,D"),
        ("a.tsv", "#Rain\n1\tA\n2\tB\n#Wind\n1\tC\n2\tD"),
        ("a.md", "# Rain\n- A\n- B\n# Wind\n* C\n* D"),
        ("a.md", "**Rain**\n\nd2|x|y\n-|-\n1|A\n\n2|B\n\n**Wind**\n\n1-2 C\n\n3 D"),
    ],
)
def test_tables_one_under_another(filename, text):
    assert tables(read_file(text.encode(), filename)) == {"Rain": ["A", "B"], "Wind": ["C", "D"]}


def test_a_row_is_named_by_its_line_in_the_file():
    with pytest.raises(Refusal, match="Row 7 has no result"):
        read_pasted("# A\n\ntext\n|d2|x|\n|-|-|\n|1|a|\n|2||", "x")


@pytest.mark.parametrize(
    ("filename", "text", "name", "dice", "rows"),
    [
        ("a.csv", "Ship,Port\nTern,Hull\nGull,Leith", "a", "1d2", ["Tern · Hull", "Gull · Leith"]),
        ("a.csv", "Ships\nShip,Port\nTern,Hull\nGull,Leith", "Ships", "1d2", ["Tern · Hull", "Gull · Leith"]),
        ("a.txt", "Ship\tPort\nTern\tHull\nGull\tLeith", "a", "1d2", ["Tern · Hull", "Gull · Leith"]),
        ("a.csv", "Tern,Hull\nGull,Hull\nAuk,Oban", "a", "1d3", ["Tern · Hull", "Gull · Hull", "Auk · Oban"]),
        ("a.txt", "Ships\n\nTern\nGull\nAuk", "Ships", "1d3", ["Tern", "Gull", "Auk"]),
        ("a.txt", "#Leaks, small\n1\tDrip (a, b)\n2\tJet (c, d)", "Leaks, small", "1d2", ["Drip (a, b)", "Jet (c, d)"]),
        (
            "a.md",
            "## Seas\n\nRoll + wind|Chance|Sea\n-|-|-\n1-70|0.7|Flat\n71-100|0.3|Wild",
            "Seas",
            "1d100",
            ["Flat", "Wild"],
        ),
        ("a.csv", "Foe,Weight,Damage\nRat,3,1-4\nOgre,1,2-12", "a", "1d4", ["Rat · 1-4", "Ogre · 2-12"]),
        ("a.md", "|d2|Result|\n|-|-|\n|1|A|and more|\n|2|B|", "a", "d2", ["A, and more", "B"]),
    ],
)
def test_headings_titles_and_chances(filename, text, name, dice, rows):
    batch = read_file(text.encode(), filename)
    assert (tables(batch), batch.readings[0].table.dice) == ({name: rows}, dice)


def test_every_sheet_of_a_workbook():
    data = workbook(Loot=[["d2", "Item"], [1, "Gold"], [2, "[[Gems]]"]], Gems=[["Jet"], ["Opal"]], About=[["Mine"]])
    batch = read_file(data, "book.xlsx")
    assert tables(batch) == {"Loot": ["Gold", "[[Gems]]"], "Gems": ["Jet", "Opal"]}
    assert [each.table.name for each in batch.asides] == ["About"]
    assert list(tables(read_file(data, "book.xlsx", "Hoard"))) == ["Hoard", "Gems"]


def foundry(name, *results, **more):
    return {"name": name, "results": [{"range": [n, n]} | each for n, each in enumerate(results, 1)], **more}


def test_a_list_of_foundry_tables_links_by_id_and_keeps_overlaps():
    chest = foundry("Chest", {"text": "Old name", "documentCollection": "RollTable", "documentId": "g1"})
    gems = foundry("Gems +1", {"text": "Jet", "range": [1, 2]}, {"text": "@UUID[RollTable.x]{Ore}"}, _id="g1")
    for text in json.dumps([chest, gems, {"name": "Axe"}]), "\n".join(map(json.dumps, [chest, gems, {"name": "Axe"}])):
        batch = read_pasted(text)
        assert tables(batch) == {"Chest": ["[[Gems +1 +0]]"], "Gems +1": ["Jet", "Jet; [[Ore]]"]}
        assert batch.readings[0].links == ["Gems +1"]
        assert [name for name, _ in batch.unread] == ["Axe"]


@pytest.mark.parametrize(
    ("markup", "words"),
    [
        ("[[/save dexterity dc=12]]", "dexterity save (DC 12)"),
        ("[[/save ability=con dc=15 format=long]]", "constitution save (DC 15)"),
        ("[[/skill perception 14]]", "perception check (DC 14)"),
        ("[[/check dex]]{a test of balance}", "a test of balance"),
        ("@Check[type:reflex|dc:20|basic:true]", "reflex check (DC 20)"),
        ("[[/damage 2d6 type=fire]]", "[[2d6]] fire"),
        ("[[/damage 1d6 + 2 cold & 1d4 acid average]]", "[[1d6 + 2]] cold and [[1d4]] acid"),
        ("@Damage[2d6[fire]]", "[[2d6]] fire"),
        ("[[/r 1d4[poison]]]{some}", "[[1d4]] poison"),
        ("[[/gmr 1d20 + @abilities.str.mod]]", "1d20 + @abilities.str.mod"),
        ("[[2d6*10]] coins", "[[2d6*10]] coins"),
        ("&amp;Reference[prone] &amp;Reference[condition=blinded]", "prone blinded"),
        ("@UUID[Compendium.a.b.Item.a1b2c3d4e5f6a7b8]{a rope}", "a rope"),
        ("@Compendium[a.spells.Light] @UUID[Actor.a1b2c3d4e5f6a7b8]", "Light (a Foundry link)"),
        ("[[lookup @name]]{It} flees", "It flees"),
    ],
)
def test_foundry_markup_is_made_readable(markup, words):
    assert tables(read_pasted(json.dumps(foundry("T", {"description": f"<p>{markup}</p>"})))) == {"T": [words]}


def test_overlaps_wait_and_then_give_every_row():
    batch = read_pasted("1-6 Fog\n4+ Sleet\n6 Roll twice", "Sky")
    (held,) = batch.overlapping
    assert not batch.readings
    assert "1-6 and 4+ overlap" in held.doubt
    assert [held.table.look_up(n).text for n in (3, 4, 6)] == ["Fog", "Fog; Sleet", "Fog; Sleet; Roll twice: [[twice]]"]
    assert read_file(write_table(held.table), "Sky.csv").readings[0].table == held.table


def test_a_zip_links_across_its_files_and_names_what_it_cannot_read():
    files = {
        "vault/Cave.md": "## Loot\n1. [[Sea#^loot]]\n2. Moss\n\n^loot",
        "vault/Sea.md": "## Loot\n1. Pearl\n2. Kelp\n\n^loot",
        "vault/Diary.md": "Nothing here.\nOr here.",
        "vault/.obsidian/app.json": "{}",
        "__MACOSX/._Cave.md": "\0",
        "map.png": "x",
        "bad.json": "{",
        "gems.xlsx": workbook(Gems=[["Jet"], ["Opal"]]),
    }
    batch = read_file(zipped(files), "all.zip")
    assert tables(batch) == {
        "gems": ["Jet", "Opal"],
        "Loot (Cave)": ["[[Loot (Sea)]]", "Moss"],
        "Loot (Sea)": ["Pearl", "Kelp"],
    }
    assert [name for name, _ in batch.unread] == ["bad.json", "map.png", "Diary"]


def sharing_a_part():
    with zipfile.ZipFile(BytesIO(workbook(A=[["a"]], B=[["b"]]))) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    parts["xl/_rels/workbook.xml.rels"] = parts["xl/_rels/workbook.xml.rels"].replace(b"sheet3.xml", b"sheet2.xml")
    return zipped(parts)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: zipped({"a.txt": "x" * 6 * 2**20}), "5 MB"),
        (lambda: zipped({f"{n}.txt": "x" for n in range(1001)}), "1,000 files"),
        (lambda: zipped({f"{n}.txt": "x" for n in range(501)}), "500 at most"),
        (lambda: zipped({"a.txt": "x"}, zipfile.ZIP_BZIP2), "Deflate"),
        (lambda: zipped({"a.md": "- x\n" * 200_000}), "Split it"),
        (lambda: zipped({"a.txt": "x"})[:40], "damaged"),
        (sharing_a_part, "stored as one"),
    ],
)
def test_an_upload_is_bounded(make, cause):
    with pytest.raises(Refusal, match=cause):
        read_file(make(), "all.zip")
