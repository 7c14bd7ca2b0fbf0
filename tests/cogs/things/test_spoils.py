"""*Loot* and *Keep*, after `/encounter end`."""

FIGHT = """
    @gm /encounter start party:true
    @gm /encounter add name:Thug stats:"STR 9, END 9, DEX 9" count:3 weapon:Revolver
    @gm /character equip item:Bite character:"Thug 1"
    @gm /damage target:"Thug 1, Thug 2" amount:200
"""
LURKER = """
    @gm /encounter add name:Lurker stats:"STR 9, END 9, DEX 9" weapon:Magnum hidden:true
    @gm /damage target:Lurker amount:200
"""


async def test_loot_takes_once_from_the_fallen_in_sight_even_after_a_restart(fasa):
    ended = await fasa.ok(FIGHT + LURKER + "@gm /encounter end")
    assert (ended.buttons, ended.more) == (["Loot", "Keep", "Details"], [])
    await fasa.restart()
    assert (await fasa.press("ann", "Loot", on=ended)).refused
    looted = await fasa.press("gm", "Loot", on=ended)
    assert (looted.description, looted.ephemeral) == ("The stash gains Revolver ×2.", False)
    again = await fasa.press("gm", "Loot", on=ended)
    assert (again.choices, again.ephemeral) == (["Thug 3"], True)
    await fasa.choose("gm", "Thug 3", on=again)
    assert (await fasa.press("gm", "Loot", on=ended)).refused
    assert "Revolver ×3" in (await fasa("@ann /item list")).text
    await fasa.ok("@gm /undo\n@gm /undo\n@gm /undo")
    assert "Revolver" not in (await fasa("@ann /item list")).text
    assert (await fasa.press("gm", "Loot", on=ended)).refused


async def test_keep_makes_an_npc_of_the_campaign_and_tells_the_players_nothing(fasa):
    ended = await fasa.ok(FIGHT + LURKER + "@gm /encounter end")
    await fasa.ok('@gm /encounter start\n@gm /encounter add name:"Thug 3" stats:"STR 1"')
    await fasa.restart()
    assert (await fasa.press("ann", "Keep", on=ended)).refused
    menu = await fasa.press("gm", "Keep", on=ended)
    assert (menu.ephemeral, menu.choices[0], len(menu.choices)) == (True, "Thug 3", 4)
    assert (await fasa.choose("gm", "Thug 3", on=menu)).title == "Thug is kept"
    assert (await fasa.choose("gm", "Lurker")).ephemeral
    assert "Revolver" in (await fasa.ok("@gm /item list character:Thug")).text
    assert "Magnum" not in (await fasa.press("gm", "Loot", on=ended)).text
    assert "Lurker" not in (await fasa("@ann /log")).text + (await fasa("@ann /character list")).text


async def test_a_fight_with_only_hidden_foes_offers_them_in_private(fasa):
    ended = await fasa.ok("@gm /encounter start party:true" + LURKER + "@gm /encounter end")
    (aside,) = ended.more
    assert (ended.buttons, aside.ephemeral) == (["Details"], True)
    assert (await fasa.press("gm", "Keep", on=aside)).title == "Lurker is kept"
