"""Three rounds by buttons and menus alone. Harry has Pistol 71 and two shots; the thug has 50 in everything."""

from tests.support.taps import Taps

SET_UP = """
@gm /campaign start game:timemaster
@ann /character create name:Harry stats:"STR 58, DEX 56, AGL 64, PER 50, PCN 60, WPR 72, LCK 48, STA 70"
@ann /character set stats:"Pistol specialist"
@ann /character equip item:revolver
@gm /encounter start pace:{pace}
@ann /encounter join
@gm /encounter add name:Thug
@gm /encounter place name:Thug range:30
"""
# Margin 0 on column 9 is S: 1 Stamina and 1 wound.
GRAZE = (7, 9, 5)
# Margin 10 on column 4 is M: 14 Stamina and 3 wounds.
WOUND = (21, 4, 3, 4)
# Margin 10 on the column of Harry's Unskilled Melee, 5, is M: 10 Stamina and 3 wounds.
CLUBBED = (40, 2, 3)
# Margin 30 on column 3 is H: 36 Stamina of the 35 left, 4 wounds, and 12 minutes unconscious.
FELLED = (1, 3, 6, 6, 6, 12)


async def assert_final_figures(play):
    names = [f'"{stat}" character:{name}' for name in ("Harry", "Thug") for stat in ("Current Stamina", "Wounds")]
    assert [(await play.ok(f"@gm /stat name:{name}")).fields["Value"] for name in names] == ["60", "3", "0", "8"]


async def test_three_rounds_live(play):
    async def declare(*initiative):
        await taps("gm", "Harry")
        await taps("gm", "Next")
        assert "Damage" not in (await taps("ann", "Thug")).fields
        await taps("ann", "Next", *initiative)

    await play.ok(SET_UP.format(pace="live"))
    taps = Taps(play)
    await taps.begin()

    await declare(9, 1)
    assert taps.at == (1, "Harry · Step 5: Side A missiles")
    # 71, less 14 for 30 ft, 10 for a target who walks up and 40 for being charged.
    shot = await taps("ann", "Attack as declared", *GRAZE)
    assert [shot.fields[name].split()[0] for name in ("Target", "Range", "Shots")] == ["7", "30", "5/6"]
    second = await taps("ann", "Attack again", 50)
    assert second.fields["Target"] == "-3 or less"
    assert "Attack again" not in second.buttons
    assert "Thug closes with Harry" in (await taps("ann", "Next")).text
    assert taps.at == (1, "Thug · Step 13: Side B melee")
    # 50, less 20 for having moved to close.
    assert (await taps("gm", "Attack as declared", 31)).fields["Result"] == "failure"
    await taps("gm", "Next")

    await declare(2, 8)
    assert taps.at == (2, "Harry · Step 7: Side B defensive fire")
    defensive = await taps("ann", "Attack as declared", *WOUND)
    assert defensive.fields["Target"] == "31 or less"
    assert "Attack again" not in defensive.buttons
    await taps("ann", "Next")
    await taps("gm", "Attack as declared", *CLUBBED)
    await taps("gm", "Next")
    assert (await taps("ann", "Thug", 22)).fields["Target"] == "21 or less"
    await taps("ann", "Next")

    await declare(7, 3)
    last = await taps("ann", "Attack as declared", *FELLED)
    assert (last.fields["Status"], last.fields["Shots"].split()[0]) == ("unconscious", "1/6")
    assert "End" in last.buttons
    await assert_final_figures(play)


async def test_three_rounds_by_post(play):
    async def play_round(*dice):
        await taps("gm", "Harry")
        await taps("ann", "Thug")
        return await taps("gm", "Resolve", *dice)

    await play.ok(SET_UP.format(pace="post"))
    taps = Taps(play)
    await taps.begin()
    await play_round(9, 1, *GRAZE, 50, 31)
    await play_round(2, 8, *WOUND, *CLUBBED, 22)
    await play_round(7, 3, *FELLED)
    await assert_final_figures(play)


async def begun(play, pace, *further):
    await play.ok("\n".join([SET_UP.format(pace=pace), *further]))
    taps = Taps(play)
    await taps.begin()
    return taps


async def test_by_post_a_shot_that_is_out_of_range_is_held_for_defensive_fire(play):
    taps = await begun(play, "post", "@ann /character equip item:stunner")
    await taps("gm", "Harry")
    await play.ok("@ann /encounter declare target:Thug weapon:stunner\n@gm /encounter place name:Thug range:50")
    # Stunner 71, less 20 for a target who runs and 40 for being charged. The second face is the thug's miss.
    text = (await taps("gm", "Resolve", 9, 1, 12, 99)).text
    assert text.index("Thug closes with Harry") < text.index("Target 11 or less") < text.index("Thug attacks")


async def test_by_post_a_talent_is_chosen_as_it_is_declared_and_rolled_in_its_step(play):
    taps = await begun(play, "post", '@ann /character set stats:"Telepathic Probe known"')
    await taps("ann", "More…")
    await taps("ann", "Talent")
    assert "Talent: Telepathic Probe against Thug" in (await taps("ann", "Harry: Telepathic Probe against Thug")).text
    # (WPR 72 + PER 50 + LCK 48) / 4, rounded up.
    assert "Target 43 or less" in (await taps("gm", "Resolve", 9, 1, 44)).text
    await taps("ann", "Repeat last orders")
    assert "Costs 10 Willpower, leaving 52" in (await taps("gm", "Resolve", 9, 1, 44)).text


async def test_live_a_talent_is_kept_to_and_a_probe_has_a_subject(play):
    taps = await begun(play, "live", '@ann /character set stats:"Ignore Pain known, Telepathic Probe known"')
    await taps("gm", "Next")
    await taps("ann", "Talent")
    await taps("ann", "Harry: Telepathic Probe against Thug")
    assert (await taps("ann", "Next", 9, 1)).choices == ["Harry: Telepathic Probe against Thug"]


async def test_a_melee_from_afar_brings_its_run_and_a_step_with_nothing_to_do_passes(play):
    taps = await begun(play, "live", "@gm /encounter place name:Thug range:120")
    await play.ok("@gm /encounter declare character:Thug target:Harry")
    await taps("gm", "Next")
    await taps("ann", "Wait")
    passed = await taps("ann", "Next", 1, 9)
    assert (passed.title, "Thug runs towards Harry" in passed.text) == ("Round 2 begins", True)
    assert "a move comes first" in (await taps("gm", "Harry")).text
    await taps("gm", "Next")
    await taps("ann", "Next", 1, 9)
    assert taps.at == (2, "Thug · Step 8: Side A melee")


async def test_side_b_is_not_called_to_fire_twice_when_nobody_comes_to_blows(play):
    taps = await begun(play, "live")
    await taps("gm", "Wait")
    await taps("gm", "Next")
    await taps("ann", "Thug")
    await taps("ann", "Next", 1, 9)
    assert taps.at == (1, "Harry · Step 10: Side B missiles")
