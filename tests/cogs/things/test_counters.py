"""`/counter`."""


async def test_a_counter_is_made_by_its_first_change_and_stepped_by_buttons(fasa):
    await fasa.refused("@ann /counter name:Water")
    made = await fasa.ok("@ann /counter name:Water change:2")
    assert made.fields["Value"] == "2"
    await fasa.restart()
    await fasa.press("bob", "-1", on=made)
    assert fasa.reread(made).fields["Value"] == "1"
    assert "Water" in await fasa.refused("@ann /counter name:Watr change:-1")
    assert (await fasa.ok("@ann /counter name:wat change:-5")).fields["Value"] == "0"
    assert (await fasa.ok("@gm /counter name:Water set:9 max:6")).fields["Value"] == "6 of 6"
    assert "Water is 0 again" in (await fasa.ok("@gm /undo")).text
    await fasa.ok("@gm /counter name:Water delete:true")
    assert (await fasa.press("ann", "+1", on=made)).refused


async def test_a_secret_counter_shows_nowhere_until_it_is_revealed(fasa):
    await fasa.refused("@ann /counter name:Mine set:1 secret:true")
    public = await fasa.ok("@gm /counter name:Doomsday set:41")
    assert (await fasa.ok("@gm /counter name:Doomsday secret:true")).ephemeral
    assert (await fasa.press("ann", "+1", on=public)).refused
    assert (await fasa.press("gm", "+1", on=public)).ephemeral
    assert fasa.reread(public).fields["Value"] == "41"
    assert await fasa.suggest("@ann /counter name:") == []
    assert "Doomsday" not in await fasa.refused("@ann /counter name:Doom") + (await fasa("@ann /item list")).text
    assert "42" not in (await fasa("@ann /log")).description.replace("\n", " ").split()
    assert (await fasa.ok("@gm /undo")).ephemeral
    assert (await fasa.ok("@ann /counter name:Doomsday change:1")).fields["Value"] == "1"
    await fasa.ok("@ann /counter name:Doomsday delete:true")
    revealed = await fasa.ok("@gm /counter name:Doomsday secret:false")
    assert (revealed.fields["Value"], revealed.ephemeral) == ("41", False)
