"""What a campaign's export carries, and what its deletion leaves."""

import json

import pytest

from bot.store.folder import path_of
from rules.errors import Refusal
from rules.referee.transfer import picture_files
from rules.referee.transfer.campaigns import read_import


async def move_to_a_new_server(play):
    await play.bot.store.close()
    for each in files_of(play):
        each.unlink()
    await play.restart()


def files_of(play):
    path = path_of(play.data_dir, play.home)
    return list(path.parent.glob(f"{path.name}*"))


def archive(**members):
    whole = {"format": 1, "campaign": {"name": "K", "game": "fasa"}, "channel": 1, "records": [], "log": []}
    return json.dumps(whole | members).encode()


async def test_the_story_travels_with_the_maps_tables_and_npcs_that_it_uses(fasa, photo):
    await fasa.ok("@bob #other /campaign start game:fasa")
    for name, rows, hidden in (
        ("Loot", b"A ring\nA key", "false"),
        ("Unused", b"a\nb", "false"),
        ("Plots", b"a\nb", "true"),
    ):
        await fasa.ok(f"@bob #other /table import name:{name} hidden:{hidden}", file=("t.txt", rows))
    await fasa.ok(
        "@gm /table import name:Rooms hidden:true", file=("t.txt", b"1-3 A chest: [[Loot]]\n4+ A sack: [[Loot]]")
    )
    await fasa.ok("@gm /npc introduce name:Old Engin", picture=photo())
    await fasa.ok("@gm /note add name:Chart secret:true", file=photo("blue"))
    await fasa.ok("""
        @gm /note reveal name:Chart to:ann
        @gm /npc save name:Bravo stats:STR 11
        @gm /map new size:6x6
        @gm /map save name:Cellar
        @ann /say text:Onwards
    """)
    exported = await fasa.ok("@gm /campaign export")
    assert "1 note, 2 maps, 2 tables and 1 saved NPC" in exported.text
    (file,) = exported.files.items()
    recap = await fasa.ok("@ann /recap")

    await fasa.ok("@gm #again /campaign import", file=file)
    assert "Rooms 2" not in (await fasa.ok("@gm #again /table list")).text

    await move_to_a_new_server(fasa)
    await fasa.ok("@gm /campaign import", file=file)
    moved = await fasa.ok("@gm /recap")
    assert [moved.fields[name] for name in ("Notes", "Met", "Said")] == [
        recap.fields[name] for name in ("Notes", "Met", "Said")
    ]
    assert "handout.jpg" in (await fasa.ok("@gm /note show name:Chart")).files
    assert "portrait.jpg" in (await fasa.ok("@bob /sheet character:engin")).files
    assert (await fasa.ok("@gm /table roll name:Rooms")).fields["Result"].endswith(("A ring", "A key"))
    await fasa.refused("@bob /table roll name:Rooms")
    await fasa.refused("@bob /note show name:Chart")
    await fasa.ok("@gm /npc show name:Bravo\n@gm /map load name:Cellar")


async def test_an_import_replaces_no_table_of_the_servers(fasa):
    await fasa.ok("@gm /table import name:Loot", file=("t.txt", b"Ours\nOurs too"))
    table = {"name": "Loot", "dice": "1d2", "columns": ["Result"], "rows": [[1, 2, ["Theirs"]]]}
    arrived = await fasa.ok("@bob #other /campaign import", file=("k.json", archive(tables=[table])))
    assert "Loot 2" in arrived.more[0].text
    assert "Ours" in (await fasa.ok("@bob /table roll name:Loot")).fields["Result"]
    assert (await fasa.ok("@bob /table roll name:Loot 2")).fields["Result"] == "Theirs"


async def test_pictures_that_do_not_fit_go_separately_and_come_back(fasa, photo, monkeypatch):
    added = [await fasa.ok(f"@gm /note add name:{colour}", file=photo(colour)) for colour in ("red", "blue")]
    sizes = [len(each.files["handout.jpg"]) for each in added]
    monkeypatch.setattr(picture_files, "MAX_PICTURES_BYTES", max(sizes))
    exported = await fasa.ok("@gm /campaign export")
    assert "must go separately" in exported.text
    parts = [await fasa.press("gm", "Pictures"), await fasa.press("gm", "More pictures")]
    assert not parts[-1].buttons
    campaign, first, second = (next(iter(each.files.items())) for each in (exported, *parts))
    await move_to_a_new_server(fasa)
    assert "own file first" in await fasa.refused("@gm /campaign import", file=first)
    assert "lacks 2 pictures" in (await fasa.ok("@gm /campaign import", file=campaign)).more[0].text
    assert "yet to be imported" in (await fasa.ok("@ann /note show name:red")).text
    await fasa.refused("@ann /campaign import", file=first)
    assert "Still to come: 1" in (await fasa.ok("@gm /campaign import", file=first)).text
    assert "all its pictures" in (await fasa.ok("@gm /campaign import", file=second)).text
    for colour in ("red", "blue"):
        assert (await fasa.ok(f"@ann /note show name:{colour}")).files


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (archive(records=[{"kind": "note", "key": str(n), "body": {"name": "a"}} for n in range(1001)]), "1,000 notes"),
        (archive(records=[{"kind": "note", "key": "a", "body": {"name": "a", "text": "x" * 4001}}]), "4000"),
        (
            archive(tables=[{"name": "T", "dice": "1d6", "columns": ["R"], "rows": [[1, 2, ["a"]], [5, 6, ["b"]]]}]),
            "gap",
        ),
        (archive(tables=[{"name": "T", "dice": "1d2", "columns": ["R"], "rows": [[1, 2, []]]}]), "columns"),
        (archive(npcs=[{"name": "N", "game": "chess"}]), "Saved NPC 1"),
        (b"PK\x03\x04 and no more", "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_faulty_file_is_refused(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_import(data)


async def test_a_deleted_campaigns_log_leaves_the_disk_and_other_undo_stays(fasa):
    await fasa.ok("""
        @bob #other /campaign start game:fasa
        @bob #other /note add name:Kept text:here
        @ann /say text:Zanzibar
        @gm /campaign end
    """)

    def on_disk():
        return b"Zanzibar" in b"".join(each.read_bytes() for each in files_of(fasa))

    assert on_disk()
    await fasa.ok("@gm /campaign delete name:Keeno\n@gm press Delete")
    assert not on_disk()
    await fasa.ok("@bob #other /undo\n@gm /undo\n@gm /campaign link name:Keeno\n@ann /sheet")
    assert "Zanzibar" not in (await fasa.ok("@ann /log")).text
