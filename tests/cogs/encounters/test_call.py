from tests.support.fights import messages


async def test_each_player_answers_a_call_once_however_late(fight):
    call = await fight.ok("@gm /call name:steal difficulty:V")
    assert (call.title, call.pings) == ("A call for Stealth", ["@ann", "@bob"])
    await fight.restart()
    assert (await fight.press("ann", "Roll", on=call)).fields["Target"] == "7 or less"  # level V against V
    await fight.ok('@ann /character create name:Spare stats:"Stealth 28"')
    assert "have answered" in (await fight.press("ann", "Roll", on=call)).text
    assert "no active character" in (await fight.press("eve", "Roll", on=call)).text
    assert (await fight.press("bob", "Roll", on=call)).title.startswith("Tom")
    await fight.ok("@gm /undo")
    assert not (await fight.press("bob", "Roll", on=call)).refused


async def test_a_hidden_difficulty_is_in_no_reply_button_or_log(fight):
    call = await fight.ok("@gm /call name:Stealth who:@ann difficulty:VII modifier:gloom -1 hide:true")
    assert call.pings == ["@ann"]
    assert "for @ann" in (await fight.press("bob", "Roll", on=call)).text
    answer = await fight.press("ann", "Roll", on=call)
    assert (answer.fields["Target"], answer.fields["Chance"]) == ("hidden", "hidden")
    assert "VII" in (await fight.press("gm", "Details", on=answer)).text
    await fight.ok("@ann /log")
    for message in messages(fight):
        assert not any(word in f"{message.text}{message.components}" for word in ("VII", "gloom"))


async def test_a_call_that_nobody_could_answer_is_refused_to_the_gamemaster(fight):
    await fight.refused("@gm /call name:Stealth difficulty:XX")
    await fight.refused("@gm /call name:Zzzzz")
    assert "Only the gamemaster" in await fight.refused("@ann /call name:Stealth")
    call = await fight.ok("@gm /call name:END save:true\n@gm /call name:END")
    await fight.ok("@gm /undo")
    assert "undone" in (await fight.press("ann", "Roll", on=call)).text


async def test_a_call_can_name_a_character_who_need_not_be_active(fight):
    await fight.ok('@ann /character create name:Spare stats:"Stealth 28"')
    call = await fight.ok("@gm /call name:Stealth character:mir")
    assert call.pings == ["@ann"]
    assert (await fight.press("bob", "Roll", on=call)).refused
    assert (await fight.press("ann", "Roll", on=call)).title == "Mira: Stealth"
    assert "has no player" in await fight.refused("@gm /call name:Stealth character:Guard")
    assert "Leave out" in await fight.refused("@gm /call name:Stealth character:Mira who:@bob")
