"""Guided creation."""

import re

import pytest

from rules.games.registry import GAMES
from tests.support.taps import loaded_dice

MOST_TAPS = {"fasa": 6, "timelord": 5, "timemaster": 7, "aftermath": 6, "gallifrey": 6}


async def start(play, game):
    return await play.ok(f"@gm /campaign start game:{game}\n@ann /character create name:Mira")


async def press(play, reply, label):
    answer = await play.press("ann", label, on=reply)
    assert not answer.refused, answer.text
    return answer


async def accept(play, reply, until="review"):
    """Take each step as it is offered, up to the one that is named."""
    while not reply.title.endswith(until):
        reply = await press(play, reply, reply.buttons[0])
    return reply


def menus(reply):
    return {menu["placeholder"]: menu["options"] for menu in reply.components if menu.get("options")}


async def choose(play, reply, menu, position):
    """Pick by position from the first menu whose prompt holds these words."""
    component = next(each for each in reply.components if menu in each.get("placeholder", "-"))
    value = component["options"][position]["value"]
    return play.checked(await play.table.select("ann", reply.message, component["custom_id"], [value]))


async def can_fight(play):
    await play.ok("@bob /character create name:Tom\n@bob press Make one for me")
    attack = await play.ok("@ann /attack target:Tom")
    assert attack.fields["Result"]


@pytest.mark.parametrize("game", GAMES)
async def test_a_newcomer_is_rolling_after_one_click(play, game):
    assert (await start(play, game)).ephemeral
    made = await play.press("ann", "Make one for me")
    assert [(each.title, each.ephemeral) for each in made.more] == [("Mira is ready", False)]
    assert "Result" in (await play.ok(f"@ann /save {GAMES[game].starter.save}")).fields


@pytest.mark.parametrize("game", GAMES)
async def test_accepting_every_step_spends_the_budget_and_makes_a_fighter(play, game):
    reply, taps = await start(play, game), 1
    while not reply.title.endswith("review"):
        assert reply.fields.get("Points", "0 points left") == "0 points left"
        assert ("Back" in reply.buttons) == (taps > 1)
        reply = await press(play, reply, reply.buttons[0])
        taps += 1
        assert taps <= MOST_TAPS[game] + (game == "fasa"), "FASA may roll two masteries"
    assert "Before you finish" not in reply.fields
    ready = (await press(play, reply, "Finish")).more[0]
    assert reply.fields["Weapons"] == ready.fields["Weapons"]
    await can_fight(play)


async def by_menus(play, reply):
    """Answer one step otherwise than it is offered. A score is lowered, and what that frees is spent."""
    if "Continue" not in reply.buttons:
        return await (choose(play, reply, "…", 1) if menus(reply) else press(play, reply, reply.buttons[0]))
    if any("ready-made" in prompt for prompt in menus(reply)):
        reply = await choose(play, reply, "ready-made", -2)
    reply = await choose(play, reply, " one…", 0)
    ticked = [option["label"].endswith("✓") for option in list(menus(reply).values())[-1]].index(True)
    before = reply.fields["You have"]
    reply = await choose(play, reply, "Set ", ticked - 1 if ticked else 1)
    assert reply.fields["You have"] != before
    if "Points" in reply.fields and ticked:
        assert not reply.fields["Points"].startswith("0 ")
        reply = await press(play, await press(play, reply, "Continue"), "Spend them for me")
    elif "Points" in reply.fields:
        reply = await choose(play, await choose(play, reply, " one…", 0), "Set ", 0)
    return await press(play, reply, "Continue")


@pytest.mark.parametrize("game", GAMES)
async def test_menus_alone_spend_the_budget_and_make_a_fighter(play, game):
    reply = await start(play, game)
    for _ in range(20):
        if reply.title.endswith("review"):
            break
        assert not {"Not accepted", "Before you go on"} & reply.fields.keys(), reply.text
        reply = await by_menus(play, reply)
    assert "Before you finish" not in reply.fields
    await press(play, reply, "Finish")
    await can_fight(play)


@pytest.mark.parametrize("game", GAMES)
async def test_back_reaches_the_first_step_and_rerolls_nothing(play, game):
    review = reply = await accept(play, await start(play, game))
    with loaded_dice([]):
        while "Back" in reply.buttons:
            reply = await press(play, reply, "Back")
        assert reply.title.startswith("Mira, step 1")
        assert (await accept(play, reply)).text == review.text


