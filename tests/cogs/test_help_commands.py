"""`/help` and `/rules`."""

import re

import pytest

from rules.games.registry import GAMES


async def every_example_works(play, seat):
    reply = await play(f"@{seat} /help")
    assert reply.ephemeral
    examples = re.findall("`(/[^`]+)`", "\n".join(field.value for field in reply.embeds[0].fields))
    assert len(examples) > 4
    assert len(reply.text) < 800
    for example in examples:
        await play.ok(f"@{seat} {example}")
    return reply.text


async def test_help_with_no_campaign(play):
    assert "/campaign start" in await every_example_works(play, "ann")


@pytest.mark.parametrize("game", GAMES)
async def test_help_fits_the_game_the_person_and_the_moment(play, game):
    await play.ok(f"@gm /campaign start game:{game}")
    newcomer = await every_example_works(play, "ann")
    assert "/character create" in newcomer
    assert "/encounter start" not in newcomer
    await play.press("ann", "Make one for me")
    assert "/encounter start" in await every_example_works(play, "gm")
    await play.ok(f"@gm /encounter add name:{GAMES[game].starter.foes[0][0]}")
    assert "/encounter join" in await every_example_works(play, "ann")
    assert "/attack" in await every_example_works(play, "ann")


async def test_rules_mark_rulings_and_search_the_data(fasa):
    matrix = await fasa("@ann /rules topic:matrix")
    assert matrix.ephemeral
    assert "reconstruction" in matrix.text
    assert any(name.startswith("Ruling") for name in matrix.fields)
    assert (await fasa("@ann /rules topic:staser")).title == "Staser Pistol"
    assert "Staser Pistol" in await fasa.suggest("@ann /rules topic:stas")
    assert "nothing on" in await fasa.refused("@ann /rules topic:xyzzy")


async def test_a_question_gets_the_rule_its_command_and_the_next_best_topics(fasa):
    answer = await fasa("@ann /rules topic:how do I fly the TARDIS?")
    assert answer.title == "TARDIS"
    assert "/fasa tardis jump" in answer.fields["Use"]
    assert (await fasa.press("ann", "TARDIS repairs", on=answer)).title == "TARDIS repairs"
    assert (await fasa.suggest("@ann /rules topic:who goes first"))[0] == "Turn order"


async def test_jargon_is_explained_and_leads_to_its_topic(play):
    term = await play("@ann /rules game:aftermath topic:what is BCS?")
    assert term.description.startswith("Basic Chance of Success")
    topic = await play.press("ann", "Skill rolls", on=term)
    assert topic.title == "Skill rolls"
    assert "Damage Resistance Total" in (await play("@ann /rules game:aftermath topic:am I dead")).fields["Short for"]


async def test_stock_figures_are_for_the_gamemaster(fasa):
    assert (await fasa("@gm /rules topic:Black Dalek")).title == "Black Dalek"
    assert (await fasa("@ann /rules topic:Black Dalek")).title != "Black Dalek"


@pytest.mark.parametrize("game", GAMES)
async def test_every_list_can_be_browsed(play, game):
    first = await play(f"@ann /rules game:{game}")
    lists = next(menu for menu in first.components if menu.get("placeholder") == "Another list")
    for option in lists["options"]:
        page = await play(f"@ann /rules game:{game}", topic=option["label"])
        if "Next page" in page.buttons:
            page = await play.press("ann", "Next page", on=page)
        assert page.description
    assert (await play.choose("ann", first.choices[0], on=first)).title == first.choices[0]
