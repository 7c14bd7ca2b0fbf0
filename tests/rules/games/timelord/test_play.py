"""Time Lord through the real commands."""

PARTY = """
@gm /campaign start game:timelord
@ann /character create name:Mira stats:"Strength 5, Control 4, Knowledge 3, Edged Weapons 1, First Aid 2"
@ann /character equip item:sword
@ann /character equip item:"tough leather"
@bob /character create name:Tam stats:"Strength 3, Control 3, Marksmanship 1, Fast Reactions 1"
@bob /character equip item:blaster
"""
FOES = """
@ann /encounter join
@bob /encounter join
@gm /encounter add name:Guard count:2
"""


async def wounds(play, name):
    return (await play.ok(f'@gm /stat name:Wounds character:"{name}"')).fields["Value"]


async def test_a_first_evening(play):
    alone = await play.ok("@ann /skill name:Control game:timelord score:3 difficulty:4 rolled:3,4")
    assert (alone.fields["Target"], alone.fields["Result"], alone.fields["Chance"]) == (
        "1 to beat (2 or more)",
        "failure",
        "55.6%",
    )
    await play.ok(PARTY)
    check = await play.ok("@ann /skill name:edged difficulty:7 rolled:1,4")
    assert (check.fields["Target"], check.fields["Result"], check.fields["Chance"]) == (
        "2 to beat (3 or more)",
        "success",
        "33.3%",
    )
    assert "difficulty" in await play.refused("@ann /save name:Strength")
    assert (await play.ok('@ann /stat name:"Death Limit"')).fields["Value"] == "10"
    turn = await play.ok("@gm /encounter start\n@ann /encounter join\n@gm /encounter next")
    assert turn.fields["Round"] == "1"
    assert turn.fields["Turn"].startswith("Mira")


async def test_three_rounds_with_a_restart(play):
    """A Guard has Strength 3, Attack 4, a club of 3 Wounds and Armour 2."""
    await play.ok(f"{PARTY}@ann /stance stance:parry\n@gm /encounter start{FOES}@gm /encounter next")

    # Round 1. Tam is fast: Attack 4 against Defence 4, then 3 Wounds against Strength 3 fail to overcome.
    assert (await play.ok("@gm /encounter next")).fields["Turn"].startswith("Tam")
    shot = await play.ok('@bob /attack target:"Guard 1" range:1 modifier:stun rolled:1,2,4,4')
    assert (shot.fields["Target"], shot.fields["Damage"], shot.fields["Status"]) == (
        "hidden",
        "3 Wounds",
        "lightly wounded",
    )
    # Mira's parry of 8 turns the first club. The second meets Size 3, pierces Armour 3 and fails to overcome.
    await play.ok("""
        @gm /encounter next
        @gm /attack character:"Guard 1" target:Mira rolled:1,5
        @gm /attack character:"Guard 2" target:Mira rolled:2,3,1,3
        @gm /encounter next
    """)
    await play.restart()

    # Round 2. Her sword overcomes Guard 2, who still clubs Tam down before falling.
    await play.ok('@gm /encounter next\n@gm /encounter next\n@ann /attack target:"Guard 2"')
    ended = await play.ok('@gm /attack character:"Guard 2" target:Tam rolled:5,6\n@gm /encounter next')
    assert ended.fields["Round"] == "3"
    assert "Tam falls unconscious" in ended.text
    assert "Guard 2 falls unconscious" in ended.text

    # Round 3. Guard 1 dies at 7 Wounds. Tam beats 0 to wake; Guard 2 fails to beat 1.
    assert "unconscious" in await play.refused('@bob /attack target:"Guard 1"')
    killed = await play.ok('@gm /encounter next\n@ann /attack target:"Guard 1"')
    assert killed.fields["Status"].startswith("dead")
    ended = await play.ok("@gm /encounter next rolled:1,2,1,2")
    assert "Tam comes round" in ended.text
    assert "Guard 2 stays unconscious" in ended.text
    assert [await wounds(play, name) for name in ("Mira", "Tam", "Guard 1", "Guard 2")] == ["3", "3", "7", "4"]


async def test_a_poison_runs_with_the_turns(play):
    await play.ok(f"{PARTY}@gm /encounter start\n@ann /encounter join\n@gm /encounter next")
    await play.ok('@gm /condition add name:venom target:Mira numbers:"wounds 4" rolled:1,1\n@gm /encounter next')
    ended = await play.ok("@gm /encounter next rolled:1,6")
    assert "takes 3 Wounds" in ended.text


async def test_the_procedures(play):
    await play.ok(PARTY)
    assert "covers 2 areas" in (await play.ok("@bob /timelord move areas:5 rolled:1,3")).text
    await play.ok("@ann /attack target:Tam weapon:grapple rolled:1,6")
    assert (await play.ok("@bob /timelord break-free rolled:1,6")).fields["Target"].startswith("6")
    assert "captor" in await play.refused("@bob /timelord release target:Tam")
    await play.ok("@ann /timelord release target:Tam")
    await play.refused("@ann /timelord explosion centre:Tam")
    fallen = await play.ok("@bob /timelord fall ground:rock areas:2")
    assert fallen.fields["Status"].startswith("seriously wounded, unconscious")
    await play.ok("@ann /timelord first-aid target:Tam rolled:1,2\n@bob /timelord wake rolled:1,2")
    await play.ok('@ann /character set stats:"Medicine 1"\n@ann /timelord medicine target:Tam')
    assert await wounds(play, "Tam") == "2"
    await play.ok("@gm /rest\n@gm /timelord explosion wounds:7 adjacent:Tam")
    assert await wounds(play, "Tam") == "4"


