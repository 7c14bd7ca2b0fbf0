"""Someone who is added in the middle of a round changes nobody's turn."""


async def turns(play, count):
    replies = [await play.ok("@gm /encounter next") for _ in range(count)]
    return [(reply.fields["Round"], reply.fields["Turn"]) for reply in replies]


async def adding(play, options):
    """The turn, which must be the same before and after."""
    before = (await play.ok("@gm /encounter show")).fields["Turn"]
    await play.ok(f"@gm /encounter add {options}")
    assert (await play.ok("@gm /encounter show")).fields["Turn"] == before
    return before


async def test_a_time_lord_round_keeps_its_steps(play):
    await play.ok("""
        @gm /campaign start game:timelord
        @gm /encounter start
        @gm /encounter add name:Foe like:Guard count:2
        @gm /encounter next
    """)
    assert await adding(play, "name:Fast like:Guard initiative:99") == "Foe 1, Foe 2 · Declare"
    assert await turns(play, 3) == [("1", "Fast"), ("1", "Foe 1, Foe 2 · All act"), ("2", "Fast")]


async def test_a_first_foe_does_not_cut_a_timemaster_round_short(play):
    await play.ok("""
        @gm /campaign start game:timemaster
        @gm /encounter start
        @gm /encounter add name:Archer side:players
        @gm /encounter add name:Swordsman side:players
    """)
    assert "missiles" in (await turns(play, 2))[-1][1]
    await adding(play, "name:Foe like:Swordsman")
    assert await turns(play, 1) == [("1", "Swordsman, Foe · Step 8: Side A melee")]


async def test_the_surprised_keep_their_aftermath_phases(play):
    await play.ok("""
        @gm /campaign start game:aftermath
        @ann /character create name:Slow stats:"DFT 5, SPD 8"
        @bob /character create name:Quick stats:"DFT 5, SPD 8"
        @bob /character set stats:"DFT 15, SPD 12"
        @gm /encounter start
        @ann /encounter join
        @bob /encounter join surprised:true
        @gm /encounter next
    """)
    await adding(play, 'name:Fast stats:"DFT 1, SPD 40" surprised:false')
    assert ("1", "Quick · Phase 4, resolves on 3") in await turns(play, 2)
