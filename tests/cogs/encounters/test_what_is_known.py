"""What a fight knows counts without being typed, and what is typed against the book is done and pointed out."""

import pytest

from tests.support.fights import targets
from tests.support.taps import Taps

STATS = {
    "fasa": "STR 10, END 25, DEX 20, CHA 21, MNT 21, Telepathy 10",
    "timelord": "Strength 4, Control 4, Move 3, Awareness 3, Knowledge 4, Size 3",
    "aftermath": "WT 13, WL 17, STR 26, DFT 19, SPD 23, HLH 17, Brawling 60",
    "timemaster": "STR 55, DEX 66, AGL 63, PER 51, PCN 60, WPR 74, LCK 47, STA 70, Adaptation known",
}


async def set_up(play, game):
    await play.ok(f"""
        @gm /campaign start game:{game}
        @ann /character create name:Mira stats:"{STATS[game]}"
        @gm /encounter start party:true
        @gm /encounter add name:Guard stats:"{STATS[game]}"
    """)


@pytest.mark.parametrize(
    ("game", "before", "line", "remark"),
    [
        ("aftermath", "@ann /stance stance:prone", "/encounter act action:Walk", "not standing"),
        ("timemaster", "@gm /damage target:Mira amount:60 kind:willpower", "/attack target:Guard", "Willpower"),
        ("timemaster", "@ann /stance stance:mounted", "/attack target:Guard weapon:longbow", "from the saddle"),
        (
            "timelord",
            "@ann /character equip item:pistol\n@gm /attack character:Guard target:Mira modifier:disarm rolled:1,6,1,6",
            "/attack target:Guard weapon:pistol range:1",
            "dropped the pistol",
        ),
    ],
)
async def test_a_typed_command_that_bends_a_rule_is_done_and_says_so(play, game, before, line, remark):
    await set_up(play, game)
    await play.ok(before)
    lines = (await play.ok(f"@ann {line}")).description.splitlines()
    assert any(each.startswith("By the book") and remark in each for each in lines)


@pytest.mark.parametrize(
    ("game", "distance", "move"),
    [
        ("aftermath", "40 m", "/encounter act action:Walk"),
        ("timelord", "9", "/timelord move areas:1"),
        ("timemaster", "300 feet", "/encounter act action:Run"),
    ],
)
async def test_a_move_too_short_to_have_closed_the_range_brings_no_blow(play, game, distance, move):
    await set_up(play, game)
    await play.ok(f"@gm /encounter place name:Guard range:{distance}\n@ann {move}")
    assert targets(await Taps(play).begin()) == []


async def test_time_lord_an_ability_used_in_place_of_a_declared_action_is_2_harder(play):
    async def needs(ability):
        return (await play.ok(f"@ann /skill name:{ability} difficulty:5")).fields["Target"].split()[0]

    await set_up(play, "timelord")
    await play.ok("@gm /encounter next")
    assert await needs("Knowledge") == "1"
    await play.ok("@ann /encounter act action:dodge")
    assert (await needs("Knowledge"), await needs("Awareness")) == ("3", "2")


async def test_fasa_earlier_attempts_with_a_power_count_on_the_same_subject(play):
    async def needs(options):
        return (await play.ok(f"@gm /odds character:Mira name:Telepathy against:{options}")).fields["Target"]

    await set_up(play, "fasa")
    await play.ok(f'@gm /encounter add name:Other stats:"{STATS["fasa"]}"')
    fresh = await needs("Guard")
    await play.ok("@ann /skill name:Telepathy against:Guard rolled:6,6")
    assert await needs("Guard") == await needs('Other modifier:"earlier failures 1"') != fresh
    assert await needs("Other") == fresh


async def test_aftermath_the_day_of_a_fight_heals_1_less(play):
    await set_up(play, "aftermath")
    await play.ok("@gm /encounter next")
    await play.ok("@ann /attack target:Guard rolled:19\n@gm /damage target:Mira amount:15 rolled:2\n@gm /encounter end")
    assert "recovers 5 lethal" in (await play.ok("@ann /rest time:2 days")).text  # Healing Rate 3
    assert "recovers 3 lethal" in (await play.ok("@ann /rest time:1 day")).text


async def test_aftermath_a_disease_shows_in_the_status_only_once_it_breaks_out(play):
    await set_up(play, "aftermath")
    numbers = "virulence 4, format acute, targets WT, incubation 12 hours, cycle 3 days"
    await play.ok(f'@gm /condition add target:Mira name:Disease numbers:"{numbers}" rolled:20')
    assert (await play.ok("@gm /rest target:Mira time:1 hour")).fields["Status"].startswith("unhurt ·")
    assert "disease" in (await play.ok("@gm /rest target:Mira time:8 hours")).fields["Status"]


async def test_timemaster_a_declared_talent_is_rolled_by_a_tap(play):
    await set_up(play, "timemaster")
    taps = Taps(play)
    await taps.begin()
    await taps("gm", "Next")
    await play.ok("@ann /encounter act action:Talent")
    await taps("gm", "Next", 9, 2)
    while "Mira: Adaptation" not in taps.prompt.choices:
        assert taps.at[0] == 1
        await taps("gm", "Next")
    roll = await taps("ann", "Mira: Adaptation", 20)
    assert roll.fields["Target"] == "47 or less"
    assert (roll.choices, "Next" in roll.buttons) == ([], True)
