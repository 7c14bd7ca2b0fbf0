from tests.support.fights import at, targets, turns


async def test_turns_go_round_and_call_only_the_player_who_is_up(fight):
    first = await fight.ok("@gm /encounter next")
    assert (at(first), first.pings) == ((1, "Mira"), ["@ann"])
    assert first.fields["Order"] == "Mira → Tom → Guard"
    assert targets(first) == ["Guard"]
    assert "@" not in first.text.removeprefix("@ann")
    assert "gamemaster" in await fight.refused("@bob /encounter next")
    assert (await fight.ok("@ann /encounter next")).pings == ["@bob"]
    await fight.restart()
    guard = await fight.press("bob", "Next")
    assert (at(guard), guard.pings, targets(guard)) == ((1, "Guard"), [], ["Mira", "Tom"])
    assert await turns(fight, 1) == [(2, "Mira")]


async def test_a_next_button_works_once_and_stays_spent_after_an_undo(fight):
    mira = await fight.ok("@gm /encounter next")
    tom = await fight.press("ann", "Next", on=mira)
    assert (await fight.press("gm", "Next", on=mira)).refused
    undone = await fight.ok("@gm /undo")
    (again,) = undone.more
    assert at(again) == (1, "Mira")
    for old in (mira, tom):
        assert (await fight.press("gm", "Next", on=old)).refused
    assert (await fight.choose("ann", "Guard", on=mira)).refused
    assert at(await fight.press("ann", "Next", on=again)) == (1, "Tom")
    assert (await fight.press("gm", "Next", on=tom)).refused
    latest = await fight.ok("@gm /encounter show")
    await fight.ok("@gm /encounter end\n@gm /encounter start party:true")
    assert (await fight.press("gm", "Next", on=latest)).refused


async def test_removing_whoever_is_up_passes_the_turn(fight):
    await turns(fight, 2)
    assert at(await fight.ok("@bob /encounter remove name:Tom")) == (1, "Guard")
    assert "gamemaster's" in await fight.refused("@ann /encounter remove name:Guard")
    assert at(await fight.ok("@gm /encounter remove name:Guard")) == (2, "Mira")
    assert at(await fight.ok("@gm /encounter remove name:Mira")) == (2, "nobody")
    assert await turns(fight, 1) == [(2, "nobody")]
    assert (await fight.ok("@gm /encounter show")).fields["Order"] == "nobody"
    await fight.ok("@bob /encounter join")
    assert [up for _, up in await turns(fight, 1)] == ["Tom"]
    assert "no character" in await fight.refused("@gm /sheet character:Guard")


async def test_deleting_a_combatant_passes_the_turn_and_undo_restores_its_place(fight):
    await turns(fight, 1)
    await fight.ok("@ann /character delete name:Mira")
    assert at((await fight.press("ann", "Delete")).more[0]) == (1, "Tom")
    await fight.ok("@gm /undo")
    assert at(await fight.ok("@gm /encounter show")) == (1, "Mira")

    await fight.ok("@bob #general/aside /character delete name:Tom\n@bob #general/aside press Delete")
    assert [up for _, up in await turns(fight, 1)] == ["Guard"]
    await fight.ok("@gm #general/aside /undo")
    assert (await fight.ok("@gm #general /encounter next")).fields["Order"] == "Mira → Tom → Guard"


async def test_adding_or_moving_changes_nobodys_turn_and_gives_no_second_one(fight):
    await turns(fight, 2)
    await fight.ok("""
        @gm /encounter add name:Quick initiative:30
        @gm /encounter add name:Slow initiative:1
        @gm /encounter move name:Mira initiative:5
        @gm /encounter move name:Tom initiative:3
    """)
    assert at(await fight.ok("@gm /encounter show")) == (1, "Tom")
    second = [(2, name) for name in ("Quick", "Guard", "Mira", "Tom", "Slow")]
    assert await turns(fight, 7) == [(1, "Guard"), (1, "Slow"), *second]
    assert "gamemaster" in await fight.refused("@ann /encounter move name:Mira initiative:99")


async def test_an_effect_modifies_rolls_and_ends_where_it_began_though_its_maker_has_left(fight):
    async def target():
        return (await fight.ok("@ann /skill name:Stealth rolled:3,4")).fields["Target"]

    await turns(fight, 2)
    await fight.ok("""
        @gm /encounter effect name:Dazzled target:Mira rounds:1 modifier:-2
        @gm /encounter effect name:Marked target:Mira
        @gm /encounter remove name:Tom
    """)
    assert await turns(fight, 1) == [(2, "Mira")]
    assert await target() == "7 or less"  # level V against IV is 8, and two rows down is one less
    assert "Dazzled -2" in (await fight.ok("@ann /skill name:Stealth")).text
    assert "Dazzled ends for Mira" in (await fight.ok("@gm /encounter next")).text
    assert await target() == "8 or less"
    assert "Marked" in (await fight.ok("@ann /encounter show")).fields["Order"]
    await fight.ok("@ann /encounter effect name:mark target:Mira rounds:0")
    assert "Marked" not in (await fight.ok("@ann /encounter show")).text
    await fight.refused("@ann /encounter effect name:Hexed target:Guard modifier:-9")
    await fight.refused("@gm /encounter effect name:Hexed target:Guard modifier:gibberish")


