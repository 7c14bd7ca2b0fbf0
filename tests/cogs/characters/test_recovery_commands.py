"""`/rest` and `/condition`. Each game's tests hold its rates of healing."""

import pytest

from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.plugin.parsing.durations import read_duration


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("3 days", 259_200),
        ("1h 30m", 5400),
        ("a week", 604_800),
        ("1,5 Hours", 5400),
        ("4 rounds", 40),
        ("2 mo", 5_184_000),
    ],
)
def test_lengths_of_time(text, seconds):
    assert read_duration(text, round_seconds=10) == seconds


@pytest.mark.parametrize("text", ["3", "soon", "0 days", "-1 day", "2 days later", "6 years", "1,000 days"])
def test_what_is_no_length_of_time(text):
    with pytest.raises(Refusal):
        read_duration(text, round_seconds=10)


async def test_the_party_rests_at_the_gamemasters_word_and_a_player_rests_alone(play):
    stats = GAMES["timemaster"].starter.stats
    await play.ok(f"""
        @gm /campaign start game:timemaster
        @ann /character create name:Mira stats:"{stats}"
        @bob /character create name:Tom stats:"{stats}"
        @gm /damage target:Mira, Tom amount:5
        @ann /rest time:12 hours
        @ann /rest time:12h
    """)
    await play.refused("@ann /rest target:party")
    await play.refused("@ann /rest target:Tom")
    assert "— Tom" in (await play("@gm /rest")).fields["Status"]
    assert [(await play(f"@{seat} /stat name:Wounds")).fields["Value"].split()[0] for seat in ("ann", "bob")] == [
        "1",
        "3",
    ]


@pytest.mark.parametrize("game", [game for game in GAMES.values() if len(game.afflictions)], ids=lambda game: game.id)
async def test_every_condition_starts_from_its_example_and_runs(play, game):
    await play.ok(f"@gm /campaign start game:{game.id}\n@ann /character create name:Mira\n@ann press Make one for me")
    for affliction in game.afflictions:
        assert await play.suggest(f'@gm /condition add name:"{affliction.name}" numbers:', key="value") in (
            [affliction.example],
            [],
        )
        started = await play.ok(
            "@gm /condition add target:Mira", name=affliction.name, numbers=affliction.example or " "
        )
        assert "Status" in started.fields
        await play.ok("@gm /rest time:2 days\n@gm /undo\n@gm /undo")


async def test_a_condition_can_be_ended(play):
    await play.ok('@gm /campaign start game:timelord\n@ann /character create name:Mira stats:"Strength 4"')
    slow = GAMES["timelord"].afflictions.find("slow poison")
    await play.ok("@gm /condition add target:Mira", name=slow.name, numbers=slow.example)
    assert "Conditions" in (await play("@ann /sheet")).fields
    await play.refused("@bob /condition remove name:slow target:Mira")
    await play.ok("@gm /condition remove name:slow target:Mira")
    assert "Conditions" not in (await play("@ann /sheet")).fields