async def test_a_reroll_that_has_been_seen_cannot_be_taken_back(play):
    reply = await accept(play, await start(play, "timemaster"), "Second skill")
    with loaded_dice([2] * 24 + [1] * 24):
        reply = await press(play, reply, reply.buttons[0])
        assert "Keep them" in reply.buttons
        reply = await press(play, await press(play, reply, "Roll them again"), "Back")
    assert "Keep them" not in reply.buttons
    assert "Making Mira" in (await play("@bob /log")).text
    asked = await press(play, await play("@ann /character create name:Mira"), "Discard")
    await press(play, asked, "Discard for good")
    assert "discarded" in (await play("@bob /log")).text
    assert (await play.press("ann", "Finish for me", on=reply)).refused


async def test_a_skill_is_added_from_its_group_and_must_be_paid_for(play):
    reply = await accept(play, await start(play, "fasa"), "Skills")
    for label in ("Vehicles", "Spacecraft", "28"):
        reply = await play.choose("ann", label, on=reply)
    assert "Spacecraft 28 (VII, mastery)" in reply.text
    assert "28 points too many" in (await press(play, reply, "Continue")).fields["Not accepted"]
    assert "too many" in (await play.press("ann", "Finish for me")).fields["Not accepted"]
    assert (await play.choose("ann", "Nothing")).fields["You have"] == "None yet"


async def test_typed_slips_and_unspent_points_are_queried_then_shown_at_the_review(play):
    await press(play, await accept(play, await start(play, "fasa"), "Skills"), "Type them")
    queried = await play.submit("ann", skills="Lockpiking 10, Revolver 10")
    assert "Did you mean Lockpicking?" in queried.fields["Before you go on"]
    queried = await press(play, queried, "Use Lockpicking")
    assert "Lockpiking" not in queried.text
    review = await accept(play, await press(play, queried, "Go on anyway"))
    assert re.search("Skills: You have [0-9]+ points unspent", review.fields["Before you finish"])


async def test_the_review_changes_one_step_and_what_was_taken_as_offered_follows(play):
    reply = await accept(play, await start(play, "aftermath"), "Weapon")
    review = await accept(play, await play.choose("ann", "Spear", on=reply))
    review = await play.choose("ann", "Rifle", on=await play.choose("ann", "Weapon", on=review))
    assert ("Rifle 70" in review.fields["Skills"], "Spear" in review.text) == (True, False)
    gear = await play.choose("ann", "Gear", on=review)
    for label in ("Knife", "Steel helmet"):
        gear = await play.choose("ann", label, on=gear)
    review = await press(play, gear, "Continue")
    assert ("Knife" in review.fields["Weapons"], "Steel helmet" in review.fields["Armour"]) == (False, True)


async def test_each_step_is_checked_and_survives_a_restart(play):
    await start(play, "timelord")
    await play.ok("@ann choose Medic\n@ann press Back\n@ann choose Soldier\n@ann press Type them")
    too_strong = "Strength 9, Control 4, Knowledge 3, Determination 3, Awareness 3"
    assert "1 to 6" in (await play.submit("ann", common=too_strong)).fields["Not accepted"]
    await play.restart()
    form = (await play.press("ann", "Type them")).form
    assert too_strong in repr(form), "the refused answer is there to mend"
    await play.submit("ann", common=too_strong.replace("9", "5"))
    resumed = await play("@ann /character create name:Mira")
    await play.press("ann", "Type them", on=resumed)
    await play.submit("ann", special="Stealth 2, Fencing (Control) 1")
    await play.ok("@ann choose knife\n@ann press Finish")
    sheet = await play("@ann /sheet")
    assert "Strength 5" in sheet.text
    assert "knife" in sheet.fields["Weapons"]


async def test_a_step_that_is_over_does_nothing(play):
    old, new = await start(play, "timelord"), await play("@ann /character create name:Mira")
    await play.choose("ann", "Medic", on=new)
    assert (await play.choose("ann", "Soldier", on=old)).refused


async def test_a_second_name_asks_before_it_renames(play):
    await start(play, "timelord")
    asked = await play.ok("@ann choose Medic\n@ann /character create name:Nyssa")
    assert asked.buttons == ["Carry on with Mira", "Rename to Nyssa", "Discard Mira"]
    assert (await press(play, asked, "Carry on")).title == "Mira, step 2: Common abilities"


async def test_a_name_taken_meanwhile_loses_nothing(play):
    await start(play, "timelord")
    await play.ok('@ann choose Medic\n@bob /character create name:Mira stats:"Strength 3"')
    assert "already" in (await play.press("ann", "Finish for me")).description
    name = "Nyssa: " * 9
    await play(f'@ann /character create name:"{name}"')
    assert (await play.press("ann", "Rename to")).title == f"{name.strip()}, step 2: Common abilities"


async def test_a_slip_onto_discard_loses_nothing(play):
    await start(play, "timelord")
    asked = await play.ok("@ann choose Medic\n@ann press Discard")
    assert asked.title == "Discard Mira?"
    assert (await press(play, asked, "Carry on")).title == "Mira, step 2: Common abilities"
