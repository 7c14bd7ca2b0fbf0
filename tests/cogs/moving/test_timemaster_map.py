"""Timemaster on hexes: the movement charts, sight, the field of fire, and weapons that spread."""

import pytest

from tests.support.mapped import arm, mapped, put, where
from tests.support.taps import Taps

SHOT = "@ann /odds target:Guard weapon:Revolver"


@pytest.mark.parametrize(
    ("scale", "hexes"),
    [
        ("5 ft", {"crawl": 3, "walk": 5, "run": 15, "sprint": 30}),
        ("25 ft", {"walk": 1, "run": 3, "sprint": 6}),
        ("10 yd", {"walk": 1, "run": 3, "sprint": 5}),
    ],
)
async def test_each_pace_covers_the_charts_hexes(play, scale, hexes):
    await mapped(play, "timemaster", size="3x40", scale=scale, Mira="A1", Guard="C40")
    for pace, count in hexes.items():
        assert f"as far as A{count + 1}" in await play.refused(f"@ann /move to:A{count + 2} pace:{pace}")


async def test_terrain_slows_and_woods_screen(play):
    await mapped(play, "timemaster", size="1x20", draw=['"light woods" at:A2:A9'], Mira="A1 s", Guard="A12")
    assert "no line of sight" in await play.refused(SHOT)
    assert "as far as A5" in await play.refused("@ann /move to:A6")
    assert (await play.ok("@ann /move to:A5")).fields["Cost"] == "25 ft"


@pytest.mark.parametrize(
    ("terrain", "cost"),
    [
        ("light woods", "2 moves"),
        ("heavy woods", "3 moves"),
        ("broken ground", "2 moves"),
        ("swamp", "2 moves"),
        ("building", "1 move"),
    ],
)
async def test_infantry_pay_the_terrain_and_movement_table(play, terrain, cost):
    await mapped(play, "timemaster", size="1x9", scale="10 yd", draw=[f'"{terrain}" at:A2'], Mira="A1 s", Guard="A9")
    assert (await play.ok("@ann /move to:A2 pace:run")).fields["Cost"] == cost


async def test_cavalry_cross_broken_ground_and_keep_out_of_woods(play):
    draw = ['"broken ground" at:A2', '"light woods" at:A3']
    await mapped(play, "timemaster", size="1x9", scale="10 yd", draw=draw, Mira="A1 s", Guard="A9")
    await play.ok("@ann /stance stance:mounted")
    assert (await play.ok("@ann /move to:A2 pace:gallop")).fields["Cost"] == "2 moves"
    assert "no way to A3" in await play.refused("@ann /move to:A3 pace:gallop")


async def test_a_heavy_weapon_is_hindered_by_its_targets_woods(play):
    await mapped(play, "timemaster", size="1x9", scale="10 yd", draw=['"heavy woods" at:A5'], Mira="A1 s", Guard="A5")
    assert "heavy woods -30" in (await play.ok("@ann /odds target:Guard weapon:Machine gun")).text


async def test_range_cover_and_turning_come_from_the_map(play):
    await mapped(play, "timemaster", draw=["cover at:A6"], Mira="A1 s", Guard="A7")
    ahead = (await play.ok(SHOT)).text
    assert ("range 30 ft" in ahead, "behind cover -30" in ahead, "turning" in ahead) == (True, True, False)
    await put(play, "Mira", "A1 se")
    assert "turning" not in (await play.ok(SHOT)).text
    await put(play, "Mira", "A1 ne")
    assert "turning -20" in (await play.ok(SHOT)).text
    assert "out of reach" in await play.refused("@ann /attack target:Guard weapon:Sword")


async def test_a_shotgun_and_a_stray_grenade_spare_no_friend(play):
    await mapped(play, "timemaster", Mira="E1 s", Guard="E5", Ally="E6", Wide="A5", Beyond="E12")
    assert (await play.ok("@ann /attack target:Guard weapon:Shotgun rolled:98")).title.startswith(
        "Mira attacks Guard and Ally"
    )
    await put(play, "Ally", "A1")
    text = (await play.ok("@ann /attack target:Guard weapon:Grenade rolled:98,10")).text
    assert "goes off at E10" in text
    assert "Beyond" in text


async def test_leaving_a_melee_without_the_initiative_is_struck_from_behind_first(play):
    await mapped(play, "timemaster", Mira="E5 s", Guard="E6 n")
    await arm(play, "Guard", "Club")
    taps = Taps(play)
    await taps.begin()
    for seat, label, *faces in (
        ("gm", "All foes attack"),
        ("gm", "Next"),
        ("ann", "Move…"),
        ("ann", "Back away"),
        ("gm", "Next", 1, 10),
    ):
        await taps(seat, label, *faces)
    odds = (await play.ok("@gm /odds character:Guard target:Mira")).text
    assert "defender fleeing +10" in odds
    assert "from behind +20" in odds
    assert await where(play, "Mira") == "E5"
    assert "leaves the melee" in (await taps("gm", "Next")).text


@pytest.mark.parametrize(("scale", "hexes"), [("10 yd", 2), ("100 yd", 4), ("5 ft", 12)])
async def test_a_vehicle_goes_as_far_as_its_counter_says(play, scale, hexes):
    """The book's sample counter is rated 2/4."""
    await mapped(play, "timemaster", size="3x40", scale=scale, Mira="C40")
    await play.ok('@gm /encounter add name:Tank like:"Light tank" stats:"Speed 2, Tactical Speed 4"')
    await put(play, "Tank", "A1 s")
    assert f"as far as A{hexes + 1}" in await play.refused(f"@gm /move character:Tank to:A{hexes + 2}")


async def test_a_typed_move_that_bends_a_rule_is_made_and_no_tap_offers_it(play):
    await mapped(play, "timemaster", Mira="A1 s", Guard="T20")
    await play.ok("@ann /character equip item:Mail\n@gm /encounter next\n@gm /encounter next")
    paces = (await play.ok("@ann press Move…")).buttons
    assert ("Run" in paces, "Sprint" in paces) == (True, False)
    assert "nobody can sprint in metal armour" in (await play.ok("@ann /move to:A20 pace:sprint")).text
    assert await where(play, "Mira") == "A20"


async def test_a_move_to_a_cell_is_not_offered_for_repeating(play):
    await mapped(play, "timemaster", pace="post", Mira="A1 s", Guard="T20")
    resolved = await play.ok("@gm /encounter next\n@ann /move to:A3\n@gm /encounter resolve")
    prompt = next(each for each in resolved.more if each.title == "Round 2 begins")
    assert "Repeat last orders" not in prompt.buttons
