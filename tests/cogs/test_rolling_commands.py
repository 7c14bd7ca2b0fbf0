"""`/roll`, `/skill` and `/save`, with `rolled`, `secret` and *Roll again*."""

import pytest

from rules.games.registry import GAMES

NPC = '@gm /character create name:Dalek npc:true stats:"STR 27, END 23, DEX 29, Stealth 37"'


async def test_the_first_evening(fasa):
    fields = (await fasa("@ann /skill name:Stealth difficulty:IV rolled:3,4")).fields
    assert (fields["Target"].split()[0], fields["Result"], fields["Chance"]) == ("8", "marginal success", "72.2%")
    assert (await fasa("@ann /stat name:AP")).fields["Value"].split()[0] == "9"
    assert (await fasa("@gm /card draw")).fields["Deck"].startswith("35")
    assert (await fasa("@gm /table roll name:climate")).fields["Result"]
    fields = (await fasa.ok("@gm /encounter start\n@ann /encounter join\n@gm /encounter next")).fields
    assert fields["Round"].startswith("1")
    assert fields["Turn"].startswith("Mira")


async def test_a_roll_outside_a_campaign_keeps_nothing_and_repeats_after_a_restart(play):
    reply = await play("@ann /roll dice:1D20+4 perception rolled:9")
    assert (reply.title, reply.fields["Total"]) == ("perception", "13")
    assert "entered" in reply.text
    long = await play(f"@ann /roll dice:{'1+' * 100}2 fifty%: a long one")
    await play.restart()
    again = await play.press("bob", "Roll again", on=reply)
    assert 5 <= int(again.fields["Total"]) <= 24
    assert "repeat" in again.text
    assert "entered" not in again.text
    again = await play.press("ann", "Roll again", on=long)
    assert (again.title, again.fields["Total"]) == ("fifty%: a long one", "102")
    assert not list(play.data_dir.rglob("*.sqlite3"))


async def test_bad_rolls_are_refused_without_result_fields(play):
    for options, cause in [
        ("dice:2d6 rolled:3,7", "cannot show 7"),
        ("dice:2d6 rolled:3,4,5", "left over"),
        ("dice:2d6 rolled:three", "three"),
        (f"dice:{'1+' * 250}1", "500"),
        ("dice:9999999d999999999", "dice"),
    ]:
        reply = await play(f"@ann /roll {options}")
        assert (reply.refused, reply.fields) == (True, {})
        assert cause in reply.description


async def test_labels_and_narration_ping_nobody(play):
    label = f"@everyone <@{play.id_of('@bob')}> **loud**"
    reply = await play("@ann /roll", dice=f"1d6 {label}", say=label)
    assert reply.title == label
    assert label in reply.description
    assert reply.pings == []


async def test_a_thousand_dice_keep_their_total(play):
    reply = await play("@ann /roll dice:1000d6", rolled=",".join("6" * 1000))
    assert reply.fields["Total"] == "6000"


async def test_dice_use_stats_and_saved_rolls(fasa):
    assert (await fasa("@ann /roll dice:1d6+STR rolled:4")).fields["Total"] == "14"
    await fasa.ok("@ann /character shortcut name:Big Shove dice:2d6+ap")
    assert await fasa.suggest("@ann /roll dice:big", key="value") == ["big", "Big Shove"]
    assert (await fasa("@ann /roll dice:big shove rolled:1,2")).fields["Total"] == "12"
    assert "reads as dice" in await fasa.refused("@ann /character shortcut name:d20 dice:1d6")
    await fasa.ok("@ann /character shortcut name:big shove")
    await fasa.refused("@ann /roll dice:big shove")


async def test_a_check_can_be_saved_by_name_and_travels_with_the_sheet(fasa):
    await fasa.refused("@ann /character shortcut name:sneak skill:Stealth difficulty:XX")
    await fasa.refused("@ann /character shortcut name:sneak dice:1d6 modifier:+1")
    await fasa.ok("@ann /character shortcut name:sneak skill:Stealth difficulty:V modifier:+3")
    assert (await fasa("@ann /sheet")).fields["Saved rolls"] == "sneak: Stealth, difficulty V, +3"
    assert "name:" in await fasa.refused("@ann /odds dice:sneak")
    (file,) = (await fasa("@ann /character export")).files.items()
    await fasa.ok("@bob #dm /character import", file=file)
    for place in ("@ann", "@bob #dm"):
        fields = (await fasa(f"{place} /roll dice:sneak rolled:3,4")).fields
        assert (fields["Target"], fields["Chance"]) == ("8 or less", "72.2%")
    assert (await fasa.press("ann", "Roll again")).title == "Mira: Stealth"


@pytest.mark.parametrize("line", ["/damage target:Mira amount:1", "/heal target:Mira amount:1", "/rest"])
async def test_what_may_set_off_a_roll_can_be_secret_too(fasa, line):
    secret = await fasa(f"@gm {line} secret:true")
    assert secret.ephemeral
    assert (await fasa.press("gm", "Reveal")).fields["Status"] == secret.fields["Status"]


