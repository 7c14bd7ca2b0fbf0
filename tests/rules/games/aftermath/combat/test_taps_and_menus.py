"""Shots, charges, holds and closing in, as the buttons and menus offer them."""

import pytest

from tests.support.fights import targets
from tests.support.mapped import arm, mapped, where
from tests.support.taps import Taps, loaded_dice

MISS = 19


async def test_a_gun_counts_its_shots_and_an_empty_one_offers_only_a_reload(play):
    await mapped(play, "aftermath", Mira="A1 s", Guard="A9")
    await play.ok('@ann /character equip item:Derringer numbers:"bdg 5, shots 1"')
    taps = Taps(play)
    assert "Reload Weapon" not in (await taps.begin()).choices
    assert (await taps("ann", "Guard", MISS)).fields["Shots"] == "0/1"
    await taps("gm", "Next")
    empty = await taps("gm", "Next")
    assert targets(empty) == []
    assert "Mira's Derringer is empty" in empty.text
    assert "Close in" not in empty.buttons
    await taps("ann", "Reload")
    await taps("gm", "Next")
    assert targets(await taps("gm", "Next")) == ["Guard · 8 m"]


async def test_a_typed_shot_from_an_empty_pistol_is_made_and_says_so(play):
    await mapped(play, "aftermath", Mira="A1 s", Guard="A9")
    await arm(play, "Mira", "Pistol")
    await play.ok("@gm /encounter next")
    shots = [await play.ok(f"@ann /attack target:Guard rolled:{MISS}") for _ in range(7)]
    assert [each.fields["Shots"] for each in shots] == ["5/6", "4/6", "3/6", "2/6", "1/6", "0/6", "0/6"]
    assert ["must be reloaded" in each.text for each in shots] == [False] * 6 + [True]


@pytest.mark.parametrize(("end", "charges"), [(14, False), (16, True)])
async def test_a_charge_takes_ten_phases_of_running_less_the_speed_group(play, end, charges):
    """Speed 24 is group 3. A phase of walking and seven of running cover 15 m."""
    await mapped(play, "aftermath", size="1x20", Mira="A1 s", Guard=f"A{end + 1} n")
    await play.ok("@gm /encounter next")
    await play.ok(f"@ann /move to:A{end} pace:run rolled:{MISS}")
    assert ("charge down" in await play.suggest("@ann /aftermath wrestle how:")) == charges
    assert ("Counted: charging" in (await play.ok("@ann /odds target:Guard")).text) == charges
    typed = await play.ok(f"@ann /attack target:Guard modifier:charging rolled:{MISS}")
    assert ("has not run far enough" in typed.text) != charges


async def test_a_run_round_a_corner_is_no_charge(play):
    await mapped(play, "aftermath", Mira="A1 s", Guard="T20")
    await play.ok("@gm /encounter next\n@ann /move to:A8 pace:run\n@ann /move to:C9 pace:run")
    assert "is charging" not in (await play.ok("@ann /move to:K5 pace:run")).text


async def test_no_blow_is_begun_on_a_foe_beyond_a_combat_move(play):
    await mapped(play, "aftermath", Mira="A1 s", Guard="A4")
    assert "Begin a timed attack" not in (await play.ok("@gm /encounter next")).choices
    await play.ok("@gm /undo\n@gm /encounter place name:Guard at:A3")
    assert "Begin a timed attack" in (await play.ok("@gm /encounter next")).choices


async def test_wrestling_offers_what_the_holds_allow_and_the_held_can_break_free_by_a_tap(play):
    await mapped(play, "aftermath", Mira="A1 s", Guard="A2 n")
    holds = {"keep up the hold", "let go", "break free", "brawl free", "drag down"}

    async def offered(name):
        return holds & set(await play.suggest(f"@gm /aftermath wrestle character:{name} how:"))

    assert await offered("Mira") == set()
    await play.ok("@gm /aftermath wrestle how:grapple target:Mira character:Guard rolled:1,1")
    assert await offered("Mira") == {"break free", "brawl free", "drag down"}
    assert await offered("Guard") == {"keep up the hold", "let go", "drag down"}
    taps = Taps(play)
    await taps.begin()
    assert (await taps("ann", "Break Free", 5, 6, 2)).fields["Result"] == "success"  # Each has a Strength AST of 5.
    assert await offered("Mira") == set()


async def test_every_way_of_riding_that_is_offered_is_done(play):
    await mapped(play, "aftermath", Mira="A1 s", Guard="A2 n")
    ways = await play.suggest("@ann /aftermath ride how:")
    assert len(ways) == 8
    for way in ways:
        assert not (await play(f'@ann /aftermath ride how:"{way}"')).refused, way
        await play.ok("@gm /undo")


