"""Aftermath! on the hex display: phases, turning, momentum, zones of influence and facing."""

from tests.support.mapped import arm, mapped, put, where
from tests.support.taps import Taps

BLOW = "@ann /odds target:Guard"


async def test_a_base_action_phase_of_twelve_walks_twelve_hexes(play):
    await mapped(play, "aftermath", Mira="A1 s", Guard="T20")
    await play.ok("@gm /encounter next")
    assert "as far as A13" in await play.refused("@ann /move to:A14")
    for order, cost in (
        ("to:A6 pace:run", "3 phases"),
        ("to:A3 pace:dodge", "4 phases"),
        ("to:A1 facing:n", "1 phase"),
        ("to:A3 facing:n", "3 phases"),
    ):
        assert (await play.ok(f"@ann /move {order}")).fields["Cost"] == cost
        await play.ok("@ann /undo")
    assert (await play.ok("@ann /move to:A13")).fields["Cost"] == "12 phases"
    assert "By the book Mira could not" in (await play.ok("@ann /move to:A14")).text


async def test_going_back_takes_a_phase_to_turn_or_a_save_to_stay_up(play):
    await mapped(play, "aftermath", Mira="A9 s", Guard="T20")
    assert (await play.ok("@ann /move to:A7")).fields["Cost"] == "3 phases"
    await play.ok("@ann /undo")
    backwards = await play.ok("@ann /move to:A5 facing:s rolled:1")
    assert (backwards.fields["Cost"], backwards.fields["Facing"]) == ("4 phases", "south")
    assert "DFT AST" in backwards.text


async def test_a_runner_must_pull_up_before_acting(play):
    await mapped(play, "aftermath", Mira="A1 s", Guard="T20")
    taps = Taps(play)
    await taps.begin()
    assert "still in motion" in (await play.ok("@ann /move to:A4 pace:run")).text
    await taps("gm", "Next")
    assert "Defend" not in (await taps("gm", "Next")).buttons
    await taps("ann", "Pull up", 19)
    assert await where(play, "Mira") == "A5"


async def test_by_post_too_a_runner_is_offered_no_action_before_pulling_up(play):
    await mapped(play, "aftermath", pace="post", size="4x40", Mira="A1 s", Guard="D40")
    await play.ok("@gm /encounter next\n@ann /move to:A23 pace:run\n@gm /encounter resolve")
    prompt = await play.press("ann", "More…")
    assert {"Pull up", "Defend"} & {*prompt.buttons, *prompt.choices} == {"Pull up"}


async def test_close_in_is_not_offered_where_the_only_step_draws_a_free_attack(play):
    await mapped(play, "aftermath", size="1x12", Mira="A3 s", Guard="A5 n")
    await play.ok("@ann /stance stance:prone")
    assert "Close in" not in (await play.ok("@gm /encounter next")).buttons


async def test_an_active_zone_stops_a_walker_and_draws_a_free_attack(play):
    await mapped(play, "aftermath", size="1x12", Mira="A1 s", Guard="A5 n")
    await play.ok("@gm /encounter next")
    assert "as far as A4" in await play.refused("@ann /move to:A8")
    walked = await play.ok("@ann /move to:A4 rolled:19")
    assert "Free attack: Guard attacks Mira" in walked.text
    assert "Active Zone" in (await play.ok("@ann /move to:A3 rolled:19")).text


async def test_taps_close_in_by_a_combat_move_which_draws_none(play):
    await mapped(play, "aftermath", size="1x12", Mira="A1 s", Guard="A5 n")
    taps = Taps(play)
    await taps.begin()
    assert (await taps("ann", "Close in")).title == "Mira moves to A3"
    await taps("gm", "Next")
    await taps("gm", "Next")
    assert (await taps("ann", "Close in")).fields["Pace"] == "combat move"
    await taps("ann", "Guard", 19)


async def test_passing_through_a_friend_takes_a_save_from_each(play):
    await mapped(play, "aftermath", size="1x12", Mira="A1 s", Ally="A2 s", Guard="A12")
    assert (await play.ok("@ann /move to:A4 rolled:1,1")).title == "Mira moves to A4"
    await play.ok("@gm /undo")
    assert (await play.ok("@ann /move to:A4 rolled:19,1")).title == "Mira moves to A2"


async def test_a_friend_who_fails_that_save_loses_their_next_action(play):
    await mapped(play, "aftermath", size="1x12", Mira="A1 s", Ally="A2 s", Guard="A12")
    await play.ok("@gm /encounter next\n@ann /move to:A3 rolled:1,19")
    lost = await play.ok("@gm /encounter next")
    assert lost.fields["Turn"].startswith("Ally")
    assert "Ally is busy: Recovering." in lost.text
    assert lost.buttons == ["Next", "Details"]
    later = await play.ok("@gm /encounter next\n" * 3)
    assert later.fields["Turn"].startswith("Ally")
    assert "Move…" in later.buttons


async def test_facing_reach_and_walls_bear_on_a_blow(play):
    await mapped(play, "aftermath", Mira="E5 s", Guard="E6 s")
    await arm(play, "Mira", "Club")
    assert "from the rear +10" in (await play.ok(BLOW)).text
    await put(play, "Guard", "E6 se")
    assert "from the side +5" in (await play.ok(BLOW)).text
    await put(play, "Mira", "E5 ne")
    assert "to the side -5" in (await play.ok(BLOW)).text
    await put(play, "Mira", "E5 n")
    assert "to the rear -10" in (await play.ok(BLOW)).text
    await play.ok("@gm /map draw what:wall at:D4:D5")
    assert "restrictions -1" in (await play.ok(BLOW)).text
    await put(play, "Guard", "E7")
    assert "out of reach" in await play.refused(BLOW)
