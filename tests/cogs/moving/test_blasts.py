"""Blasts, bursts and knock-back on a map, and what they keep from the players."""

import pytest

from tests.support.mapped import HEROES, mapped, put, where

THROWS = {
    "timelord": '@ann /attack target:Guard weapon:grenade modifier:"at area" rolled:6,1',
    "timemaster": "@ann /attack target:Guard weapon:Grenade rolled:1",
}


async def lurk(play, game, cell):
    await play.ok(f'@gm /encounter add name:Lurker stats:"{HEROES[game]}" hidden:true')
    await put(play, "Lurker", cell)


@pytest.mark.parametrize(
    ("game", "line"),
    [
        *THROWS.items(),
        ("timemaster", "@ann /attack target:Guard weapon:Shotgun rolled:2"),
        ("timemaster", "@ann /attack target:Guard weapon:Light mortar rolled:2"),
        ("timelord", "@gm /timelord explosion at:E4"),
        ("fasa", "@gm /fasa blast bomb:Dalekanium at:E4"),
    ],
)
async def test_a_hidden_combatant_is_caught_and_only_the_gamemaster_is_told(play, game, line):
    await mapped(play, game, Mira="E1 s", Guard="E4")
    await lurk(play, game, "E5")
    if "mortar" in line:
        await play.ok('@ann /character set stats:"Mortar specialist"')
    reply = await play.ok(line)
    assert "Guard" in reply.text
    assert "Lurker" not in reply.text + (await play.ok("@ann /log")).text + (await play.ok("@ann /recap")).text
    assert "Unseen, Lurker is caught too." in (await play.press("gm", "Details", on=reply)).text


async def test_a_hidden_combatant_takes_the_harm(play):
    await mapped(play, "timelord", Mira="E1 s", Guard="E4")
    await lurk(play, "timelord", "E4")
    await play.ok("@gm /timelord explosion wounds:20 at:E4")
    assert "dead" in (await play.ok("@gm /sheet character:Lurker")).text


async def test_a_grenade_does_not_name_a_foe_whom_fog_hides(play):
    await mapped(play, "timelord", draw=["wall at:F1:F3"], Mira="E1", Guard="E4", Sentry="F4")
    await play.ok("@gm /map fog on:true")
    assert "Sentry" not in (await play.ok("@ann /map show")).text
    reply = await play.ok(THROWS["timelord"])
    assert "Sentry" not in reply.text
    assert "Unseen, Sentry is caught too." in (await play.press("gm", "Details", on=reply)).text


async def test_a_late_grenade_catches_whoever_is_there_when_it_goes_off(play):
    await mapped(play, "timelord", Mira="A1", Guard="A4", Stray="J10")
    await play.ok("@gm /encounter next\n@gm /encounter next")
    thrown = await play.ok('@ann /attack target:Guard weapon:grenade modifier:"at area" rolled:2,1')
    assert "goes off next turn" in thrown.text
    assert "goes off at" not in (await play.ok("@gm /encounter next")).text
    await put(play, "Guard", "J9")
    await put(play, "Stray", "A5")
    text = (await play.ok("@gm /encounter next\n@gm /encounter next")).description
    assert "It goes off at A4." in text
    assert ("Stray takes 3 Wounds" in text, "Guard takes" in text) == (True, False)


async def test_dalekanium_does_less_past_twenty_metres_and_nothing_past_thirty(play):
    await mapped(play, "fasa", size="2x30", Mira="A30", Near="A14", Far="A15", Beyond="A22")
    near, far = (await play.ok("@gm /fasa blast bomb:Dalekanium at:A1")).text.split("Far: ")
    assert "2d6" not in near.partition("Near: ")[2].splitlines()[0]
    assert "2d6" in far.splitlines()[0]
    assert "Beyond" not in far
    assert "targets:" in await play.refused("@gm /fasa blast bomb:Dalekanium")


async def test_a_flying_tackle_ends_beside_its_target(play):
    await mapped(play, "fasa", Mira="A1 s", Guard="A5")
    assert "prone in A4" in (await play.ok("@ann /attack target:Guard weapon:tackle rolled:5,5")).text
    assert await where(play, "Mira") == "A4"


@pytest.mark.parametrize(
    ("draw", "others", "ends"), [([], {}, "E6"), (["wall at:E6"], {}, "E5"), ([], {"Other": "E6"}, "E5")]
)
async def test_a_knockdown_goes_back_a_hex_unless_something_is_there(play, draw, others, ends):
    await mapped(play, "timemaster", draw=draw, Mira="E1 s", Guard="E5 n", **others)
    assert "knocked down" in (await play.ok("@ann /attack target:Guard weapon:Revolver rolled:25,3,1,1")).text
    assert await where(play, "Guard") == ends


@pytest.mark.parametrize(("draw", "ends"), [([], "E9"), (["wall at:E8"], "E7")])
async def test_a_stopping_result_goes_back_its_metres_as_far_as_a_wall(play, draw, ends):
    await mapped(play, "aftermath", draw=draw, Mira="E4 s", Guard="E5 n")
    text = (await play.ok("@ann /aftermath wrestle how:knock down target:Guard rolled:4,1,2,2")).text
    assert "knocked back" in text
    assert await where(play, "Guard") == ends
