"""Guided creation."""

import pytest

from rules.games.registry import GAMES


@pytest.mark.parametrize("game", GAMES)
async def test_a_newcomer_is_rolling_after_one_click(play, game):
    first = await play.ok(f"@gm /campaign start game:{game}\n@ann /character create name:Zoë")
    assert first.ephemeral
    made = await play.press("ann", "Make one for me")
    assert [(each.title, each.ephemeral) for each in made.more] == [("Zoë is ready", False)]
    assert "Result" in (await play.ok(f"@ann /save {GAMES[game].starter.save}")).fields


async def test_each_step_is_checked_and_survives_a_restart(play):
    await play.ok("@gm /campaign start game:timelord\n@ann /character create name:Mira\n@ann choose Medic")
    await play.ok("@ann press Back\n@ann choose Soldier\n@ann press Answer")
    too_strong = "Strength 9, Control 4, Knowledge 3, Determination 3, Awareness 3"
    assert "1 to 6" in (await play.submit("ann", common=too_strong)).fields["Not accepted"]
    await play.restart()
    form = (await play.press("ann", "Answer")).form
    assert too_strong in repr(form), "the refused answer is there to mend"
    await play.submit("ann", common=too_strong.replace("9", "5"))
    resumed = await play("@ann /character create name:Mira")
    assert "Special abilities" in resumed.text
    await play.press("ann", "Answer", on=resumed)
    await play.submit("ann", special="Stealth 2")
    await play.choose("ann", "knife")
    sheet = await play("@ann /sheet")
    assert "Strength 5" in sheet.text
    assert "knife" in sheet.fields["Weapons"]


async def test_creation_rolls_are_logged_and_cannot_be_had_again_quietly(play):
    first = await play.ok("@gm /campaign start game:timemaster\n@ann /character create name:Mira")
    while first.choices:
        first = await play.choose("ann", first.choices[0], on=first)
    assert "Back" not in first.buttons
    assert (await play("@ann /character create name:Mira")).description == first.description
    assert "Making Mira" in (await play("@bob /log")).text
    await play.press("ann", "Discard")
    assert "discarded" in (await play("@bob /log")).text
    assert (await play.press("ann", "Finish for me", on=first)).refused


async def test_a_step_that_is_over_does_nothing(play):
    await play.ok("@gm /campaign start game:timelord")
    old, new = [await play("@ann /character create name:Mira") for _ in range(2)]
    await play.choose("ann", "Medic", on=new)
    assert (await play.choose("ann", "Soldier", on=old)).refused


async def test_a_name_taken_meanwhile_loses_nothing(play):
    await play.ok("""
        @gm /campaign start game:timelord
        @ann /character create name:Mira
        @ann choose Medic
        @bob /character create name:Mira stats:"Strength 3"
    """)
    assert "already" in (await play.press("ann", "Finish for me")).description
    assert (await play("@ann /character create name:Nyssa")).title == "Nyssa: step 2"
