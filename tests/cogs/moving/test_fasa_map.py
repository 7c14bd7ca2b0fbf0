"""FASA on the tactical map: action points, range, and the book's example of line of sight."""

from tests.support.fights import targets
from tests.support.mapped import arm, mapped, put, where

SHOT = "@ann /odds target:Guard weapon:Staser Pistol"


async def test_squares_cost_action_points_by_pace_and_direction(play):
    await mapped(play, "fasa", Mira="A1", Guard="T20")
    await play.ok("@gm /encounter next")
    for order, cost in (
        ("to:C4", "4 AP"),
        ("to:B2", "1.5 AP"),
        ("to:B2 pace:evade", "3 AP"),
        ("to:A3 pace:crawl", "6 AP"),
        ("to:A1 facing:w", "1 AP"),
        ("to:A19 pace:run", "9 AP"),
    ):
        assert (await play.ok(f"@ann /move {order}")).fields["Cost"] == cost
        await play.ok("@ann /undo")
    far = await play.refused("@ann /move to:A12")
    assert "as far as A10" in far
    assert "pace:run" in far
    assert (await play.ok("@ann /move to:A3 pace:run")).fields["AP"] == "0 left"
    assert "too few action points" in await play.refused("@ann /move to:A4")
    assert "/move" in await play.refused("@ann /encounter act action:Move")


async def test_range_counts_diagonals_and_a_typed_one_overrides_it(play):
    await mapped(play, "fasa", draw=["wall at:A6:T6"], Mira="A1", Guard="C4", Far="H1", Walled="A8")
    await arm(play, "Mira", "Staser Pistol")
    assert targets(await play.ok("@gm /encounter next")) == ["Guard · 4 squares", "Far · 7 squares"]
    assert (await play.ok("@ann /attack target:Guard rolled:5,5")).fields["Range"].startswith("4 squares")
    assert "no line of sight" in await play.refused("@ann /attack target:Walled")
    assert (await play.ok("@ann /attack target:Walled range:9 rolled:5,5")).fields["Range"] == "9 squares"
    assert "no line of sight" in await play.refused("@ann /odds target:Walled")
    assert "/move to:Guard" in await play.refused("@ann /attack target:Guard weapon:Fist")
    await put(play, "Guard", "B2")
    assert "point blank" in (await play.ok("@ann /attack target:Guard weapon:Fist rolled:5,5")).text


async def test_the_cyberman_behind_the_console_and_the_master_in_the_way(play):
    await mapped(play, "fasa", draw=["cover at:E1"], Mira="A1", Guard="F1", Master="C5")
    assert "half concealed -1" in (await play.ok(SHOT)).text
    assert "concealed" not in (await play.ok("@gm /odds character:Guard target:Mira weapon:Staser Pistol")).text
    await play.ok("@gm /encounter act action:Kneel character:Guard")
    assert "mostly concealed -3" in (await play.ok(SHOT)).text
    await play.ok("@gm /encounter act action:Go prone character:Guard")
    assert "neither can see" in await play.refused(SHOT)
    assert "neither can see" in await play.refused("@gm /odds character:Guard target:Mira weapon:Staser Pistol")
    await play.ok("@gm /encounter act action:Stand character:Guard")
    await put(play, "Master", "C1")
    assert "Master is standing in the line" in await play.refused(SHOT)
    await play.ok("@gm /encounter act action:Kneel character:Master\n" + SHOT)


async def test_by_post_a_move_waits_for_the_round_and_comes_before_the_shot(play):
    await mapped(play, "fasa", pace="post", draw=["wall at:B1:B2"], Mira="A1", Guard="H3")
    await arm(play, "Mira", "Staser Pistol")
    await play.ok("@gm /encounter next")
    assert "There is a view from A3" in await play.refused("@ann /encounter declare target:Guard")
    assert (await play.ok("@ann /move to:A4")).fields["Cost"] == "3 AP"
    await play.ok("@ann /encounter declare target:Guard")
    assert await where(play, "Mira") == "A1"
    text = (await play.ok("@gm /encounter resolve")).text
    assert text.index("Mira moves to A4") < text.index("Mira attacks Guard")


async def test_a_dodger_springs_to_a_square_that_shelters_them_and_otherwise_stays(play):
    await mapped(play, "fasa", draw=["wall at:C3:C9"], Mira="B2", Guard="H2")
    await play.ok("@ann /stance stance:dodge")
    shot = "@gm /attack character:Guard target:Mira weapon:Staser Pistol rolled:1,1"
    assert "springs aside" in (await play.ok(shot)).text
    assert "no line of sight" in await play.refused(shot)
    await put(play, "Mira", "N14")
    assert "springs aside" not in (await play.ok(shot)).text
    assert await where(play, "Mira") == "N14"
    await put(play, "Guard", "O14")
    await play.ok("@gm /attack character:Guard target:Mira weapon:Fist rolled:1,1")
    assert (await where(play, "Mira")).startswith("M")


async def test_no_tackle_is_offered_through_a_wall(play):
    await mapped(play, "fasa", draw=["wall at:B1:B9"], Mira="A1", Guard="C1")
    assert "Flying tackle (all AP)" not in (await play.ok("@gm /encounter next")).choices
    await put(play, "Guard", "A5")
    assert "Flying tackle (all AP)" in (await play.ok("@ann /encounter act action:Talk")).choices
