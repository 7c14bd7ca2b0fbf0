"""Three rounds by buttons and menus alone. Mira is level V with a revolver, and has 9 AP and 24 endurance.

The Dalek is level IV with a disruptor rifle, and has 6 AP, 20 endurance and 4D6 of armour.
"""

from tests.support.taps import Taps

MEDIUM = "Medium range: up to 25 squares"
SHORT = "Short range: up to 10 squares"


async def set_up(play, options=""):
    await play.ok(
        f"""@gm /campaign start game:fasa
        @ann /character create name:Mira stats:"STR 10, END 12, DEX 16, Revolver 15"
        @ann /character equip item:Revolver
        @gm /encounter start {options}
        @ann /encounter join
        @gm /encounter add name:Dalek"""
    )
    taps = Taps(play)
    await taps.begin()
    return taps


async def endurance(play, name):
    return (await play(f'@gm /stat name:"MAX OP END" character:{name}')).fields["Value"]


async def test_three_rounds_live(play):
    taps = await set_up(play)
    await taps("ann", "Aim (2 AP)")
    await taps("ann", "Dalek")
    # Row +3, medium range -1, aim +2. The casing stops 12 of 18.
    shot = await taps("ann", MEDIUM, 4, 5, 5, 5, 4, 4, 3, 3, 3, 3)
    assert (shot.fields["Target"], shot.fields["Damage"]) == ("9 or less", "6")
    assert (await taps("ann", "Attack again", 4, 5)).fields["Target"] == "8 or less"
    assert "Attack again" not in (await taps("ann", "Dodge (all AP)")).buttons
    await taps("ann", "Next")
    assert (await taps("gm", "Mira", 4, 4)).fields["Result"] == "failure (dodged)"

    await taps("gm", "Next")
    await taps("ann", "Move 3 squares")
    await taps("ann", "Dalek")
    await taps("ann", SHORT, 4, 5)
    await taps("ann", "Drop suddenly (1 AP)")
    await taps("ann", "Next")
    # A prone target makes it 6. Table A's 1, 1 is 13, and her END save at level II needs 4.
    assert (await taps("gm", "Mira", 3, 4)).fields["Result"] == "failure"
    assert (await taps("gm", "Attack again", 3, 3, 1, 1, 2, 2)).fields["Damage"] == "13"

    await taps("gm", "Next")
    assert taps.at == (3, "Mira")
    # She saves to act, and the casing stops 4 of 24.
    last = await taps("ann", "Dalek", 2, 2, 4, 4, 6, 6, 6, 6, 1, 1, 1, 1)
    assert (last.fields["Status"], "End" in last.buttons) == ("dying", True)
    assert (await endurance(play, "Mira"), await endurance(play, "Dalek")) == ("11", "-6")


async def test_three_rounds_by_post(play):
    taps = await set_up(play, "pace:post")
    miss = (4, 5)
    await taps("ann", "Dodge (all AP)")
    await taps("gm", "Mira")
    await taps("gm", "Short range: up to 12 squares")
    # Six shots at 1 AP each. She dodges five on 8 or less, and the last needs 5 after -3 and the DDF of -1.
    await taps("gm", "Resolve", *(4, 4) * 5, 4, 5, 3, 3)

    await taps("ann", "Aim (2 AP)")
    await taps("ann", "Dalek")
    await taps("gm", "Repeat last orders")
    # 12 squares is medium range for her: the aimed shot needs 9, and the six that the rest of her AP buys need 8.
    await taps("gm", "Resolve", *miss, 5, 5, 4, 4, 3, 3, 3, 3, *miss * 6, *miss * 5, 3, 4, 1, 1, 2, 2)

    assert taps.at[0] == 3
    await taps("ann", "Dalek")
    await taps("gm", "Repeat last orders")
    await taps("gm", "Resolve", 2, 2, 4, 4, 6, 6, 6, 6, 1, 1, 1, 1)
    assert (await endurance(play, "Mira"), await endurance(play, "Dalek")) == ("11", "-6")


async def test_whoever_goes_last_defends_by_a_stance_and_is_not_offered_a_dodge_that_would_lapse(play):
    taps = await set_up(play)
    await play.ok("@gm /encounter move name:Dalek initiative:30")
    await taps("ann", "Next")
    assert taps.at == (2, "Dalek")
    assert "Dodge (all AP)" in taps.prompt.buttons
    assert "Dodge when attacked" not in taps.prompt.choices
    await taps("gm", "Next")
    assert not {"Dodge (all AP)", "Parry (all AP)", "Duck (all AP)"} & {*taps.prompt.buttons, *taps.prompt.choices}
    assert "Stop defending" in (await taps("ann", "Dodge when attacked")).choices
    await taps("ann", "Next")
    await taps("gm", "Mira")
    assert (await taps("gm", "Short range: up to 12 squares", 4, 4)).fields["Result"] == "failure (dodged)"
    assert "No action points left" in (await taps("gm", "Next")).text


async def test_one_tap_uses_every_shot_and_stops_when_the_target_falls(play):
    taps = await set_up(play)
    miss = (4, 5)
    await taps("ann", "Dalek")
    await taps("ann", SHORT, *miss)
    rest = await taps("ann", "Use every shot", *miss * 8)
    assert (rest.text.count("Mira misses Dalek"), rest.text.count("Revolver 15 (V)")) == (8, 1)
    assert "Attack again" not in rest.buttons
    await taps("ann", "Next")
    await taps("gm", "Next")
    await taps("ann", "Dalek", *miss)
    # The casing stops 4 of 24, which leaves none of the Dalek's 20.
    last = await taps("ann", "Use every shot", *miss, 4, 4, 6, 6, 6, 6, 1, 1, 1, 1)
    assert (last.fields["Status"], "End" in last.buttons) == ("dying", True)
    await play.ok("@gm /undo")
    assert await endurance(play, "Dalek") == "20"


async def test_repeated_orders_go_no_further_than_the_points_now_pay_for(play):
    taps = await set_up(play, "pace:post")
    await taps("ann", "More…")
    await taps("ann", "Move 9 squares")
    await taps("gm", "Resolve")
    await play.ok('@ann /character set stats:"DEX 9"')
    await taps("ann", "Repeat last orders")
    text = (await taps("gm", "Resolve")).text
    assert ("Move × 7" in text, "lacks" in text) == (True, False)
