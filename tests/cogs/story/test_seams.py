"""Portraits, items and house rules where they meet export, undo and plain speech."""

import io
import json

from PIL import Image

START = """
@gm /campaign start game:fasa
@ann /character create name:Mira stats:"STR 10, END 12, Stealth 15"
"""


async def exported_with_a_portrait(play):
    picture = io.BytesIO()
    Image.new("RGB", (40, 40), "red").save(picture, "PNG")
    await play.ok(START)
    saved = await play.ok("@ann /character describe", picture=("mira.png", picture.getvalue()))
    assert saved.title == "Mira: portrait saved"
    return saved.files["portrait.jpg"], (await play.ok("@ann /character export")).files["Mira.json"]


async def test_an_uploaded_portrait_travels_with_its_character(play):
    portrait, file = await exported_with_a_portrait(play)
    imported = await play.ok("@ann #dm /character import", file=("Mira.json", file))
    assert "Not read as stats" not in imported.fields
    assert (await play.ok("@ann #dm /sheet")).files == {"portrait.jpg": portrait}


async def test_a_portrait_waits_while_a_replacement_is_confirmed(play):
    portrait, file = await exported_with_a_portrait(play)
    await play.ok('@ann #dm /character create name:Mira stats:"STR 3" game:fasa')
    await play.press("ann", "Replace", on=await play.ok("@ann #dm /character import", file=("Mira.json", file)))
    assert (await play.ok("@ann #dm /sheet")).files == {"portrait.jpg": portrait}


async def test_a_damaged_portrait_refuses_the_file(play):
    file = json.dumps({"game": "fasa", "name": "Mira", "stats": {"STR": 3}, "pictures": ["AAAA"]}).encode()
    assert "Export the character again" in await play.refused("@ann /character import", file=("Mira.json", file))


async def test_an_undo_does_not_repeat_counts_that_it_has_made_untrue(play):
    undone = await play.ok(START + '@ann /item add item:"10 rations"\n/item give item:rations to:stash count:2\n/undo')
    assert "at 10 again" in undone.description
    assert "8" not in undone.text


async def test_a_house_modifier_is_marked_where_it_counts_and_not_where_it_is_only_a_word(play):
    await play.ok(START + "@gm /house add kind:modifier name:fog numbers:-2")
    assert "House rule: fog" in (await play.ok("@ann /skill name:Stealth modifier:fog")).footer
    assert not (await play.ok("@ann /say text:The fog is lifting")).footer


async def test_further_answers_name_no_game_inside_a_campaign(play):
    found = await play.ok(START + "@ann /rules topic:what happens at 0 endurance")
    assert "END (glossary)" in found.choices
    assert (await play.ok("@ann /rules topic:how do I give someone an item")).title == "Items and money"


async def test_undoing_the_first_thing_stashed_or_the_first_house_rule_names_it(play):
    stashed = await play.ok(START + "@gm /item add item:rope\n/undo")
    assert "In the stash: rope is gone." in stashed.description
    ruled = await play.ok("@gm /house add kind:modifier name:fog numbers:-2\n/undo")
    assert "House rules taken out: fog." in ruled.description


async def test_money_is_written_as_it_was_typed(play):
    listed = await play.ok(START + "@ann /item add item:£1,200\n/item list")
    assert listed.description.splitlines()[:3] == ["Mira", "£1,200", ""]


async def test_a_house_rule_adds_no_line_to_a_compact_reply(play):
    await play.ok(START + "@gm /house add kind:modifier name:fog numbers:-2\n/campaign settings replies:compact")
    rolled = await play.ok("@ann /skill name:Stealth modifier:fog rolled:3,4 say:Hush")
    assert len(rolled.text.splitlines()) == 4
    assert rolled.text.count("House rule: fog") == 1


async def test_rolled_damage_gives_its_total_once(play):
    hurt = await play.ok(START + "@gm /damage target:Mira dice:1d1")
    assert hurt.fields["Roll"] == "1 [1d1]"
