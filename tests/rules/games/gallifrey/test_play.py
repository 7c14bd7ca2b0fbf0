async def value(play, name):
    return (await play.ok(f"@ann /stat name:{name}")).fields["Value"]


async def test_a_first_evening(play):
    await play.ok("""
        @gm /campaign start game:gallifrey
        @gm /card flux card:fog
        @ann /character create name:Mira stats:"Dynamism 4, Stasis 3, Memory 5, Foresight 3, Cybernetics 2"
        @ann /card assign role:war card:master
        @ann /card assign role:fault card:cell
    """)
    even = await play.ok("@ann /skill name:cyber difficulty:2")
    assert [even.fields[name] for name in ("Roll", "Target", "Result")] == [
        "2 (a score: no dice)",
        "2 to beat (3 or more)",
        "stand-off",
    ]
    assert (await play.ok("@ann /save name:Stasis difficulty:3 modifier:edge")).fields["Result"].startswith("success")
    assert (await play.ok("@ann /card draw drawn:master way:reversed")).fields["Effect"] == "+3"
    turn = await play.ok("""
        @gm /encounter start
        @ann /encounter join
        @gm /encounter add name:Guard
        @gm /encounter next
    """)
    assert (turn.fields["Round"], turn.fields["Turn"]) == ("1", "Mira")
    blow = await play.ok("@ann /attack target:Guard weapon:sword")
    assert [blow.fields[name] for name in ("Target", "Damage", "Status")] == ["hidden", "1 injury", "wounded"]

    assert (await play.ok("@gm /damage target:Mira amount:5")).fields["Status"].startswith("dead")
    await play.refused("@ann /gallifrey regenerate")
    await play.ok("@gm /gallifrey regenerate character:Mira war:dawn fault:ghost")
    sheet = await play.ok("@ann /sheet")
    assert sheet.fields["Status"] == "unhurt"
    assert "War Card: The Dawn" in sheet.fields["Time Cards"]
    assert "Incarnation 1: The Master, The Cell" in sheet.fields["Acquired cards (2)"]
    await play.ok("@gm /gallifrey mind-bend character:Mira")
    assert await value(play, "Acquired Cards") == "0"


async def test_a_climactic_fight_of_three_rounds_with_a_restart(play):
    """Each exchange: Mira's 7 beats Stasis 5 by two, and Morvane's 7 beats Stasis 6 by one. Five injuries wound him."""
    await play.ok("""
        @gm /campaign start game:gallifrey
        @ann /character create name:Mira stats:"Dynamism 7, Stasis 6"
        @gm /encounter start
        @ann /encounter join
        @gm /encounter add name:Morvane stats:"Dynamism 7, Stasis 5"
        @gm /gallifrey fight depth:climactic players:wound foes:kill
    """)
    for number, (damage, status) in enumerate([("2", "injured"), ("2", "injured"), ("1", "out of action")], 1):
        assert (await play.ok("@gm /encounter next")).fields["Round"] == str(number)
        blow = await play.ok("@ann /attack target:Morvane")
        assert blow.fields["Damage"].split()[0] == damage
        assert blow.fields["Status"].startswith(status)
        assert await value(play, "Injuries") == str(number)
        if number == 1:
            await play.restart()
        if number < 3:
            await play.ok("@gm /encounter next")
    assert (await play.ok("@gm /stat name:Injuries character:Morvane")).fields["Value"] == "5"
    for line, left in (("@gm /encounter end", "2"), ("@ann /rest", "1"), ("@ann /rest care:Medicine 2", "0")):
        await play.ok(line)
        assert await value(play, "Injuries") == left


async def test_surprise_lasts_for_the_first_round(play):
    await play.ok("""
        @gm /campaign start game:gallifrey
        @ann /character create name:Mira stats:"Dynamism 4, Stasis 3"
        @gm /encounter start surprised:foes
        @ann /encounter join
        @gm /encounter add name:Guard count:2
        @gm /encounter next
    """)
    assert (await play.ok("@ann /attack target:Guard 1")).fields["Roll"] == "5 (a score: no dice)"
    assert (await play.ok("@gm /encounter next\n@gm /encounter next")).fields["Round"] == "2"
    assert (await play.ok("@ann /attack target:Guard 2")).fields["Roll"] == "4 (a score: no dice)"
    await play.ok("@gm /encounter add name:Dalek hidden:true")
    assert (await play.ok("@gm /card draw character:Dalek")).ephemeral


async def test_an_attack_draws_a_card_and_undo_takes_both_back(play):
    await play.ok("""
        @gm /campaign start game:gallifrey
        @ann /character create name:Mira stats:"Dynamism 9, Stasis 6"
        @bob /character create name:Oren stats:"Dynamism 2, Stasis 2"
    """)
    blow = await play.ok("@ann /attack target:Oren card:true")
    assert int(blow.fields["Roll"].split()[0]) == 9 + int(blow.fields["Effect"])
    assert blow.files
    await play.ok("@gm /undo")
    assert (await play.ok("@bob /stat name:Injuries")).fields["Value"] == "0"
    assert (await play.ok("@bob /card show")).fields["Deck"] == "36 left of 36"


async def test_a_bare_rest_does_not_kill_the_dying(play):
    rest = await play.ok("""
        @gm /campaign start game:gallifrey
        @ann /character create name:Mira stats:"Dynamism 3, Stasis 3"
        @bob /character create name:Oren stats:"Dynamism 4, Stasis 3"
        @bob /attack target:Mira modifier:kill
        @ann /rest
    """)
    assert (rest.title, rest.fields["Status"]) == ("Mira cannot rest yet", "out of action, dying · Injuries 4/3")
    assert (await play.ok("@ann /rest time:1 hour")).fields["Status"].startswith("dead")


async def test_an_acquired_card_counts_once_in_the_next_attack_or_contest(play):
    """The Master reversed is +2."""
    play_it = "@ann /card use card:master way:reversed"
    await play.ok(f"""
        @gm /campaign start game:gallifrey
        @gm /card flux card:The Fog
        @ann /character create name:Mira stats:"Dynamism 4, Stasis 4"
        @bob /character create name:Oren stats:"Dynamism 4, Stasis 6"
        @ann /card assign role:war card:The Master
        @gm /card assign role:war card:The Dawn character:Mira
        {play_it}
    """)
    assert (await play.ok("@ann /attack target:Oren")).fields["Roll"] == "6 (a score: no dice)"
    assert (await play.ok("@ann /skill name:Dynamism difficulty:4")).fields["Roll"] == "4 (a score: no dice)"
    defended = await play.ok(f"@gm /campaign adventure\n{play_it}\n@bob /attack target:Mira modifier:+2")
    assert defended.fields["Target"] == "6 to beat (7 or more)"
    contest = await play.ok(f"@gm /campaign adventure\n{play_it}\n@ann /skill name:Dynamism difficulty:4")
    assert (contest.fields["Roll"], "Draw a Time Card" in contest.buttons) == ("6 (a score: no dice)", False)
    assert (await play.ok("@ann /attack target:Oren")).fields["Roll"] == "4 (a score: no dice)"