async def test_an_effect_from_the_last_place_outlasts_a_round_that_no_longer_has_it(fight):
    await turns(fight, 3)
    await fight.ok("@gm /encounter effect name:Slowed target:Tom rounds:1\n@gm /encounter remove name:Guard")
    assert "Slowed ends" not in (await fight.ok("@gm /encounter next")).text
    assert "Slowed ends" in (await fight.ok("@gm /encounter next")).text


async def test_a_group_shares_a_turn_and_a_tap_is_for_all_who_can_still_act(fight):
    await fight.ok('@gm /encounter add name:Thug count:3 group:true stats:"STR 10, END 10, DEX 20"')
    await fight.ok('@bob /character set stats:"END 99"')
    thugs = await fight.ok("@gm /encounter next")
    assert at(thugs) == (1, "Thug 1, Thug 2, Thug 3")
    assert (await fight.choose("ann", "Tom", on=thugs)).refused
    assert (await fight.ok("@gm /attack target:Mira rolled:4,4 modifier:-6")).title.startswith("Thug 1 attacks")
    assert (await fight.choose("gm", "Tom", on=thugs)).title == "Thug 2, Thug 3 attack"
    assert at(await fight.ok("@gm /encounter remove name:Thug 1")) == (1, "Thug 2, Thug 3")
    assert await fight.suggest("@gm /encounter move name:th") == ["Thug (group)", "Thug 2", "Thug 3"]
    moved = await fight.ok("@gm /encounter move name:Thug initiative:1")
    assert moved.fields["Order"] == "Mira → Tom → Guard → Thug 2 → Thug 3"


async def test_a_surprised_side_and_the_fallen_are_passed_over(fasa):
    await fasa.ok("""
        @gm /encounter start surprised:foes party:true
        @gm /encounter add name:Thug count:2 stats:"END 10, DEX 20"
        @gm /encounter add name:Friend side:players stats:"END 10, DEX 1"
        @gm /damage target:Thug 1 amount:90
    """)
    assert await turns(fasa, 3) == [(1, "Mira"), (1, "Friend"), (2, "Thug 2")]
    assert "Every foe in sight is down" in (await fasa.ok("@gm /damage target:Thug 2 amount:90\n@gm press Next")).text


async def test_a_condition_runs_once_a_round(fight):
    await turns(fight, 3)
    await fight.ok("@gm /condition add name:Cybermat target:Mira")
    before = int((await fight.ok("@ann /stat name:Wounds")).fields["Value"])
    await fight.ok("@gm /encounter next rolled:3\n@gm /encounter next")
    assert int((await fight.ok("@ann /stat name:Wounds")).fields["Value"]) == before + 3


async def test_a_shared_turn_waits_for_everyone_in_it(play):
    await play.ok("""
        @gm /campaign start game:timelord
        @ann /character create name:Mira stats:"Strength 3, Control 3"
        @bob /character create name:Tom stats:"Strength 3, Control 3"
        @gm /encounter start party:true
    """)
    declare = await play.ok("@gm /encounter next")
    assert (at(declare), declare.pings) == ((1, "Mira, Tom · Declare"), ["@ann", "@bob"])
    assert "Still to act: Tom" in (await play.press("ann", "Next", on=declare)).text
    assert (await play.press("ann", "Next", on=declare)).refused
    assert (await play.ok("@gm /encounter nudge")).pings == ["@bob"]
    assert at(await play.press("bob", "Next", on=declare)) == (1, "Mira, Tom · All act")


async def test_a_hundred_combatants_with_long_names_are_all_shown(fasa):
    name = "*" + "Very long name " * 3 + "x"
    await fasa.ok(f'@gm /encounter start\n@gm /encounter add name:"{name}" count:99 stats:"END 10, DEX 5"')
    await fasa.ok("@ann press Join")
    assert "holds 100" in await fasa.refused("@gm /encounter add name:Extra initiative:1")
    turn = await fasa.ok("@gm /encounter next")
    assert turn.fields["Order"].endswith("(100 in all)")
    assert len(targets(turn)) == 25
    first = await fasa.ok("@ann /encounter show")
    second = await fasa.press("ann", "Next page", on=first)
    assert not first.files
    assert (first.text + second.text).count(name) == 99


async def test_each_thread_has_its_own_encounter(fight):
    assert "no encounter" in await fight.refused("@ann #general/cellar /encounter join")
    await fight.ok("#general/cellar\n@gm /encounter start\n@gm /encounter add name:Guard initiative:3")
    assert await turns(fight, 2) == [(1, "Guard"), (2, "Guard")]
    assert at(await fight.ok("#general\n@gm /encounter next")) == (1, "Mira")
    assert "under way" in await fight.refused("@gm /encounter start")
    for line in ("start", "end", "add name:Dalek", "reveal", "skip", "resolve", "nudge"):
        assert "Only the gamemaster" in await fight.refused(f"@ann /encounter {line}")
