import json
import re

from tests.support.fights import at, messages, turns


async def test_a_hidden_combatant_and_an_npcs_figures_reach_no_player(fight):
    await fight.ok(
        """
        @gm /encounter add name:Lurker hidden:true initiative:8765 stats:"STR 10, END 987, DEX 14"
        @gm /encounter move name:Guard initiative:7654
        @gm /encounter effect name:Cloaked target:Lurker, Guard rounds:1
        @gm /encounter declare character:Lurker target:Mira
    """
    )
    lurker = await fight.ok("@gm /encounter next")
    assert at(lurker) == (1, "Gamemaster")
    assert "Lurker" in (await fight.press("gm", "Details", on=lurker)).text
    assert (await fight.ok("@gm /attack target:Mira rolled:4,4 modifier:-6")).title.startswith("Someone unseen")
    await fight.ok("""
        @gm /skill name:DEX character:Lurker
        @ann /attack target:Guard rolled:6,5
        @gm /stance stance:dodge character:Lurker
        @gm /damage target:Lurker amount:3
        @gm /damage target:Lurker, Guard amount:3
        @gm /undo
        @gm /encounter resolve
        @gm /encounter show
        @ann /encounter show
        @ann /log
        @ann /log export:true
        @gm /encounter remove name:Lurker
        @gm /undo
    """)
    for line in ("/attack target:Lurk", "/encounter remove name:Lurk", "/damage amount:1 target:Lurk"):
        assert await fight.suggest(f"@ann {line}") == []
        assert "no character" in await fight.refused(f"@ann {line}")
    assert await fight.suggest("@ann /attack target:") == ["Guard", "Tom"]
    assert await fight.suggest("@ann /encounter reveal name:") == []
    assert await fight.suggest("@ann /attack character:Guard weapon:zzzzzz") == []
    await fight.ok("@gm /encounter end\n@ann /log")
    for message in messages(fight):
        labels = json.dumps([message.buttons, message.choices])
        everything = message.text + labels + "".join(data.decode() for data in message.files.values())
        assert not re.search(r"Lurker|\b(8765|7654|987|197[14]|7[14])\b(?![:.])", everything), everything


async def test_revealing_and_hiding_again(fight):
    await fight.ok('@gm /encounter add name:Lurker count:2 hidden:true stats:"END 9, DEX 30"')
    assert "Only an NPC" in await fight.refused("@gm /encounter reveal name:Mira hide:true")
    assert await fight.suggest("@gm /encounter reveal name:") == ["Lurker 1", "Lurker 2"]
    shown = await fight.ok("@gm /encounter reveal name:Lurker 2")
    assert (shown.title, shown.ephemeral) == ("Lurker 1 appears", False)  # or they would count
    assert await turns(fight, 2) == [(1, "Gamemaster"), (1, "Lurker 1")]
    assert (await fight.ok("@gm /encounter reveal name:Guard hide:true")).ephemeral
    assert "Guard" not in (await fight.ok("@ann /encounter show")).text
    assert (await fight.ok("@gm /encounter reveal")).title == "Guard, Lurker 2 appear"


async def test_a_secret_attack_is_private_until_revealed(fight):
    secret = await fight.ok("@ann /attack target:Guard secret:true say:Hush rolled:6,5")
    assert secret.ephemeral
    assert "Hush" not in "".join(message.text for message in messages(fight, "bob"))
    assert "Hush" in (await fight.press("ann", "Reveal", on=secret)).text


async def test_a_chance_use_of_a_hidden_name_is_not_blanked_since_that_would_be_a_hint(fight):
    await fight.ok("@gm /encounter add name:Dalek hidden:true")
    await fight.ok("@gm /table import name:Patrols", file=("a.txt", b"1 A Dalek patrol\n2 Nobody"))
    assert (await fight.ok("@gm /table roll name:Patrols rolled:1")).fields["Result"] == "A Dalek patrol"
    assert (await fight.ok("@ann /roll dice:1d6 Dalek")).title == "Dalek"
    assert (await fight.ok("@ann /character equip item:Dalek gun")).title == "Mira carries Dalek gun"
    assert "# run from the Dalek" in (await fight.ok("@ann /encounter declare action:# run from the Dalek")).text
    assert "run from the Dalek" in (await fight.ok("@bob /encounter show")).fields["Order"]
    assert "run from the Dalek" in (await fight.ok("@gm /encounter resolve")).text
    assert (await fight.ok("@gm /skill name:STR character:Dalek")).ephemeral


async def test_a_weapon_named_after_a_hidden_combatant_is_taken_whole(play):
    await play.ok("""
        @gm /campaign start game:aftermath
        @ann /character create name:Mira stats:"WT 10, WL 10, STR 10, DFT 10, SPD 10, HLH 10, Brawling 50"
        @gm /encounter start party:true
        @gm /encounter add name:Ogron like:Raider hidden:true
        @gm /encounter add name:Thug like:Raider
        @ann /character equip item:Ogron knife kind:weapon numbers:"skill Brawling, wdm 1"
        @gm /character equip item:Ogron club kind:weapon numbers:"skill Brawling, wdm 1" character:Ogron
    """)
    assert (await play.ok("@ann /attack target:Thug")).title == "Mira attacks Thug: Ogron knife"
    blow = await play.ok("@gm /attack target:Mira character:Ogron")
    assert blow.title == "Someone unseen attacks Mira: something unseen"
