"""Moving by taps, whole mapped fights in each game, and what a move must not give away."""

import random
from unittest.mock import patch

import pytest

from rules.dice import source
from rules.games.registry import GAMES
from tests.support.fights import targets
from tests.support.mapped import arm, mapped, put, where
from tests.support.maps import picture_of
from tests.support.taps import Taps

_LIKED = ("End", "Resolve", "Attack as declared", "Foes close in", "Close in", "Pull up")
MOST_TAPS = 40


async def _tap_onwards(play, message):
    """The gamemaster plays everyone, and takes the most warlike control on offer."""
    label = next((each for each in _LIKED if each in message.buttons), None)
    declared = "Cancel" in message.buttons and "No orders yet" not in message.fields
    if not label and targets(message) and not declared:
        reply = await play.choose("gm", targets(message)[0], on=message)
    else:
        reply = await play.press("gm", label or "Next", on=message)
    assert not reply.refused, f"{message.text}\n{reply.text}"
    return next(each for each in reversed((reply, *reply.more)) if each.buttons and each.title != "Tracker")


@pytest.mark.parametrize("game", GAMES)
async def test_a_first_fight_is_played_by_taps_through_an_undo_a_restart_and_an_export(play, game):
    await play.ok(f"@gm /campaign start game:{game}")
    with patch.object(source._LIVE, "randrange", random.Random(1).randrange):
        turn = await play.press("gm", "Next", on=await play.press("gm", "Try a fight"))
        before = picture_of(await play.ok("@ann /map show"))
        for kept in (False, True):
            panel = await play.press("gm", "Move…", on=turn)
            await play.press("gm", next(each for each in panel.buttons if not each[0].isalpha()), on=panel)
            panel = play.reread(panel)
            moved = await play.press("gm", next(each for each in panel.buttons if ": " in each), on=panel)
            assert "Cost" in moved.fields
            if not kept:
                await play.ok("@gm /undo")
                assert picture_of(await play.ok("@ann /map show")) == before
        await play.restart()
        message = await play.press("gm", "Next", on=turn)
        for _ in range(2):
            message = await _tap_onwards(play, message)
        after = picture_of(await play.ok("@ann /map show"))
        assert after != before
        (file,) = (await play.ok("@gm /campaign export")).files.items()
        await play.ok("@gm #elsewhere /campaign import", file=file)
        assert picture_of(await play.ok("@ann #elsewhere /map show")) == after
        for _ in range(MOST_TAPS):
            message = await _tap_onwards(play, message)
            if "Result" in message.fields:
                break
    assert game == "gallifrey" or message.fields["Range"].endswith("(on the map)")
    assert "attacks" in message.title


@pytest.mark.parametrize("game", ["fasa", "timelord", "timemaster", "aftermath"])
async def test_a_blow_from_afar_is_refused_at_every_step_of_a_round(play, game):
    await mapped(play, game, Mira="A1 s", Guard="A20 n")
    for _ in range(6):
        assert "out of reach" in await play.refused("@ann /attack target:nearest")
        await play.ok("@gm /encounter next")


async def test_take_cover_and_back_away(play):
    await mapped(play, "fasa", draw=["cover at:E4"], Mira="C1", Guard="L4")
    taps = Taps(play)
    await taps.begin()
    await taps("ann", "Move…")
    assert (await taps("ann", "Take cover")).title == "Mira moves to D4"
    assert "half concealed" in (await play.ok("@gm /odds character:Guard target:Mira weapon:Staser Pistol")).text
    await taps("ann", "Move…")
    assert (await taps("ann", "Back away")).fields["Facing"] == "east"
    assert (await where(play, "Mira")).startswith("A")


@pytest.mark.parametrize(
    ("game", "rows"),
    [
        ("fasa", [["↖ —", "↑ A1", "↗ B1"], ["← —", "At A2", "→ B2"], ["↙ —", "↓ A3", "↘ B3"]]),
        ("aftermath", [["↖ —", "↑ A1", "↗ B1"], ["↙ —", "↓ A3", "↘ B2"], ["At A2"]]),
    ],
)
async def test_the_arrows_are_a_compass_on_which_a_shut_way_keeps_its_place(play, game, rows):
    await mapped(play, game, draw=["wall at:A1"], Mira="A2", Guard="T20")
    await play.ok("@gm /encounter move name:Guard initiative:1")
    panel = await play.press("ann", "Move…", on=await play.ok("@gm /encounter next"))
    pad = [row["components"] for row in panel.message.components[1:4]]
    assert [[button["label"].replace("\ufe0e", "") for button in row] for row in pad] == rows
    assert "↓ A3" in panel.buttons
    assert "↑ A1" not in panel.buttons