@pytest.mark.parametrize("game", GAMES)
async def test_a_check_needs_no_set_up_even_in_a_dm(play, game):
    reply = await play(f"@ann #dm /skill {GAMES[game].starter.score} game:{game}")
    assert {"Roll", "Target", "Result", "Chance"} <= reply.fields.keys()
    await play.restart()
    again = await play.press("ann", "Roll again")
    assert again.fields["Target"] == reply.fields["Target"]
    assert not list(play.data_dir.rglob("*.sqlite3"))


async def test_a_check_says_what_it_lacks(play):
    assert "game:" in await play.refused("@ann /skill name:Stealth score:15")
    assert "score:" in await play.refused("@ann /save name:DEX game:fasa")
    assert "/card draw" in await play.refused("@ann /skill name:DEX score:9 game:fasa card:true")


async def test_a_repeat_is_for_the_same_character_and_its_player_alone(fasa):
    reply = await fasa("@ann /save name:dex rolled:1,1")
    await fasa.ok('@ann /character create name:Tom stats:"DEX 3"')
    await fasa.restart()
    assert (await fasa.press("bob", "Roll again", on=reply)).refused
    again = await fasa.press("ann", "Roll again", on=reply)
    assert again.title.startswith("Mira")
    assert again.fields["Target"] == reply.fields["Target"]
    assert "@ann's to play" in await fasa.refused("@bob /skill name:Stealth character:Mira")


async def test_a_secret_roll_outside_a_campaign(play):
    secret = await play("@ann /roll dice:1d100 rolled:73 secret:true")
    assert (secret.ephemeral, secret.more) == (True, [])
    assert (await play.press("ann", "Roll again", on=secret)).ephemeral
    shown = await play.press("ann", "Reveal", on=secret)
    assert (shown.ephemeral, shown.fields["Total"]) == (False, "73")


async def test_a_players_secret_roll_is_for_them_and_the_gamemaster(fasa):
    secret = await fasa("@ann /roll dice:1d1000 rolled:737 secret:true")
    (stub,) = secret.more
    assert (secret.ephemeral, stub.ephemeral, stub.buttons) == (True, False, ["View", "Reveal"])
    assert "737" not in stub.text
    await fasa.restart()
    for button in ("View", "Reveal"):
        assert (await fasa.press("bob", button, on=stub)).refused
    assert "737" not in (await fasa("@bob /log")).text
    assert b"737 [" not in b"".join((await fasa("@bob /log export:true")).files.values())
    seen = await fasa.press("gm", "View", on=stub)
    assert (seen.ephemeral, seen.fields["Total"]) == (True, "737")
    shown = await fasa.press("ann", "Reveal", on=stub)
    assert (shown.ephemeral, shown.fields["Total"]) == (False, "737")
    assert "737" in (await fasa("@bob /log")).text


async def test_a_gamemasters_secret_roll_leaves_no_trace_for_players(fasa):
    assert (await fasa("@gm /roll dice:1d6 secret:true")).more == []
    assert "secret" not in (await fasa("@ann /log")).text


async def test_an_npcs_numbers_are_the_gamemasters(fasa):
    assert (await fasa(NPC)).ephemeral
    reply = await fasa("@gm /skill name:Stealth character:Dalek rolled:3,4")
    assert (reply.fields["Target"], reply.fields["Chance"]) == ("hidden", "hidden")
    opposed = await fasa("@ann /skill name:Stealth against:Dalek rolled:3,4")
    summed = await fasa("@gm /roll dice:1d6+DEX character:Dalek rolled:1")
    assert "What was needed: hidden" in (await fasa.press("ann", "Details", on=reply)).description
    details = await fasa.press("gm", "Details", on=reply)
    assert details.ephemeral
    assert "37" in details.text
    log = (await fasa("@ann /log")).embeds[0].description.replace(">", "<").split("<")[::2]
    for text in (reply.text, opposed.text, summed.text, "".join(log)):
        assert not {"37", "29", "27"} & set(text.replace("(", " ").split())
    for line in ("/sheet character:Dalek", "/stat name:STR character:Dalek", "/character export character:Dalek"):
        await fasa.refused(f"@ann {line}")


async def test_entered_dice_and_scores_can_be_kept_for_the_gamemaster(fasa):
    await fasa.refused("@ann /campaign settings entered:gm")
    await fasa.ok("@gm /campaign settings entered:gm\n@gm /roll dice:1d6 rolled:6\n@ann /skill name:Stealth")
    assert "rolled:" in await fasa.refused("@ann /roll dice:1d6 rolled:6")
    assert "score:" in await fasa.refused("@ann /skill name:Stealth score:40")
    await fasa.ok("@gm /campaign settings entered:anyone\n@ann /roll dice:1d6 rolled:6")


async def test_a_roll_in_brackets_starts_with_its_number(play):
    assert (await play.ok("@ann /roll dice:(1d6+1)*2 rolled:4")).fields["Roll"] == "10 = (4 [1d6] + 1) × 2"
