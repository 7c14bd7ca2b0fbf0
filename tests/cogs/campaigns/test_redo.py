"""`/redo`, and what an undo says."""

FIGHT = """
    @gm /encounter start party:true
    @gm /encounter add name:Guard like:Dalek
    @gm /encounter next
"""


async def test_an_undo_says_what_it_did_and_passed_over_and_its_button_survives_a_restart(fasa):
    await fasa.ok("@ann /roll dice:2d6 luck\n@gm /table roll name:climate\n@gm /roll dice:1d4 ambush secret:true")
    undone = await fasa.ok("@ann /undo")
    assert "Mira is deleted." in undone.text
    passed = undone.description.partition("Passed over: ")[2]
    assert ("climate" in passed, "luck" in passed, "ambush" in passed) == (True, True, False)
    await fasa.restart()
    assert (await fasa.press("bob", "Redo", on=undone)).refused
    assert "Mira is back." in (await fasa.press("ann", "Redo", on=undone)).text
    assert (await fasa.press("ann", "Redo", on=undone)).refused
    assert (await fasa("@ann /stat name:STR")).fields["Value"].startswith("10")


async def test_redo_goes_in_order_back_from_before_the_campaign(fasa):
    await fasa.ok('@ann /character set stats:"STR 11"')
    first = await fasa.ok("@gm /undo")
    assert "STR is 10 again" in first.text
    await fasa.refused("@ann /redo")
    await fasa.ok("@gm /undo\n@gm /undo")
    assert (await fasa.press("gm", "Redo", on=first)).refused
    await fasa.ok("@gm /redo\n@gm /redo")
    assert "STR is 11 again" in (await fasa.ok("@gm /redo")).text
    assert "no undo" in await fasa.refused("@gm /redo")
    assert "(undone)" not in (await fasa("@ann /log")).text


async def test_redo_is_refused_after_another_change_or_an_erasure(fasa):
    await fasa.ok('@ann /character set stats:"STR 11"\n@gm /undo\n@bob /character create name:Tom stats:"STR 3"')
    assert "changed since" in await fasa.refused("@gm /redo")
    await fasa.ok("@bob /privacy\n@bob press Erase\n@bob press Erase for good")
    assert "no longer stored" in await fasa.refused("@gm /redo")


async def test_outside_a_campaign_each_redoes_their_own(play):
    await play.ok('@ann /character create name:Mira game:fasa stats:"STR 10"\n@ann /roll dice:1d6')
    assert "Passed over" in (await play.ok("@ann /undo")).text
    await play.ok('@bob /character create name:Tom game:fasa stats:"STR 3"\n@ann /redo\n@ann /sheet')


async def test_an_undo_posts_the_prompt_again_only_if_players_would_see_it_differ(fasa):
    await fasa.ok(FIGHT)
    await fasa.ok("@gm /encounter add name:Zzyzx like:Dalek hidden:true initiative:0")
    hidden = await fasa.ok("@gm /undo")
    assert (hidden.ephemeral, list(hidden.more)) == (True, [])
    await fasa.ok("@gm /encounter next")
    for line in ("@gm /undo", "@gm /redo"):
        assert any("Turn" in each.fields for each in (await fasa.ok(line)).more)


async def test_a_public_undo_gives_no_sign_of_a_hidden_combatant(fasa):
    await fasa.ok(FIGHT + "@gm /encounter end")
    without = await fasa.ok("@gm /undo")
    await fasa.ok("@gm /encounter add name:Zzyzx like:Dalek hidden:true initiative:0\n@gm /encounter end")
    beside = await fasa.ok("@gm /undo")
    assert "Guard is back." in beside.text
    assert (beside.text, beside.buttons) == (without.text, without.buttons)


async def test_a_heal_says_what_it_healed(fasa):
    await fasa.ok("@gm /damage target:Mira amount:2")
    assert (await fasa("@gm /heal target:Mira amount:10")).title == "Mira heals 2 damage"
