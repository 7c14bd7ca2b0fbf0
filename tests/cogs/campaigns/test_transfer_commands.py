"""Characters and campaigns, out and in."""

import gzip
import json

PARTY = ("party.csv", b"Name,Game,STR,END\nTom Ash,fasa,14,15\nMira,fasa,3,3\n")


def only_file(reply):
    (file,) = reply.files.items()
    return file


async def test_a_character_travels_with_its_wounds_and_cards(fasa):
    await fasa.ok("@gm /damage target:Mira amount:3\n@gm /card assign role:war card:daleks character:Mira")
    file = only_file(await fasa("@ann /character export"))
    assert json.loads(file[1])["format"] == 1
    await fasa.ok("@bob #dm /character import", file=file)
    assert (await fasa("@bob #dm /sheet")).fields == (await fasa("@ann /sheet")).fields
    assert only_file(await fasa("@bob #dm /character export")) == file


async def test_importing_over_a_name_asks_first_and_can_be_undone(fasa):
    assert "not yours" in (await fasa("@bob /character import", file=PARTY)).description
    asked = await fasa("@ann /character import", file=PARTY)
    assert asked.title == "Replace Mira?"
    await fasa.refused("@ann /sheet character:Tom")
    await fasa.restart()
    done = await fasa.press("ann", "Replace")
    assert "STR 14, END 15" in done.text
    assert (await fasa("@ann /sheet")).title == "Tom Ash"
    assert (await fasa("@ann /stat name:STR character:Mira")).fields["Value"].startswith("3")
    await fasa.ok("@ann /undo")
    assert (await fasa("@ann /stat name:STR")).fields["Value"].startswith("10")


async def test_a_bad_or_large_file_changes_nothing(fasa):
    assert "Row 3" in (await fasa("@bob /character import", file=("a.csv", b"Name,STR\nA,1\nB,x"))).description
    assert "1 MB" in (await fasa("@bob /character import", file=("a.csv", b"x" * (2**20 + 1)))).description
    assert "1 character" in (await fasa("@gm /character list")).footer


async def test_a_member_can_make_two_thousand_characters(fasa):
    def crowd(count):
        return "crowd.csv", ("Name,STR\n" + "".join(f"Extra {n},9\n" for n in range(count))).encode()

    assert "2,000" in (await fasa("@bob /character import", file=crowd(2001))).description
    await fasa.ok("@bob /character import", file=crowd(2000))
    assert "2,000" in await fasa.refused('@bob /character create name:More stats:"STR 1"')
    assert len(await fasa.suggest("@bob /character use name:extra 1")) == 25
    assert "Next page" in (await fasa("@bob /character list")).buttons


async def test_a_campaign_moves_whole(fasa):
    await fasa.ok("""
        @gm /card draw
        @ann /roll dice:1d1000 rolled:737 secret:true
        @gm /encounter start
        @ann /encounter join
        @gm /encounter add name:Dalek count:2
        @gm /encounter next
        @gm /damage target:Dalek 1 amount:3
    """)
    await fasa.refused("@ann /campaign export")
    exported = await fasa("@gm /campaign export")
    assert exported.ephemeral
    name, data = only_file(exported)
    await fasa.ok("@gm #dm /campaign import", file=(name, gzip.compress(data)))
    for line in ("/sheet character:Mira", "/sheet character:Dalek 1", "/card show", "/encounter show"):
        assert (await fasa(f"@gm #dm {line}")).fields == (await fasa(f"@gm {line}")).fields
    assert "737" in (await fasa("@gm #dm /log")).text
    await fasa.refused("@gm #dm /undo")
    await fasa.ok("@gm #dm /encounter next")


async def test_a_bad_campaign_file_changes_nothing(fasa):
    name, data = only_file(await fasa("@gm /campaign export"))
    assert "belongs to Keeno" in (await fasa("@gm /campaign import", file=(name, data))).description
    for bad, cause in [
        (data[:-20], "breaks"),
        (data.replace(b'"format": 1', b'"format": 2'), "newer"),
        (data.replace(b'"kind": "active"', b'"kind": "channel"'), "nothing called"),
        (data.replace(b'"stats"', b'"stets"'), "Record"),
        (gzip.compress(b" " * 41 * 2**20, 1), "40 MB"),
        (b'{"format": 1, "name": "Mira"}', "not a campaign"),
    ]:
        assert cause in (await fasa("@gm #side /campaign import", file=(name, bad))).description
    await fasa.refused("@gm #side /campaign show")
