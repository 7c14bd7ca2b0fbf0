"""`/undo`, `/log` and `/privacy`."""

import csv
import io
import json


async def strength(play):
    return (await play("@gm /stat name:STR character:Mira")).fields["Value"].split()[0]


async def test_the_gamemaster_undoes_one_change_after_another(fasa):
    await fasa.ok('@ann /character set stats:"STR 11"\n@ann /roll dice:1d6\n@gm /character delete name:Mira')
    await fasa.press("gm", "Delete")
    await fasa.restart()
    assert (await fasa("@gm /undo")).title == "Undone: Deleted Mira"
    assert await strength(fasa) == "11"
    assert "STR is 10 again" in (await fasa("@gm /undo")).text
    assert await strength(fasa) == "10"
    await fasa.ok("@gm /undo\n@gm /undo")
    await fasa.refused("@gm /campaign show")
    assert "no change" in await fasa.refused("@gm /undo")


async def test_the_end_of_a_campaign_can_be_undone_by_its_gamemaster(fasa):
    await fasa.ok("@gm /campaign end")
    await fasa.refused("@ann /undo")
    await fasa.ok("@gm /undo")
    assert await strength(fasa) == "10"


async def test_a_player_undoes_only_their_own_change_that_nothing_rests_on(fasa):
    await fasa.refused("@bob /undo")
    await fasa.ok("@gm /card draw")
    assert "not yours" in await fasa.refused("@ann /undo")
    await fasa.ok('@ann /character set stats:"STR 11"\n@bob /character create name:Tom stats:"STR 3"\n@ann /undo')
    assert await strength(fasa) == "10"
    await fasa.ok('@ann /character set stats:"STR 12"\n@gm /save name:STR character:Mira')
    assert "builds on" in await fasa.refused("@ann /undo")
    await fasa.ok("@ann /skill name:Stealth")
    assert "Dice" in await fasa.refused("@ann /undo")


async def test_undo_is_by_channel_and_keeps_what_others_changed_since(fasa):
    await fasa.ok('@ann /character set stats:"STR 11"\n@ann #general/cellar /character set stats:"END 20"\n@gm /undo')
    assert await strength(fasa) == "10"
    assert (await fasa("@ann /stat name:END")).fields["Value"].startswith("20")
    await fasa.ok('@ann /character set stats:"STR 12"\n@ann #general/cellar /character set stats:"STR 13"')
    assert "depends on" in await fasa.refused("@gm /undo")
    await fasa.ok("@gm #general/cellar /undo\n@gm /undo")
    assert await strength(fasa) == "10"


async def test_undo_does_not_make_two_of_one_name(fasa):
    await fasa.ok('@ann /character rename name:Nyssa\n@bob #general/cellar /character create name:Mira stats:"STR 1"')
    assert "taken" in await fasa.refused("@gm /undo")


async def test_undoing_a_private_change_stays_private(fasa):
    await fasa.ok('@gm /character create name:Omega npc:true stats:"STR 29"')
    assert (await fasa("@gm /undo")).ephemeral
    assert "Omega" not in (await fasa("@ann /log")).text


async def test_an_undone_roll_stays_in_the_log(fasa):
    await fasa.ok("@ann /skill name:Stealth rolled:3,4\n@gm /undo")
    assert "Mira: Stealth (undone)" in (await fasa("@bob /log")).text


async def test_the_log_pages_filters_and_exports(fasa):
    await fasa.ok('@bob /character create name:Tom stats:"STR 3"')
    for number in range(12):
        await fasa("@bob /roll", dice=f"1d6 try{number:02}")
    await fasa("@bob /character rename", name="=HYPERLINK(1)")
    page = await fasa("@ann /log")
    assert page.text.index("try11") < page.text.index("try10")
    older = await fasa.press("ann", "Older")
    assert "try00" in older.text
    assert "try11" not in older.text
    assert "try11" in (await fasa.press("ann", "Newest")).text
    assert "try" not in (await fasa("@bob /log character:Mira")).text
    await fasa.ok("@bob /save name:STR")
    (data,) = (await fasa.press("ann", "Export")).files.values()
    cells = [cell for row in csv.reader(io.StringIO(data.decode("utf-8-sig"))) for cell in row]
    assert not any(cell.startswith("=") for cell in cells)
    assert any(cell.startswith("'=HYPERLINK(1)") for cell in cells)


async def test_privacy_shows_exports_and_erases(fasa):
    await fasa.ok("""
        @ann /character describe notes:Quillfeather
        @gm /campaign gm user:@ann
        @ann /roll dice:1d6 Marigold
        @bob /character create name:Tom stats:"STR 3"
    """)
    shown = await fasa("@ann /privacy")
    assert (shown.ephemeral, shown.fields["Characters"], shown.fields["Campaigns that you run"]) == (
        True,
        "Mira",
        "Keeno",
    )
    files = (await fasa.press("ann", "Export")).files
    assert "Quillfeather" in [record.get("notes") for record in json.loads(files["my-records.json"])["records"]]
    assert b"Marigold" in files["my-journal.csv"]
    await fasa.ok("@ann press Erase\n@ann press Erase for good")
    assert (await fasa("@ann /privacy")).buttons == []
    assert (await fasa("@bob /sheet")).title == "Tom"
    await fasa.refused("@gm /undo")
    stored = b"".join(path.read_bytes() for path in fasa.data_dir.rglob("*.sqlite3*"))
    ann = fasa.id_of("@ann")
    for trace in (b"Quillfeather", b"Marigold", str(ann).encode(), ann.to_bytes(8, "big")):
        assert trace not in stored


async def test_an_undo_does_not_repeat_the_tips_of_what_it_undid(fasa):
    await fasa.ok("@ann /character delete name:Mira\n@ann press Delete")
    undone = await fasa.ok("@ann /undo")
    assert (undone.title, undone.description) == ("Undone: Deleted Mira", "Mira is back.")
