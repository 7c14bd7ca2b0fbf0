"""What someone who has not read the book types, and what they are told."""

import re

import pytest

MIRA = """
@gm /campaign start game:gallifrey
@ann /character create name:Mira stats:"Dynamism 5, Stasis 4, Memory 3, Foresight 3"
@gm /character create name:Thug npc:true stats:"Dynamism 3, Stasis 3, Memory 3, Foresight 3"
"""


async def test_a_defeat_is_explained_before_and_after_the_blow(play):
    await play.ok(f"{MIRA}@ann /character equip item:sword")
    prompt = await play.ok(
        "@gm /encounter start\n@ann /encounter join\n@gm /encounter add name:Thug\n@gm /encounter next"
    )
    assert "whoever loses is out of the fight, even the attacker" in prompt.text
    assert "too hurt to go on" in prompt.text
    blow = await play.choose("ann", "Thug", on=prompt)
    assert "is wounded. That puts them out of the fight." in blow.text
    assert "End" in blow.buttons


async def test_an_injury_that_defeats_nobody_puts_nobody_out(play):
    await play.ok(MIRA)
    blow = await play.ok('@ann /attack target:Thug modifier:"climactic, wound"')
    assert blow.fields["Status"] == "injured"
    assert "out of the fight" not in blow.text


@pytest.mark.parametrize(("numbers", "result"), [("defence 1", "success"), ("armour 2", "stand-off")])
async def test_house_armour_adds_to_the_defence_and_an_npcs_is_not_shown(play, numbers, result):
    await play.ok(f'{MIRA}@gm /house add kind:armour name:Flak numbers:"{numbers}"')
    await play.ok("@gm /character equip item:Flak character:Thug")
    blow = await play.ok("@ann /attack target:Thug")
    assert blow.fields["Result"] == result
    assert "Flak" not in blow.text
    assert ("can break the tie" in blow.text) == (result == "stand-off")


async def test_only_the_best_armour_counts_and_only_in_a_fight(play):
    await play.ok(f'{MIRA}@ann /character equip item:Coat kind:armour numbers:"colour red"')
    await play.ok('@ann /character equip item:Plate numbers:"defence 2"')
    await play.ok('@ann /character equip item:Vest numbers:"defence 1"')
    assert (await play.ok("@ann /save name:Stasis difficulty:4")).fields["Result"] == "stand-off"
    assert "Stasis 4, Plate +2 = 6" in (await play.ok("@gm /attack character:Thug target:Mira")).text


async def test_someone_who_cannot_pay_to_regenerate_is_first_told_how_to_record_points(play):
    await play.ok(MIRA)
    for seat in ("ann", "gm"):
        advice = await play("@ann /character improve")
        (command,) = re.findall("`(/[^`]+)`", advice.embeds[0].description)
        followed = await play.ok(f"@{seat} {command}")
    assert followed.fields["Incarnation"] == "2"
