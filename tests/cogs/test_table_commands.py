import pytest

from rules.referee.tables.records import OwnTable

CORRIDOR = ("corridor.csv", b"d6,Result\n1-2,Empty\n3-5,A patrol\n6,A locked door\n")


@pytest.fixture
async def table(play):
    await play.ok("@gm /campaign start game:fasa")
    return play


async def test_a_books_tables_need_no_set_up(play):
    reply = await play("@ann /table roll name:fasa/climate rolled:4,5")
    assert (reply.fields["Roll"][0], reply.fields["Result"]) == ("9", "Cool Temperate")
    assert (await play("@ann /table roll name:climate modifier:-20")).fields["Result"] == "Desert"
    await play.restart()
    assert (await play.press("ann", "Roll again")).fields["Result"] == "Desert"
    assert "11-12: Arctic" in (await play("@ann /table show name:fasa/climate")).text
    assert "Page 2 of" in (await play.ok("@ann /table list\n@ann press Next page")).footer
    assert "number" in await play.refused("@ann /table roll name:fasa/climate modifier:lots")
    assert "Only a gamemaster" in await play.refused("@ann /table add")
    assert not list(play.data_dir.rglob("*.sqlite3"))


async def test_in_a_campaign_its_own_games_tables_come_first(table):
    reply = await table("@ann /table roll name:critical-hit rolled:6,6,6")
    assert (reply.title, len(reply.fields["Roll"].split("\n"))) == ("fasa/critical-hit", 3)
    assert (await table("@ann /table roll name:timemaster/hit-location")).title == "timemaster/hit-location"
    assert (await table.suggest("@ann /table roll name:hit", key="value"))[0] == "fasa/critical-hit"
    assert "fasa/climate" in await table.refused("@ann /table roll name:climet")
    assert "built in" in await table.refused("@gm /table delete name:climate")


async def test_import_roll_export_replace_and_delete(table):
    assert "Only a gamemaster" in await table.refused("@ann /table import", file=CORRIDOR)
    understood = (await table("@gm /table import", file=CORRIDOR)).text
    assert "3 rows, d6" in understood
    assert "3-5: A patrol" in understood
    await table.restart()
    assert (await table("@ann #side /table roll name:corr count:2 rolled:1,6")).fields[
        "Result"
    ] == "Empty\nA locked door"

    ((name, exported),) = (await table("@gm /table export name:corridor")).files.items()
    await table("@gm /table import name:Copy", file=(name, exported))
    assert (await table("@gm /table export name:Copy")).files == {"Copy.csv": exported}

    other = ("corridor.txt", b"Dust")
    assert "replace:true" in await table.refused("@gm /table import", file=other)
    assert "Row 1" in await table.refused("@gm /table import replace:true", file=("corridor.csv", b"3-Jan,A\n4-6,B"))
    await table("@gm /table import replace:true", file=other)
    assert (await table("@gm /table roll name:corridor")).fields["Result"] == "Dust"
    await table.ok("@gm /undo\n@gm /table delete name:corridor\n@gm press Delete")
    await table.refused("@ann /table roll name:corridor")
    await table.ok("@gm /undo")
    assert (await table("@ann /table roll name:corridor rolled:3")).fields["Result"] == "A patrol"


async def test_a_hidden_table_is_the_gamemasters_but_can_be_linked_to(table):
    await table("@gm /table add hidden:true")
    await table.submit("gm", name="Traitors", rows="@everyone **the cook**, in [[climate]] lands")
    await table("@gm /table add name:Rumours")
    assert "yet to add" in (await table.submit("gm", rows="1 It is [[Traitors]]\n2 See [[Omens]]")).text

    assert (await table("@gm /table roll name:Traitors")).ephemeral
    assert not (await table("@gm /table roll name:Traitors secret:false")).ephemeral
    for line in ("roll name:trait", "show name:traitor", "export name:traitorz", "set name:trait hidden:false"):
        assert "Traitors" not in await table.refused(f"@ann /table {line}")
    assert "Traitors" not in (await table("@ann /table list")).text
    assert not [name for name in await table.suggest("@ann /table roll name:trait") if "Traitors" in name]

    reply = await table("@ann /table roll name:Rumours rolled:1,1,1,1")
    assert reply.fields["Result"] == "It is @everyone **the cook**, in Desert lands"
    assert "Traitors" not in reply.text
    assert not reply.pings

    await table.ok("@ann #side /campaign start game:fasa name:Mine\n@ann #side /table add name:Peek")
    assert (await table.submit("ann", rows="[[Traitors]]")).refused
    await table.refused("@ann #side /table show name:Traitors")
    await table.ok("@gm #lobby /table show name:Traitors\n@admin /table show name:Traitors")

    await table("@gm /table add name:Omens")
    refusal = (await table.submit("gm", rows="Crows, and [[rumours]]")).text
    assert "cycle" in refusal
    assert (await table.press("gm", "Edit and try again")).form.boxes["Rows"]["value"] == "Crows, and [[rumours]]"
    await table.ok("@gm /table set name:Traitors hidden:false\n@ann /table roll name:Traitors")


async def test_drawing_without_replacement_lasts_until_a_reset(table):
    await table("@gm /table import once:true", file=CORRIDOR)
    first = await table("@ann /table roll name:corridor count:2")
    assert first.footer == "1 row left"
    await table.restart()
    last = await table("@bob /table roll name:corridor")
    assert {*first.fields["Result"].split("\n"), last.fields["Result"]} == {"Empty", "A patrol", "A locked door"}
    assert "/table reset" in await table.refused("@bob /table roll name:corridor")
    await table.ok("@gm /table reset name:corridor\n@bob /table roll name:corridor count:3")
    climates = (await table("@ann /table roll name:climate count:5 unique:true")).fields["Result"]
    assert len(set(climates.split("\n"))) == 5


async def test_the_largest_table_and_the_most_tables(table, monkeypatch):
    monkeypatch.setattr(OwnTable, "share", 1)
    rows = "\n".join(f"Row number {n} of a long list" for n in range(1, 10_001))
    assert "10,000 rows" in (await table("@gm /table import", file=("long.txt", rows.encode()))).text
    assert "Row number 21 " in (await table.ok("@ann /table show name:long\n@ann press Next page")).text
    assert (await table("@ann /table roll name:long count:100")).files["reply.txt"].count(b"Row number") == 100
    assert "Make room" in await table.refused("@gm /table import", file=CORRIDOR)


async def test_an_export_of_more_than_a_megabyte_imports_again(fasa):
    rows = "".join(f"Row {number} {'x' * 500}\n" for number in range(2040))
    await fasa.ok("@gm /table import", file=("Long.txt", rows.encode()))
    exported = await fasa.ok("@gm /table export name:Long")
    again = await fasa.ok("@gm /table import", file=("Long.zip", exported.files["Long.zip"]))
    assert again.title == "Replaced Long"  # with no replace:true, so its rows are the same
