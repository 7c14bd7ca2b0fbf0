"""`/character`, `/sheet` and `/stat`."""

import pytest


async def value(play, name, seat="ann"):
    return (await play(f"@{seat} /stat name:{name}")).fields["Value"].split()[0]


async def test_stats_are_read_however_they_are_typed(fasa):
    for name, stats in [
        ("D'Arcy", "str=10 end=12"),
        ("时间领主", "Strength: 10; Endurance: 12"),
        ("K-9", "STR 10, END 12"),
    ]:
        await fasa("@bob /character create", name=name, stats=stats)
        assert (await fasa("@bob /sheet")).title == name
        assert [await value(fasa, "str", "bob"), await value(fasa, "Endurance", "bob")] == ["10", "12"]
    assert "DEX" in await fasa.refused("@bob /stat name:AP")


async def test_a_bad_character_is_refused_whole(fasa):
    assert "already" in await fasa.refused('@bob /character create name:mira stats:"STR 1"')
    assert "64" in await fasa.refused(f'@bob /character create name:{"x" * 65} stats:"STR 1"')
    assert "gamemaster" in await fasa.refused('@bob /character create name:Spy npc:true stats:"STR 1"')
    await fasa.refused('@ann /character set stats:"STR 11, END lots"')
    assert await value(fasa, "STR") == "10"


async def test_set_changes_only_what_it_names_and_unset_removes(fasa):
    assert "STR 11 (was 10)" in (await fasa('@ann /character set stats:"strength 11, Yodelling 4"')).text
    await fasa.restart()
    assert [await value(fasa, name) for name in ("STR", "END", "yodel")] == ["11", "12", "4"]
    assert await fasa.suggest("@ann /character unset stats:STR, yo") == ["STR, Yodelling"]
    await fasa.ok("@ann /character unset stats:yodel, Strength")
    await fasa.refused("@ann /stat name:STR")


@pytest.mark.parametrize(
    "line",
    [
        'set stats:"STR 1" character:Mira',
        "unset stats:STR character:Mira",
        "rename name:Mine character:Mira",
        "give user:@bob character:Mira",
        "equip item:knife character:Mira",
        "describe notes:Hello character:Mira",
        "shortcut name:x dice:1d6 character:Mira",
        "use name:Mira",
        "delete name:Mira",
    ],
)
async def test_a_sheet_is_its_players_and_the_gamemasters_to_change(fasa, line):
    assert "@ann's to play" in await fasa.refused(f"@bob /character {line}")
    await fasa.ok(f"@gm /character {line}")


async def test_an_ambiguous_or_misspelt_name_gets_candidates(fasa):
    await fasa.ok('@ann /character create name:Miranda Voss stats:"STR 3"')
    assert "Mira or Miranda Voss" in await fasa.refused("@ann /character use name:mir")
    assert "Did you mean Mira" in await fasa.refused("@ann /character use name:Mera")
    assert (await fasa("@ann /character use name:MIRA")).title == "Mira is active"
    assert (await fasa("@ann /character use name:voss")).title == "Miranda Voss is active"


async def test_a_character_made_outside_a_campaign_is_copied_in(fasa):
    await fasa.ok('@bob #side /character create name:Tom game:fasa stats:"STR 14"')
    await fasa.refused("@ann /character use name:Tom")
    await fasa.ok('@bob /character use name:to\n@bob /character set stats:"STR 15"')
    assert await value(fasa, "STR", "bob") == "15"
    assert (await fasa("@bob #side /stat name:STR")).fields["Value"].startswith("14")


async def test_deleting_asks_first(fasa):
    asked = await fasa("@ann /character delete name:Mira")
    assert (asked.ephemeral, asked.buttons) == (True, ["Delete", "Cancel"])
    await fasa.press("ann", "Cancel")
    await fasa.ok("@ann /sheet\n@ann /character delete name:Mira")
    await fasa.restart()
    await fasa.press("ann", "Delete")
    assert "None yet" in (await fasa("@ann /character list")).text


async def test_a_button_rechecks_rights_after_a_handover(fasa):
    asked = await fasa("@ann /character delete name:Mira")
    await fasa.ok("@ann /character rename name:Romana II\n@ann /character give user:@bob")
    assert (await fasa.press("ann", "Delete", on=asked)).refused
    await fasa.refused("@ann /skill name:Stealth")
    assert (await fasa("@bob /sheet")).title == "Romana II"


async def test_the_sheet_shows_gear_notes_and_a_portrait(fasa):
    await fasa.ok("@ann /character equip item:staser\n@ann /character equip item:jelly baby count:5")
    await fasa.ok("@ann /character drop item:jelly count:2\n@ann /character describe")
    await fasa.submit("ann", notes="Owes *everyone*\nmoney", portrait="https://example.org/mira.png")
    sheet = await fasa("@bob /sheet character:Mira")
    assert sheet.ephemeral
    assert sheet.fields["Weapons"].startswith("Staser Pistol")
    assert "×3" in sheet.fields["Gear"]
    assert sheet.fields["Notes"] == "Owes *everyone*\nmoney"
    assert sheet.embeds[0].thumbnail.url == "https://example.org/mira.png"
    assert "link" in await fasa.refused("@ann /character describe portrait:javascript:alert(1)")
    assert not (await fasa("@ann /sheet share:true")).ephemeral


async def test_a_long_sheet_pages_and_a_longer_is_refused(fasa):
    skills = [f"Lore of {a}{b}{c}" for a in "bcdfg" for b in "aeiouyhjkl" for c in "mnpqrstvwx"]
    await fasa("@ann /character set", stats=", ".join(f"{name} 9" for name in skills[:250]))
    page = await fasa("@ann /sheet")
    seen = page.text
    while "Next page" in page.buttons:
        page = await fasa.press("ann", "Next page", on=page)
        seen += page.text
    assert "Previous page" in page.buttons
    assert all(name in seen for name in skills[:250])
    reply = await fasa("@ann /character set", stats=", ".join(f"{name} 9" for name in skills[250:]))
    assert "500 stats" in reply.description


async def test_lists_show_npcs_to_the_gamemaster_alone(fasa):
    await fasa.ok('@gm /character create name:The Master npc:true stats:"MNT 30"')
    assert "Master" in (await fasa("@gm /character list")).text
    assert "Master" not in (await fasa("@ann /character list")).text
    assert "Master" not in await fasa.refused("@ann /sheet character:mast")
    party = await fasa("@gm /character party")
    assert list(party.fields) == ["Mira"]
    assert "DEX 16" in party.fields["Mira"]


async def test_a_stat_that_looks_like_a_slip_is_pointed_out_and_arithmetic_is_refused(fasa):
    assert "If you meant Stealth" in (await fasa.ok('@ann /character set stats:"Stelth 5"')).text
    assert "If you meant STR" in (await fasa.ok('@bob /character create name:Tom stats:"Strenght 5"')).text
    imported = await fasa.ok("@bob /character import", file=("a.csv", b"Name,Ace\nDexterety,9\nEND,9"))
    assert "If you meant DEX" in imported.text
    assert "If you meant" not in (await fasa.ok('@ann /character set stats:"Basket Weaving 5, STR 11"')).text
    for stats in ("STR 10 + 2", "10 STR"):
        assert "not the name of a stat" in await fasa.refused(f'@ann /character set stats:"{stats}"')
