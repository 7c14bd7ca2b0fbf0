"""What a new group meets in *Try a fight*."""

from tests.support.taps import Taps


async def first_fight(play, game, *players):
    await play.ok(f"@gm /campaign start game:{game}")
    for seat, name in players:
        await play.ok(f"@{seat} press Ready-made party\n@{seat} press Play {name}")
    return await play.ok("@gm press Try a fight")


async def test_a_lone_character_meets_one_foe(play):
    opening = await first_fight(play, "timemaster", ("ann", "Tom"))
    assert opening.fields["Order"] == "Thug → Tom Okafor"


async def test_next_passes_the_steps_that_leave_nothing_to_choose(play):
    await first_fight(play, "timemaster")
    taps = Taps(play)
    await taps.begin()
    await taps("gm", "All foes attack")
    await taps("gm", "Next")
    melee = await taps("gm", "Next", 1, 10)
    assert melee.fields["Turn"].endswith("Step 8: Side A melee")
    assert "The foes are Side A" in melee.text
    assert "Thug 1 moves to" in melee.text


async def test_the_gamemaster_is_led_through_the_characters_that_nobody_plays(play):
    await first_fight(play, "timemaster")
    await play.ok("@gm /encounter next\n@gm /encounter next")
    first = await play.ok("@gm choose Thug 1")
    assert first.fields["No orders yet"] == "Tom Okafor, Sato Rin"
    assert (await play.choose("gm", "Thug 1", on=first)).title == "Tom Okafor declares"


async def test_the_menu_under_another_players_declaration_is_for_ones_own(play):
    await first_fight(play, "timemaster", ("ann", "Tom"), ("bob", "Sato"))
    await play.ok("@gm /encounter next\n@gm /encounter next\n@ann press Move…")
    anns = await play.ok("@ann press Take cover")
    assert (await play.choose("bob", "Thug 1", on=anns)).title == "Sato Rin declares"
    assert (await play.press("bob", "Cancel", on=anns)).refused


async def test_the_tracker_below_the_opening_message_can_open_round_one(play):
    tracker = next(each for each in (await first_fight(play, "fasa")).more if each.title == "Tracker")
    assert (await play.press("gm", "Next", on=tracker)).title == "Round 1 begins"
    assert "Next" not in play.reread(tracker).buttons


async def test_once_a_side_is_down_the_prompt_says_only_that(play):
    await first_fight(play, "fasa", ("ann", "Tamsin Reed"))
    turn = await play.ok("@gm /encounter next\n@gm /damage target:Dalek amount:500\n@gm /encounter next")
    assert "End finishes the fight" in turn.description
    assert "action points" not in turn.description


async def test_undoing_the_first_loot_says_what_leaves_the_stash(play):
    await first_fight(play, "fasa")
    await play.ok("@gm /damage target:Dalek amount:500\n@gm /encounter end\n@gm press Loot")
    undone = (await play.ok("@gm /undo")).text
    assert ("In the stash:" in undone, "deleted" in undone) == (True, False)


async def test_a_typed_blow_in_timemasters_first_fight_closes_the_gap(play):
    await play.ok("@gm /campaign start game:timemaster\n@gm press Try a fight")
    for attacker, target in (("Isabeau", "Thug 2"), ("Sato", "Thug 2"), ("Demorean", "Tom")):
        blow = await play.ok(f'@gm /attack character:{attacker} target:"{target}" rolled:100')
        assert ("moves to" in blow.text, blow.fields["Range"]) == (True, "5 ft (on the map)")


async def test_once_all_have_declared_a_live_round_can_be_resolved_with_one_tap(play):
    await first_fight(play, "timemaster", ("ann", "Tom"))
    taps = Taps(play)
    await taps.begin()
    assert "Resolve" not in (await taps("gm", "All foes attack")).buttons
    await taps("gm", "Next")
    await taps("ann", "Thug")
    # Initiative, then Tom's two shots and the thug's blow, which all miss.
    text = (await taps("gm", "Resolve", 9, 1, 100, 100, 100)).text
    assert (text.count("Tom Okafor misses"), text.count("Thug misses")) == (2, 1)
    assert taps.at == (2, "Thug · Step 1: the GM declares")
