"""What someone who has not read the book types, and what they are told."""

import pytest

MIRA = """
@gm /campaign start game:timelord
@ann /character create name:Mira stats:"Strength 4, Control 4, Edged Weapons 2"
@bob /character create name:Tam stats:"Strength 3, Control 3"
"""


async def test_stat_gives_the_total_and_a_change_starts_from_the_abilitys_own_value(play):
    await play.ok(MIRA)
    assert (await play.ok("@ann /stat name:Edged Weapons")).fields["Value"] == "6 (Control 4, Edged Weapons 2)"
    await play.ok('@ann /character set stats:"Edged Weapons +1, Stealth +1"')
    sheet = (await play.ok("@ann /sheet")).text
    assert "Edged Weapons 3 (total 7)" in sheet
    assert "Stealth 1 (total 5)" in sheet


async def test_a_dropped_weapon_is_fired_only_by_naming_it_and_the_reply_says_so(play):
    await play.ok(f"{MIRA}@bob /character equip item:pistol")
    blow = await play.ok("@ann /attack target:Tam weapon:sword modifier:disarm rolled:1,2")
    assert "Mira disarms Tam." in blow.text
    assert "has dropped the pistol" in await play.refused("@bob /attack target:Mira range:1")
    fired = await play.ok("@bob /attack target:Mira range:1 weapon:pistol rolled:1,1")
    assert fired.fields["Result"] == "failure"
    assert "By the book, Tam has dropped the pistol" in fired.text
    await play.ok("@bob /timelord pick-up")
    assert "By the book" not in (await play.ok("@bob /attack target:Mira range:1 rolled:1,1")).text


async def test_a_grapple_leads_with_the_hold(play):
    await play.ok(MIRA)
    assert "Mira seizes Tam." in (await play.ok("@ann /attack target:Tam weapon:grapple rolled:1,3")).text


@pytest.mark.parametrize(
    ("ability", "gap"),
    [("Running", 3), ("Swimming", 3), ("Riding", 2), ("Driving", 1), ("Piloting", 1), ("Sailing", 1)],
)
async def test_every_way_of_moving_that_is_offered_works_as_it_stands(play, ability, gap):
    await play.ok(MIRA)
    reply = await play.ok(f"@ann /timelord move areas:6 ability:{ability} rolled:1,6")
    assert reply.fields["Target"].startswith(f"{gap} to beat")
    assert "Mira covers 6 areas." in reply.text


async def test_a_try_to_wake_in_a_fight_is_made_and_says_that_it_is_early(play):
    await play.ok(f"{MIRA}@gm /damage target:Tam amount:4")
    await play.ok("@gm /encounter start\n@ann /encounter join\n@gm /encounter add name:Tam\n@gm /encounter next")
    woken = await play.ok("@bob /timelord wake rolled:1,3")
    assert woken.fields["Status"].startswith("seriously wounded ·")
    assert "By the book, Tam tries only as each turn ends" in woken.text


async def test_a_time_lord_made_by_taps_can_regenerate(play):
    await play.ok("@gm /campaign start game:timelord\n@ann /character create name:Doc\n@ann choose Time Lord")
    await play.ok("@ann press Finish for me")
    await play.ok("@gm /damage target:Doc amount:30")
    assert (await play.ok("@gm /timelord regenerate target:Doc")).fields["Status"] == "unhurt"
