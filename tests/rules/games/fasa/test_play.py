"""The game through the real commands."""

MIRA = '@ann /character create name:Mira stats:"STR 10, END 12, DEX 16, CHA 13, MNT 15, ITN 11, Stealth 15"'


async def test_a_first_evening(play):
    await play.ok(f"@gm /campaign start game:fasa\n{MIRA}")
    fields = (await play("@ann /skill name:Stealth difficulty:IV rolled:3,4")).fields
    assert (fields["Target"], fields["Result"], fields["Chance"]) == ("8 or less", "marginal success", "72.2%")
    assert (await play("@ann /stat name:AP")).fields["Value"] == "9"
    assert (await play('@ann /stat name:"CURR OP END"')).fields["Value"] == "24"
    assert (await play("@gm /table roll name:climate rolled:4,5")).fields["Result"] == "Cool Temperate"
    fields = (await play.ok("@gm /encounter start\n@ann /encounter join\n@gm /encounter next")).fields
    assert (fields["Round"], fields["Turn"]) == ("1", "Mira")


async def test_three_rounds_against_a_dalek(play):
    await play.ok(
        f"""@gm /campaign start game:fasa
        {MIRA}
        @ann /character set stats:"Revolver 15"
        @ann /character equip item:Revolver
        @ann /stance stance:dodge
        @gm /encounter start
        @ann /encounter join
        @gm /encounter add name:Dalek
        @gm /encounter next
        @ann /encounter act action:aim"""
    )
    # Row +3, medium range -1, aim +2. 4D6 of 18, less 4D6 of 12 for the casing, leaves the Dalek 14 of 20.
    shot = await play("@ann /attack target:Dalek range:12 rolled:4,5,5,5,4,4,3,3,3,3")
    assert (shot.fields["Target"], shot.fields["Damage"], shot.fields["Status"]) == ("9 or less", "6", "wounded")
    dodged = await play.ok("@gm /encounter next\n@gm /attack target:Mira character:Dalek rolled:4,4")
    assert dodged.fields["Result"] == "failure (dodged)"

    await play.ok("@gm /encounter next\n@ann /attack target:Dalek rolled:5,5")
    await play.restart()
    # The dodge fails, so the column is -3 for evading and -1 for the DDF. Table A's 1, 2 is 14; she stays awake.
    hit = await play.ok("@gm /encounter next\n@gm /attack target:Mira character:Dalek rolled:5,4,2,3,1,2,1,2")
    assert (hit.fields["Target"], hit.fields["Damage"]) == ("hidden", "14")

    assert (await play("@gm /encounter next")).fields["Round"] == "3"
    # She saves to act, and a critical adds 2D6 of 7 to 4D6 of 16. The casing stops 8.
    last = await play("@ann /attack target:Dalek rolled:2,2,1,2,3,3,4,4,4,4,4,2,2,2,2")
    assert (last.fields["Damage"], last.fields["Status"]) == ("15", "dying")
    assert (await play('@ann /stat name:"MAX OP END"')).fields["Value"] == "10"
    assert (await play('@gm /stat name:"MAX OP END" character:Dalek')).fields["Value"] == "-1"


async def test_a_hidden_call_hides_what_a_power_costs(play):
    await play.ok(
        f"""@gm /campaign start game:fasa
        {MIRA}
        @ann /character set stats:"Telepathy 20"
        @gm /call name:Telepathy difficulty:III hide:true"""
    )
    answer = await play("@ann press Roll")
    assert (answer.fields["Status"], "Fatigue" in answer.text) == ("tired", False)


async def test_the_tardis_is_stored_and_a_jump_can_be_undone(play):
    await play.ok(
        f"""@gm /campaign start game:fasa
        {MIRA}
        @ann /character set stats:"Temporal Vehicle Operation V"
        @gm /fasa tardis set name:Wanderer location:Totter's Lane
        @gm /fasa tardis damage system:chameleon
        @ann /fasa tardis jump destination:Skaro rolled:3,3"""
    )
    await play.restart()
    sheet = await play("@bob /fasa tardis show")
    assert all(words in sheet.text for words in ("Wanderer", "Skaro", "Chameleon Circuit: minor damage"))
    assert "Totter's Lane" in (await play.ok("@gm /undo\n@bob /fasa tardis show")).text


async def test_the_tardis_suggests_only_what_can_be_done(play):
    await play.ok("@gm /campaign start game:fasa\n@gm /fasa tardis damage system:Chameleon Circuit")
    assert await play.suggest("@ann /fasa tardis repair system:") == ["Chameleon Circuit"]
    tasks = await play.suggest("@ann /fasa tardis task task:")
    assert ("Move rooms" in tasks, "Change disguise" in tasks) == (True, False)
    assert "major damage" in (await play.ok("@gm /fasa tardis damage severity:major")).text


async def test_a_procedure_leads_with_what_came_of_it(play):
    await play.ok("""
        @gm /campaign start game:fasa
        @ann /character create name:Mira stats:"END 14, General Medicine 15, Temporal Vehicle Operation 15"
        @bob /character create name:Tom stats:"END 14"
        @gm /damage target:Tom amount:30
    """)
    for line, outcome in (
        ("medic first-aid target:Tom rolled:3,3", "Tom will live."),
        ("medic treat target:Tom rolled:2,2", "twice the rate for 24 hours."),
        ("tardis jump destination:Skaro rolled:3,3", "It arrives as planned: Skaro."),
    ):
        assert outcome in (await play.ok(f"@ann /fasa {line}")).description.splitlines()[0]