async def test_a_battered_character_survives_export_and_import(play):
    await play.ok(f"""{PARTY}
        @bob /character equip item:stunner numbers:"like blaster, wounds 4"
        @ann /attack target:Tam modifier:"break weapon 2, aiming 4"
        @ann /attack target:Tam weapon:grapple rolled:1,6
        @gm /damage target:Tam amount:4
        @gm /condition add name:infection target:Tam
    """)
    (exported,) = (await play.ok("@bob /character export")).files.items()
    await play.ok("@gm #side /campaign start game:timelord")
    assert not (await play("@bob #side /character import", file=exported)).refused
    assert list((await play.ok("@bob #side /character export")).files.items()) == [exported]
    assert "broken stunner" in (await play.ok("@bob #side /sheet")).text


async def test_a_bare_rest_neither_heals_nor_kills_the_untended(play):
    await play.ok(f"{PARTY}@gm /damage target:Tam amount:5\n@gm /damage target:Mira amount:5")
    assert "care:tended" in (await play.ok("@gm /rest")).text
    assert [await wounds(play, name) for name in ("Mira", "Tam")] == ["0", "5"]
    assert (await play.ok('@bob /rest time:"2 hours"')).fields["Status"].startswith("dead")


async def test_holds_and_a_kept_parry_outlast_a_rename_but_not_the_foe(play):
    await play.ok(f"""{PARTY}@gm /encounter start{FOES}
        @ann /stance stance:"parry Guard 1"
        @gm /attack character:"Guard 2" target:Tam weapon:grapple rolled:1,6,1,6
        @gm /character rename character:"Guard 1" name:Krell
        @gm /character rename character:"Guard 2" name:Vosk
    """)
    assert "Defence 8" in (await play.ok("@gm /attack character:Krell target:Mira rolled:1,1")).text
    assert "By the book, Tam is restrained" in (await play.ok("@bob /attack target:Krell rolled:1,1")).text
    await play.ok("@gm /undo")
    await play.ok("@gm /encounter remove name:Krell")
    assert "Defence 8" in (await play.ok("@gm /attack character:Vosk target:Mira rolled:1,1")).text
    assert "restrained" not in (await play.ok("@gm /encounter end")).text


async def test_a_thump_does_not_give_away_a_hidden_difficulty(play):
    await play.ok(f"""{PARTY}@ann /character set stats:"MacGuffin 1, Bench-thumping 1"
        @gm /call name:MacGuffin difficulty:37 hide:true
    """)
    assert "can call for Bench-thumping" in (await play.ok("@ann press Roll")).text
    assert "37" not in await play.refused("@ann /skill name:Bench-thumping")


async def test_initiatives_make_plain_turns_and_a_move_gives_no_second_one(play):
    await play.ok(f"""{PARTY}@gm /encounter start
        @ann /encounter join initiative:9
        @bob /encounter join initiative:5
        @gm /encounter add name:Dalek initiative:7
    """)
    turns = [await play.ok("@gm /encounter next")]
    await play.ok("@gm /encounter move name:Mira initiative:6")
    turns += [await play.ok("@gm /encounter next") for _ in range(3)]
    assert [turn.fields["Turn"] for turn in turns] == ["Mira", "Dalek", "Tam", "Dalek"]


async def test_one_who_acted_with_the_fast_is_not_up_again_when_moved(play):
    await play.ok(f"{PARTY}@gm /encounter start{FOES}@gm /encounter next\n@gm /encounter next")
    await play.ok("@gm /encounter move name:Tam initiative:0")
    assert (await play.ok("@gm /encounter next")).fields["Turn"] == "Mira, Guard 1, Guard 2 · All act"
    assert (await play.ok("@gm /encounter next")).fields["Round"] == "2"


async def test_a_dalek_can_fight_and_its_figures_are_called_ours(play):
    added = await play.ok(f"{PARTY}@gm /encounter start\n@gm /encounter add name:Dalek count:3")
    assert "our own" in added.text
    assert (await play.ok('@gm /attack character:"Dalek 2" target:Tam')).fields["Damage"] == "6 Wounds"


async def test_one_tap_tends_and_rests_someone_held_back(play):
    held = await play.ok(f"{PARTY}@gm /damage target:Tam amount:5\n@gm /rest")
    assert (await play.press("ann", "Tend and rest Tam", on=held)).refused
    await play.press("bob", "Tend and rest Tam", on=held)
    assert await wounds(play, "Tam") == "2"
    assert (await play.press("bob", "Tend and rest Tam", on=held)).refused


async def test_a_typed_blow_at_a_remembered_range_is_always_struck(play):
    await play.ok(f"""{PARTY}@gm /encounter start{FOES}@gm /encounter next\n@gm /encounter next
        @gm /encounter place name:"Guard 1" range:2
        @gm /encounter place name:"Guard 2" range:6
    """)
    assert "Mira closes in 2 areas" in (await play.ok('@ann /attack target:"Guard 1"')).text
    assert "one attack" in (await play.ok('@ann /attack target:"Guard 2"')).text
