"""`/campaign`, but for its files."""


async def test_threads_follow_their_channel_and_other_channels_must_be_linked(fasa):
    assert (await fasa("@ann #general/cellar /stat name:STR")).fields["Value"].startswith("10")
    assert "/campaign start" in await fasa.refused("@ann #side /campaign show")
    await fasa.refused("@ann #side /campaign link")
    assert await fasa.suggest("@gm #side /campaign link name:k") == ["Keeno"]
    await fasa.ok("@gm #side /campaign link")
    shown = await fasa("@bob #side /campaign show")
    assert (shown.title, shown.fields["Channels"], shown.fields["Party"]) == ("Keeno", "#general #side", "Mira")


async def test_two_campaigns_share_nothing(fasa):
    assert "Keeno" in await fasa.refused("@bob /campaign start game:timelord")
    assert (await fasa("@bob #side /campaign start game:timelord name:keeno")).title.startswith("keeno 2")
    await fasa.refused("@ann #side /sheet")
    await fasa.refused("@gm #side /campaign end")
    await fasa.ok('@ann #side /character create name:Mira stats:"Strength 3"')


async def test_gamemasters_are_appointed_or_taken_over(fasa):
    await fasa.refused("@ann /campaign gm user:@ann")
    assert "needs a gamemaster" in await fasa.refused("@gm /campaign gm remove:true")
    assert (await fasa("@gm /campaign gm user:@bob")).fields["Gamemaster"] == "@gm and @bob"
    await fasa.ok("@admin /campaign gm\n@admin /campaign gm user:@gm remove:true")
    assert (await fasa("@ann /campaign show")).fields["Gamemaster"] == "@bob and @admin"
    await fasa.refused("@gm /character party")


async def test_an_ended_campaign_frees_its_channel_and_can_be_taken_up_again(fasa):
    await fasa.refused("@ann /campaign end")
    await fasa.ok("@gm /campaign end\n@bob /campaign start game:gallifrey")
    await fasa.refused("@ann /sheet")
    await fasa.ok("@gm #side /campaign link name:Keeno")
    assert (await fasa("@ann #side /sheet")).title == "Mira"


async def test_a_dm_can_hold_a_campaign(play):
    await play.ok('@ann #dm /campaign start game:fasa\n@ann #dm /character create name:Solo stats:"DEX 16"')
    assert [path.parent.name for path in play.data_dir.rglob("*.sqlite3")] == ["dms"]


async def test_an_adventures_end_offers_what_was_earned(fasa):
    await fasa.refused("@ann /character improve")
    await fasa.ok("@ann /skill name:Stealth rolled:1,1\n" * 3)
    await fasa.refused("@ann /campaign adventure")
    ended = await fasa("@gm /campaign adventure name:The Ark")
    assert ended.title == "Adventure 2: The Ark"
    offered = await fasa.press("ann", "Improve my character")
    assert any("Stealth" in choice for choice in offered.choices)
    assert (await fasa.choose("ann", offered.choices[0], on=offered)).title.startswith("Mira improves")