async def test_a_month_on_rough_water_passes_whole_and_a_fight_rolls_footing_each_turn_again(play):
    await mapped(play, "aftermath", Mira="A1 s")
    await play.ok(
        '@gm /encounter end\n@gm /damage target:Mira amount:5\n@gm /condition add name:"Rough water" target:Mira'
    )
    assert (await play.ok('@ann /rest time:"30 days"')).fields["Status"].startswith("unhurt")
    await play.ok("@gm /encounter start party:true")
    with loaded_dice([10]):  # The round closes with one roll of Seamanship.
        await play.ok("@gm /encounter resolve")


async def far_apart(play, pace, metres):
    """With no map. Mira has BAP 12 and three actions of four phases, and the guard has a club."""
    await mapped(play, "aftermath", pace=pace, Mira="A1", Guard="A2")
    await arm(play, "Guard", "Club")
    await play.ok(f"@gm /map close\n@gm /encounter place name:Guard range:{metres}")
    taps = Taps(play)
    await taps.begin()
    return taps


async def test_one_tap_runs_for_the_whole_turn_towards_a_foe_who_is_far_off(play):
    taps = await far_apart(play, "live", 60)
    assert "23 m in 12 phases" in (await taps("ann", "Close in")).text
    await taps("gm", "Next")
    await taps("gm", "Close in")
    await taps("gm", "Next")
    assert taps.at[0] == 2


async def test_a_blow_declared_from_afar_closes_in_first(play):
    taps = await far_apart(play, "post", 8)
    assert "a move comes first" in (await taps("ann", "Guard")).text
    resolved = await taps("gm", "Resolve", MISS, MISS)  # The first action covers 7 m, and two are left.
    assert "Mira closes in on Guard, from 8 m." in resolved.text


async def test_with_no_map_a_knock_back_lengthens_the_range(play):
    await far_apart(play, "live", 10)
    shot = '@ann /attack target:Guard weapon:"bdg 10" modifier:"location 6" rolled:'
    await play.ok(f"{shot}2,1,1,50,2,3,2")  # A hit, its damage, a special effect of Stopping, 5 m, and the save.
    assert (await play.ok(f"{shot}{MISS}")).fields["Range"].startswith("15 m")


async def test_a_typed_move_that_the_book_bars_is_made_and_says_so(play):
    await mapped(play, "aftermath", Mira="A1 s", Guard="T20")
    await play.ok("@gm /encounter next\n@ann /stance stance:prone")
    walked = await play.ok("@ann /move to:A3 pace:walk")
    assert (walked.title, "is not standing" in walked.text) == ("Mira moves to A3", True)


@pytest.mark.parametrize("opening", ["", "@gm /encounter next"])
async def test_a_typed_blow_is_struck_straight_after_try_a_fight(play, opening):
    await play.ok(f"@gm /campaign start game:aftermath\n@gm press Try a fight\n{opening}")
    blow = await play.ok(f"@gm /attack character:Hollis target:Raider rolled:{MISS}")
    assert blow.fields["Range"] == "1 m (on the map)"
    assert "Free attack" not in blow.text
    assert ("moving takes the action" in blow.text) == bool(opening)


async def test_a_typed_blow_from_two_metres_takes_its_combat_move_and_bends_no_rule(play):
    await mapped(play, "aftermath", Mira="A1 s", Guard="A3 n")
    await play.ok("@gm /encounter next")
    blow = await play.ok(f"@ann /attack target:Guard rolled:{MISS}")
    assert "Mira moves to A2" in blow.text
    assert "By the book" not in blow.text


async def test_the_scavengers_of_a_first_fight_share_their_turns(play):
    await play.ok("@gm /campaign start game:aftermath\n@gm press Try a fight")
    turns = [(await play.ok("@gm /encounter next")).fields["Turn"] for _ in range(13)]
    assert [turn.partition(" · ")[2] for turn in turns if "Scavenger" in turn] == ["Action 1", "Action 2"]


async def test_a_shot_that_a_foe_prevents_uses_no_round(play):
    await mapped(play, "aftermath", Mira="A1 s", Guard="A2 n")
    await arm(play, "Mira", "Pistol")
    taps = Taps(play)
    await taps.begin()
    assert (await taps("ann", "Guard", 8)).fields["Shots"] == "6/6"  # Her Deftness AST is 7.


async def test_by_post_a_runner_keeps_running_towards_the_target_of_a_blow(play):
    await mapped(play, "aftermath", pace="post", size="1x40", Mira="A1 s", Guard="A40 n")
    taps = Taps(play)
    await taps.begin()
    await taps("ann", "Guard")
    assert "AST to pull up" not in (await taps("gm", "Resolve")).text
    assert await where(play, "Mira") == "A24"  # A phase of walking, and eleven of running.
