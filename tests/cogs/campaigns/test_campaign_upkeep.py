"""Taking up ended campaigns, ending stranded encounters, and each member's share of a server."""

from rules.referee.core.records import Campaign, Character


async def test_link_takes_up_the_campaign_that_ended_in_this_channel(fasa):
    await fasa.ok("@gm #side /campaign start game:timelord name:Other\n@gm /campaign end")
    assert (await fasa.ok("@gm /campaign link")).title == "This channel joins Keeno"


async def test_campaigns_of_one_name_can_be_told_apart(fasa):
    await fasa.ok("@gm /campaign end\n@gm /campaign start game:timelord name:Keeno\n@gm /campaign end")
    older, newer = sorted(await fasa.suggest("@gm #side /campaign link name:Kee"))
    assert (older[:21], newer[:25]) == ("Keeno #1 (fasa, ended", "Keeno #2 (timelord, ended")
    assert older in await fasa.refused("@gm #side /campaign link name:Keeno")
    await fasa.ok("@gm #side /campaign link", name=older)
    assert (await fasa("@ann #side /sheet")).title == "Mira"


async def test_a_deleted_threads_encounter_can_be_ended(fasa):
    await fasa.ok("@gm #general/cellar /encounter start\n@gm #general/cellar /encounter add name:Dalek")
    fasa.env.backend.delete_channel(fasa.id_of("#general/cellar"))
    await fasa.env.settle()
    await fasa.refused("@ann /encounter end")
    offer = await fasa("@gm /encounter end")
    assert offer.choices == ["1. Not begun: Dalek"]
    assert (await fasa.choose("gm", offer.choices[0], on=offer)).title == "The encounter is over"
    await fasa.ok('@gm /character create name:Dalek npc:true stats:"STR 10"')
    await fasa.refused("@gm /encounter end")


async def test_a_members_characters_block_nobody_else_and_a_manager_can_remove_them(fasa, monkeypatch):
    monkeypatch.setattr(Character, "share", 3)
    party = ("p.csv", b"Name,Game,STR\nA,fasa,10\nB,fasa,10\nC,fasa,10\n")
    await fasa.ok("@eve #lounge /character import", file=party)
    await fasa.ok("@eve #spare /campaign start game:fasa\n@eve #spare /encounter start")
    assert "Each member" in await fasa.refused("@eve #spare /encounter add name:Dalek")
    await fasa.ok('@bob /character create name:Tom stats:"STR 3"')
    await fasa.refused("@gm /manage remove user:@eve what:characters")
    assert "@eve: 3" in (await fasa("@admin /manage usage")).fields["Characters"]
    await fasa.ok("@admin #lounge /manage remove user:@eve what:characters\n@admin press Remove")
    await fasa.refused("@eve #lounge /sheet")
    await fasa.ok("@admin #lounge /undo\n@eve #lounge /sheet")


async def test_a_members_campaigns_can_be_deleted_by_them_or_removed_by_a_manager(fasa, monkeypatch):
    monkeypatch.setattr(Campaign, "share", 1)
    assert "/campaign delete" in await fasa.refused("@gm #side /campaign start game:fasa")
    assert "is running" in await fasa.refused("@gm /campaign delete name:Keeno")
    await fasa.ok("@admin /manage remove user:@gm what:campaigns\n@admin press Remove")
    await fasa.refused("@ann /campaign show")
    await fasa.ok("@admin /undo\n@ann /sheet\n@gm /campaign end")
    await fasa.refused("@bob /campaign delete name:Keeno")
    await fasa.ok("@gm /campaign delete name:Keeno\n@gm press Delete\n@gm #side /campaign start game:fasa")
    assert (await fasa("@admin /manage usage")).fields["Characters"].startswith("0 of")
