"""What a fight remembers and offers. The games' own tests play whole rounds."""

import pytest

from bot.practice.reply import components_of, is_button
from tests.support.fights import targets
from tests.support.taps import Taps

MISS = (4, 5)


@pytest.fixture
async def armed(fight):
    """Mira and two Thugs have blasters, at a level that misses on `MISS` without fumbling."""
    await fight.ok("""
        @ann /character equip item:Staser Pistol
        @ann /character set stats:"Staser Pistol 10"
        @gm /encounter add name:Thug count:2 group:true stats:"STR 10, END 30, DEX 14, Staser Pistol 10"
    """)
    return fight


async def test_a_range_is_asked_once_and_holds_until_someone_moves(armed):
    taps = Taps(armed)
    await taps.begin()
    question = await taps("ann", "Guard")
    assert (question.title, question.ephemeral) == ("At what range?", True)
    shot = await taps("ann", question.buttons[2], *MISS)
    distance = shot.fields["Range"].removesuffix(" (given in round 1)")
    assert question.buttons[2].endswith(distance)
    assert f"Guard · {distance}" in targets(shot)
    await armed.restart()
    assert (await taps("ann", "Attack again", *MISS)).fields["Range"] == shot.fields["Range"]
    await taps("ann", "Move 3 squares")
    assert (await taps("ann", "Guard")).title == "At what range?"


async def test_a_blow_is_offered_only_once_a_move_could_have_closed_the_range(fight):
    await fight.ok("@gm /encounter place name:Guard range:7")
    taps = Taps(fight)
    assert targets(await taps.begin()) == []
    assert targets(await taps("ann", "Move 3 squares")) == []
    assert targets(await taps("ann", "Move 3 squares")) == ["Guard"]
    assert "must first close from 7 squares" in (await fight.ok("@bob /attack target:Guard")).text


async def test_placing_sets_range_and_cover_for_attacks_and_odds_and_typing_overrides_it(armed):
    async def needs(options=""):
        return (await armed.ok(f"@gm /odds character:Mira target:{options}")).fields["Target"]

    typed, covered = await needs("Guard range:12"), await needs("Guard range:12 modifier:mostly concealed")
    await armed.ok("@gm /encounter place name:Mira range:12\n@gm /encounter add name:Late like:Dalek")
    assert await needs("Guard") == typed
    assert (await armed.ok("@ann /attack target:Late rolled:4,5")).fields["Range"] == "12 squares (placed at the start)"
    assert await armed.suggest("@gm /encounter place cover:") == ["half concealed", "mostly concealed", "none"]
    await armed.ok("@gm /encounter place name:Guard cover:mostly")
    assert await needs("Guard") == covered != typed
    await armed.ok("@gm /undo")
    assert await needs("Guard") == typed
    await armed.ok("@gm /encounter place name:Thug 2 from:Mira range:3")
    assert (await armed.ok("@ann /attack target:nearest rolled:4,5")).title.startswith("Mira attacks Thug 2")
    assert (await armed.ok("@ann /attack target:Thug 2 range:9 rolled:4,5")).fields["Range"] == "9 squares"
    assert (await armed.ok("@gm /attack character:Thug 2 target:Mira")).fields["Range"].startswith("9 squares")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("@gm /encounter place name:Guard", "range:"),
        ("@gm /encounter place name:Guard range:far away", "not a range"),
        ("@gm /encounter place name:Guard cover:running", "not a kind of cover"),
        ("@gm /encounter place name:Guard from:Guard range:3", "themselves"),
        ("@ann /encounter place name:Guard cover:none", "to play"),
        ("@gm /encounter add name:Rat weapon:zzzz", "no weapon"),
        ("@gm /damage target:Guard", "either"),
        ("@gm /damage target:Guard amount:1 dice:1d6", "either"),
    ],
)
async def test_bad_input_is_refused_with_its_cause(fight, line, reason):
    assert reason in await fight.refused(line)


async def test_cover_as_an_effect_counts_against_its_holder_and_not_on_their_shots(armed):
    await armed.ok('@gm /encounter effect name:Wall target:Mira modifier:"mostly concealed"')
    assert "concealed" not in (await armed.ok("@ann /attack target:Guard range:4 rolled:4,5")).text
    assert "concealed" in (await armed.ok("@gm /odds character:Thug 1 target:Mira range:4")).text


async def test_a_suggested_modifier_is_chosen_by_taps(armed):
    await armed.ok("@gm /encounter place name:Mira range:4")
    taps = Taps(armed)
    await taps.begin()
    await taps("ann", "Attack with…")
    assert (await taps("ann", "set to stun")).fields["Modifiers"] == "set to stun"
    assert "stun" in (await taps("ann", "Roll", *MISS)).text


async def test_a_group_is_armed_and_attacks_as_one_and_all_foes_attack_with_a_tap(armed):
    await armed.ok("@gm /encounter place name:Thug range:20")
    typed = await armed.ok("@gm /attack character:Thug target:Mira rolled:4,4,4,4")
    assert typed.title == "Thug 1, Thug 2 attack"
    assert typed.text.count("attacks Mira: Staser Pistol") == 2
    taps = Taps(armed)
    await taps.begin()
    await taps("ann", "Next")
    assert (await armed.press("ann", "All foes attack", on=taps.prompt)).refused
    volley = await taps("gm", "All foes attack", 4, 4, 4, 4)
    assert "Thug 1 attacks Mira" in volley.text
    assert "Thug 2 attacks Tom" in volley.text
    await armed.ok("@gm /character equip item:Dagger character:Thug")
    assert "Dagger" in (await armed.ok("@gm /sheet character:Thug 2")).text
    assert "Armed with: Dagger" in (await armed.ok("@gm /encounter add name:Ogre like:Dalek weapon:dagger")).text


