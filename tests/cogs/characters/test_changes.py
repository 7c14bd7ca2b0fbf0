"""Signed numbers that change a figure, and lists where one name is usual."""


async def test_a_signed_number_changes_a_stat_and_a_copied_npcs(fasa):
    changed = await fasa.ok('@ann /character set stats:"STR +1, Stealth -2, Bluffing +3, DEX 9"')
    assert changed.description.splitlines()[:2] == ["STR 11 (was 10)", "Stealth 13 (was 15)"]
    assert "is 11, and cannot be -9" in await fasa.refused('@ann /character set stats:"STR -20"')
    await fasa.ok('@gm /encounter start\n@gm /encounter add name:Twin like:Mira stats:"STR +2"')
    await fasa.ok('@gm /npc save name:Triplet character:Twin stats:"STR += 2"\n@gm /encounter add name:Triplet')
    assert (await fasa("@gm /stat name:STR character:Twin")).fields["Value"].startswith("13")
    assert (await fasa("@gm /stat name:STR character:Triplet")).fields["Value"].startswith("15")


async def test_a_list_adds_each_combatant_unless_something_has_the_whole_name(fasa):
    await fasa.ok('@gm /encounter start\n@gm /npc save name:"Smith, John" stats:"STR 9"')
    assert (await fasa.ok('@gm /encounter add name:"Dalek, Cyberman"')).title == "Dalek, Cyberman join"
    assert (await fasa.ok("@gm /stat name:STR character:Cyberman")).fields["Value"]
    assert (await fasa.ok('@gm /encounter add name:"Smith, John"')).title == "Smith, John joins"
    await fasa.ok('@gm /encounter add name:"2 Cybermen, Sontaran x2"')
    await fasa.ok('@gm /encounter add name:"2 Thugs, Thug" stats:"STR 5"')
    await fasa.ok('@gm /encounter remove name:"Cyberman 2, Thug 3"')
    assert (await fasa.ok('@gm /encounter add name:"7 of Nine" stats:"STR 5"')).title == "7 of Nine joins"
    await fasa.refused('@gm /encounter add name:"60 Daleks, 60 Cybermen"')
    assert "Dalek, Cyberman" in await fasa.suggest('@gm /encounter add name:"Dalek, Cyberm"', key="value")
    await fasa.ok('@bob /character create name:Tom stats:"STR 9, DEX 9"')
    await fasa.refused('@bob /encounter join character:"Mira, Tom"')
    assert (await fasa.ok('@gm /encounter join character:"Mira, Tom"')).title == "Mira, Tom join"


async def test_a_party_sheet_with_no_characters_is_refused(fasa):
    for text in ("Name,Game,STR,END\n", "Name,Game\n", "Party\nName,Job,Hat\n,,\n"):
        assert "headings" in await fasa.refused("@bob /character import", file=("party.csv", text.encode()))


async def test_gear_is_equipped_and_dropped_by_the_list_and_its_numbers_change(play):
    await play.ok('@gm /campaign start game:timelord\n@ann /character create name:Ace stats:"Strength 3"')
    await play.ok('@ann /character equip item:"sword, 3 grenades, Rope"')
    await play.ok('@ann /character equip item:Rod numbers:"wounds 2"')
    assert "3 Wounds" in (await play.ok('@ann /character equip item:Rod numbers:"wounds +1"')).description
    await play.ok('@ann /character drop item:"Rod, 2 grenades, rope"')
    assert (await play("@ann /item list character:Ace")).description.splitlines() == ["Ace", "sword", "grenade"]