async def test_a_door_is_opened_by_tap_and_only_ones_own_are_moved(play):
    await mapped(play, "fasa", draw=["wall at:C1:C20", "door at:C2"], Mira="B2", Guard="E2")
    await arm(play, "Mira", "Staser Pistol")
    taps = Taps(play)
    turn = await taps.begin()
    assert (await play.press("bob", "Move…", on=turn)).refused
    await play.refused("@ann /move to:E3 character:Guard")
    assert "no way to D2" in await play.refused("@ann /move to:D2")
    await taps("ann", "Move…")
    assert targets(await taps("ann", "Open the door")) == ["Guard · 3 squares"]


async def test_close_in_is_not_offered_to_someone_who_is_shut_in(play):
    await mapped(play, "fasa", draw=["wall at:C1:C20", "door at:C2"], Mira="A9", Guard="E9")
    assert "Close in" not in (await play.ok("@gm /encounter next")).buttons
    await play.ok("@gm /map door at:C2")
    turn = await play.ok("@gm /encounter show")
    assert (await play.press("ann", "Close in", on=turn)).title.startswith("Mira moves")


async def test_under_fog_foes_are_set_down_where_they_can_come_out(play):
    await mapped(play, "fasa", draw=["room at:F8:J12", "wall at:P5:P15"], Mira="B10")
    await play.ok("@gm /map fog\n@gm /encounter add name:Cyberman initiative:99")
    assert "Cyberman" not in (await play.ok("@ann /map show")).text
    turn = await play.ok("@gm /encounter next")
    assert (await play.press("gm", "Foes close in", on=turn)).title.startswith("Cyberman moves")


async def test_bad_orders_are_explained(play):
    await mapped(play, "fasa", draw=["wall at:B1"], Mira="A1", Guard="T20")
    for order, reason in (
        ("to:Z99", "off the map"),
        ("to:B1", "is a wall"),
        ("to:A1", "already"),
        ("to:A2 pace:fly", "pace"),
        ("to:A2 facing:sideways", "not a facing"),
        ("to:Nobody", "Nobody"),
    ):
        assert reason in await play.refused(f"@ann /move {order}")
    assert await play.suggest("@ann /move to:Gu") == ["Guard"]


async def test_nothing_tells_where_an_unseen_or_a_hidden_foe_is(play):
    await mapped(play, "timemaster", draw=["wall at:A6:T6"], Mira="A1 s", Guard="A7", Lurker="T1")
    await play.ok("@gm /encounter reveal name:Lurker hide:true\n@gm /map fog\n@gm /encounter next\n@gm /encounter next")
    orders = ("/attack target:Guard", "/attack target:Guard weapon:Revolver", "/odds target:Guard", "/move to:Guard")

    async def all_that_ann_learns():
        said = [await play.refused(f"@ann {order}") for order in (*orders, "/move to:A7", "/move to:nearest")]
        walked = await play.ok("@ann /move to:A5")
        await play.ok("@ann /undo")
        return said, walked.text, walked.buttons, walked.choices

    first = await all_that_ann_learns()
    await put(play, "Guard", "S19")
    await put(play, "Lurker", "A3")
    assert await all_that_ann_learns() == first
    assert (await play.ok("@gm /move to:S18 character:Guard")).ephemeral
    assert (await play.ok("@gm /move to:B3 character:Lurker")).ephemeral


async def test_gallifreys_map_is_only_a_picture(play):
    await mapped(play, "gallifrey", draw=["wall at:B1:B19"], Mira="A1", Guard="T1")
    assert "Range" not in (await play.ok("@ann /attack target:Guard")).fields
    assert (await play.ok("@ann /move to:S1")).fields["Cost"].startswith("0")
