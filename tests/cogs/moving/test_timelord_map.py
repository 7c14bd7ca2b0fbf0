"""Time Lord on a plan of areas: the book's examples of movement, crowding and grenades."""

from tests.support.mapped import arm, mapped, put, where


async def test_five_areas_at_move_three_must_beat_two(play):
    await mapped(play, "timelord", Mira="A1", Guard="T20")
    short = await play.ok("@ann /move to:A3")
    assert (short.fields["Cost"], "Roll" in short.fields) == ("2 difficulty", False)
    await play.ok("@ann /undo")
    dash = await play.ok("@ann /move to:A6 rolled:4,1")
    assert dash.fields["Target"].startswith("2 to beat")
    assert await where(play, "Mira") == "A6"
    await play.ok("@gm /undo\n@ann /move to:A6 rolled:3,1")
    assert await where(play, "Mira") == "A3"


async def test_two_even_areas_and_one_of_scree_come_to_four(play):
    await mapped(play, "timelord", draw=["scree at:A4"], Mira="A1", Guard="T20")
    await play.ok("@gm /encounter next")
    assert (await play.ok("@ann /move to:A4 rolled:6,1")).fields["Cost"] == "4 difficulty"
    assert "By the book Mira could not make this move now" in (await play.ok("@ann /move to:A5")).text
    assert await where(play, "Mira") == "A5"


async def test_a_typed_blow_walks_to_a_target_who_is_within_a_walk(play):
    await mapped(play, "timelord", Mira="A1", Guard="A3", Sentry="A6")
    await arm(play, "Mira", "sword")
    await play.ok("@gm /encounter next")
    assert "out of reach" in await play.refused("@ann /attack target:Sentry")
    assert await where(play, "Mira") == "A1"
    blow = await play.ok("@ann /attack target:Guard")
    assert "Mira moves to A3" in blow.text
    assert blow.fields["Range"].startswith("0 areas")
    await play.ok("@gm /undo")
    assert await where(play, "Mira") == "A1"


async def test_a_typed_blow_works_straight_after_try_a_fight(play):
    await play.ok("@gm /campaign start game:timelord\n@gm press Try a fight")
    blow = await play.ok('@gm /attack character:Wren target:"Guard 1"')
    assert blow.title == "Wren attacks Guard 1: knife"
    assert await where(play, "Wren") == await where(play, "Guard 1")


async def test_a_grenade_that_overshoots_catches_whoever_is_there(play):
    await mapped(play, "timelord", Mira="A1", Guard="A4", Beyond="A6", Near="A3")
    text = (await play.ok('@ann /attack target:Guard weapon:grenade modifier:"at area" rolled:6,6')).text
    assert "goes off at A5" in text
    assert ("Beyond" in text, "Near" in text) == (True, False)


async def test_a_sixth_in_an_area_crowds_it(play):
    await mapped(play, "timelord", Mira="A1", Aa="A2", Bb="A2", Cc="A2", Dd="A2", Ee="A2")
    assert "crowded" in (await play.ok("@ann /move to:A2")).text
    assert "crowded area" in (await play.ok("@ann /attack target:Aa weapon:pistol")).text


async def test_a_pursuer_follows_a_quarry_who_has_moved(play):
    await mapped(play, "timelord", pace="post", Mira="A1", Guard="A3", Ally="A2")
    await arm(play, "Mira", "sword")
    await put(play, "Ally", "B2")
    await play.ok("""
        @gm /encounter next
        @ann /encounter declare target:Guard
        @gm /encounter declare character:Guard target:Ally
    """)
    assert "Mira attacks Guard" in (await play.ok("@gm /encounter resolve")).text
    assert await where(play, "Mira") == "B2"
