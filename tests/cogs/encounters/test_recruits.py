async def test_stock_characters_are_numbered_on_and_go_when_it_ends(fight):
    assert "Dalek" in await fight.suggest("@gm /encounter add name:dal")
    assert await fight.suggest("@ann /encounter add name:dal") == []
    assert (await fight.ok("@gm /encounter add name:dalek count:2")).title == "Dalek 1, Dalek 2 join"
    assert (await fight.ok("@gm /encounter add name:Dalek")).title == "Dalek 3 joins"
    assert (await fight.ok('@gm /encounter add name:Guard stats:"END 5"')).title == "Guard 2 joins"
    await fight.ok('@gm /encounter add name:Sek like:Dalek stats:"MNT 29"')
    assert (await fight.ok("@gm /stat name:MNT character:Sek")).fields["Value"].startswith("29")
    assert "Did you mean Dalek" in await fight.refused("@gm /encounter add name:Dalk")
    assert "place in the order only" in (await fight.ok("@gm /encounter add name:Zqx")).text
    await fight.ok("@gm /encounter end")
    assert "no character" in await fight.refused("@gm /sheet character:Sek")
    await fight.ok("@gm /undo\n@gm /sheet character:Sek")


async def test_a_campaigns_npc_comes_as_itself_and_names_stay_apart(fight):
    await fight.ok("""
        @gm /character create name:Marshal npc:true stats:"END 10, DEX 3"
        @gm /encounter add name:marshal
        @gm /damage target:Marshal amount:4
    """)
    assert "already" in await fight.refused("@gm /encounter add name:Marshal")
    assert "already" in await fight.refused("@ann /encounter join")
    assert "already" in await fight.refused('@bob #general/aside /character create name:guard stats:"STR 1"')
    assert "already" in await fight.refused("@gm #general /character rename name:Mira character:Guard")
    assert (await fight.ok('@gm /encounter add name:Mira stats:"END 1"')).title == "Mira 2 joins"
    await fight.ok('@bob /character create name:Ace game:timelord stats:"Strength 3"')
    assert "timelord character" in await fight.refused("@bob /encounter join")
    assert "timelord character" in await fight.refused("@ann /attack target:Ace")
    await fight.ok("@gm /encounter end")
    assert (await fight.ok("@gm /stat name:Wounds character:Marshal")).fields["Value"] == "4"


async def test_saved_npcs_come_back_unhurt_in_any_campaign_of_their_game(fight):
    await fight.ok("""
        @gm /damage target:Guard amount:5
        @gm /npc save name:Veteran character:Guard
        @gm /npc save name:Urchin stats:"END 4, DEX 14"
        #side
        @gm /campaign start game:fasa
        @gm /encounter start
        @gm /encounter add name:vete count:2
    """)
    assert (await fight.ok("@gm /stat name:CURR OP END character:Veteran 2")).fields["Value"] == "74"
    assert (await fight.ok("@gm /npc list")).description.split() == ["Urchin", "Veteran"]
    assert "replaces" in (await fight.ok('@gm /npc save name:urchin stats:"END 6"')).text
    assert "END 6" in (await fight.ok("@gm /npc show name:Urchin")).text
    await fight.ok("@gm /npc delete name:Veteran")
    assert await fight.suggest("@gm /npc show name:") == ["urchin"]
    assert "Only the gamemaster" in await fight.refused("@ann /npc list")
    assert await fight.suggest("@ann /npc show name:") == []

    await fight.ok("#other\n@ann /campaign start game:fasa")
    assert "None yet" in (await fight.ok("@ann /npc list")).text
    await fight.ok("#far\n@gm /campaign start game:timelord")
    assert "None yet" in (await fight.ok("@gm /npc list")).text


async def test_a_word_that_several_stock_characters_share_is_a_name_of_its_own(fasa):
    await fasa.ok("@gm /encounter start")
    added = await fasa.ok("@gm /encounter add name:Guard count:3")
    assert added.title == "Guard 1, Guard 2, Guard 3 join"
    assert "Citadel Guard or Citadel Guard Captain" in added.description
    assert "could be" in await fasa.refused("@gm /encounter add name:Cyber")


async def test_saved_npcs_are_shared_within_a_campaign_and_further_by_choice(fasa):
    await fasa.ok("""
        @gm /campaign gm user:@bob
        @bob /npc save name:Villain stats:"END 9"
        @bob /npc save name:Porter stats:"END 4" share:true
    """)
    assert await fasa.suggest("@gm /npc show name:") == ["Villain", "Porter"]
    await fasa.ok("@ann #side /campaign start game:fasa")
    assert await fasa.suggest("@ann #side /npc show name:") == ["Porter"]
    assert "Ask them" in await fasa.refused("@ann #side /npc delete name:Porter")
    await fasa.ok('@ann #side /npc save name:Porter stats:"END 7"')
    assert "END 7" in (await fasa.ok("@ann #side /npc show name:Porter")).text
    assert "END 4" in (await fasa.ok("@bob #general /npc show name:Porter")).text
