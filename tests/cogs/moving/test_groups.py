"""A group moves as one, in one reply and one undo."""

import pytest

from tests.support.mapped import HEROES, mapped, where

THUGS = ("Thug 1", "Thug 2", "Thug 3")


async def with_thugs(play, game="fasa", pace="live"):
    await mapped(play, game, pace=pace, draw=["cover at:H2:H4"], Mira="A3")
    await play.ok(f"""
        @gm /encounter add name:Thug count:3 group:true initiative:99 stats:"{HEROES[game]}"
        @gm /encounter place name:Thug at:K2:K4
    """)
    return await play.ok("@gm /encounter next")


async def cells(play):
    return [await where(play, name) for name in THUGS]


async def step(play, panel, arrow, button):
    await play.press("gm", arrow, on=panel)
    return await play.press("gm", button, on=play.reread(panel))


async def test_the_rest_keep_formation_with_the_one_whom_the_arrows_lead(play):
    panel = await play.press("gm", "Move…", on=await with_thugs(play))
    assert (await step(play, panel, "→ L2", "Go: L2")).title == "Thug 1, Thug 2, Thug 3 move"
    assert await cells(play) == ["L2", "L3", "L4"]
    await play.ok("@gm /undo")
    assert await cells(play) == ["K2", "K3", "K4"]


async def test_by_post_the_formation_is_declared(play):
    await play.press("gm", "More…", on=await with_thugs(play, pace="post"))
    await step(play, await play.press("gm", "Move…"), "→ L2", "Declare: L2")
    assert await cells(play) == ["K2", "K3", "K4"]
    await play.ok("@gm /encounter resolve")
    assert await cells(play) == ["L2", "L3", "L4"]


async def test_all_take_cover_with_one_tap(play):
    await play.press("gm", "Take cover", on=await play.press("gm", "Move…", on=await with_thugs(play)))
    assert sorted(await cells(play)) == ["I2", "I3", "I4"]


async def test_one_can_be_moved_alone(play):
    panel = await play.press("gm", "Move…", on=await with_thugs(play))
    await play.choose("gm", "Move Thug 2 alone", on=panel)
    await step(play, play.reread(panel), "→ L3", "Go: L3")
    assert await cells(play) == ["K2", "L3", "K4"]


@pytest.mark.parametrize("game", ["fasa", "timemaster", "aftermath"])
async def test_a_group_that_is_sent_to_one_cell_gathers_round_it(play, game):
    await with_thugs(play, game)
    await play.ok("@gm /move character:Thug to:M3")
    stood = await cells(play)
    assert (stood[0], len(set(stood))) == ("M3", 3)
    assert {cell[0] for cell in stood} <= set("LMN")