@pytest.mark.parametrize(
    ("game", "stats", "weapon"),
    [("fasa", "END 9, Staser Pistol 10", "Staser Pistol"), ("timemaster", "STA 50, Rifle 70", "Rifle")],
)
async def test_an_npc_added_with_a_weapon_skill_carries_that_weapon(play, game, stats, weapon):
    await play.ok(f"@gm /campaign start game:{game}\n@gm /encounter start")
    assert f"Armed with: {weapon}." in (await play.ok(f'@gm /encounter add name:Sniper stats:"{stats}"')).text


async def test_range_and_cover_travel_with_an_export(armed):
    await armed.ok("@gm /encounter place name:Guard range:12 cover:mostly")
    exported = await armed.ok("@gm /campaign export")
    await armed.ok("@gm #other /campaign import", file=next(iter(exported.files.items())))
    shot = await armed.ok("@gm #other /attack character:Mira target:Guard rolled:4,5")
    assert shot.fields["Range"] == "12 squares (placed at the start)"
    assert "mostly concealed" in shot.text


async def test_end_is_offered_once_a_side_is_down(fight):
    await fight.ok("@gm /encounter next\n@gm /damage target:Guard amount:200")
    turn = await fight.ok("@ann /encounter next")
    assert (await fight.press("bob", "End", on=turn)).refused
    assert (await fight.press("gm", "End", on=turn)).title == "The encounter is over"


async def test_dice_stand_in_for_an_amount_and_the_fallen_do_not_roll_unremarked(fight):
    hit = await fight.ok("@gm /damage target:Guard dice:2d6+1 rolled:3,4")
    assert (hit.title, hit.fields["Roll"][0]) == ("Guard takes 8 damage", "8")
    assert (await fight.ok("@gm /heal target:Guard dice:1d6 rolled:5")).title == "Guard heals 5 damage"
    assert (await fight.ok("@gm /stat name:CURR OP END character:Guard")).fields["Value"] == "71"
    await fight.ok("@gm /damage target:Mira amount:200")
    assert "Mira is dead" in (await fight("@ann /save name:END")).text


async def test_a_ready_made_character_joins_by_taps_and_the_gamemaster_is_told_whom_they_play(play):
    await play.ok("@gm /campaign start game:fasa")
    assert "until a player takes them" in (await play.ok("@gm press Try a fight")).text
    await play.ok("@ann press Join")
    party = await play.ok("@ann press Ready-made party")
    assert "The gamemaster still plays" in (await play.press("ann", party.buttons[0])).text
    assert (await play.ok("@ann press Join")).title.endswith("is in the fight")


async def test_by_post_words_join_a_declaration_and_orders_can_be_repeated(fasa):
    await fasa.ok("""
        @gm /encounter start party:true pace:post
        @gm /encounter add name:Guard stats:"STR 10, END 37, DEX 9"
    """)
    taps = Taps(fasa)
    await taps.begin()
    assert "Words alone roll nothing" in (await fasa.ok("@ann /encounter declare action:I duck and weave")).text
    assert (await taps("ann", "Guard")).description.startswith("I duck and weave; attacks Guard")
    await fasa.press("ann", "Change words")
    assert (await fasa.submit("ann", action="Take that")).description.startswith("Take that; attacks Guard")
    await taps("ann", "Cancel")
    assert "Guard" in (await fasa.ok("@ann /encounter declare action:dodge")).fields["No orders yet"]
    await taps("gm", "Mira")
    resolved = await taps("gm", "Resolve", 1, 2)  # Her save to dodge.
    assert "dodged" in resolved.text
    assert "attacks Mira" in (await taps("gm", "Repeat last orders")).text
    await taps("gm", "Cancel")
    assert "With no orders, and so idle: Guard" in (await taps("gm", "Resolve")).text


async def test_the_gamemasters_fullest_panel_fits_a_message(fasa):
    await fasa.ok("""
        @gm /encounter start party:true pace:post
        @gm /encounter add name:Guard count:3 stats:"STR 10, END 37, DEX 9"
        @gm /encounter next
        @gm /encounter declare character:Guard 1, Guard 2, Guard 3 action:waits
        @gm /encounter resolve
        @ann /encounter declare action:waits
    """)
    panel = await fasa.ok("@gm /encounter declare character:Guard 1 action:shouts")
    assert panel.fields["No orders yet"] == "Guard 2, Guard 3"
    assert panel.buttons.count("Repeat last orders") == 1
    assert {"Resolve", "Cancel", "All foes attack"} <= set(panel.buttons)


async def test_foes_with_nobody_to_fight_are_not_set_on_each_other(play):
    await play.ok("@gm /campaign start game:fasa\n@gm /encounter start\n@gm /encounter add name:Dalek count:2")
    assert "All foes attack" not in (await play.ok("@gm /encounter next")).buttons


async def test_a_game_with_no_dice_offers_no_roll(play):
    await play.ok("@gm /campaign start game:gallifrey")
    await play.press("gm", "Try a fight")
    menus = [each for each in components_of((await play.ok("@gm /encounter next")).message) if not is_button(each)]
    assert menus[0]["placeholder"] == "Make an attack on…"
