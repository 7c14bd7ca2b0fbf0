from io import BytesIO

import pytest
from PIL import Image

from rules.games.registry import GAMES


def chart(reply):
    return Image.open(BytesIO(reply.files["odds.png"]))


async def test_dice(play):
    reply = await play("@ann /odds dice:4d6kh3 at_least:15")
    assert (reply.fields["Mean"], reply.fields["Range"]) == ("12.24", "3 to 18")
    assert reply.fields["Chance"].startswith("23.1%")
    assert reply.fields["Spread"].startswith("2.85")
    assert (chart(reply).format, reply.ephemeral) == ("PNG", True)
    assert (await play("@ann /odds dice:2d6>7")).fields["Chance"].startswith("41.7%")
    for dice, mean in {"2-1d6": "-1.5", "1d6!": "4.2", "10": "10", "1d2*99999999999": "149999999998.5"}.items():
        assert (await play(f"@ann /odds dice:{dice} share:true")).fields["Mean"] == mean
    assert "too large" in await play.refused("@ann /odds dice:1000d1000")
    assert "Leave out difficulty" in await play.refused("@ann /odds dice:2d6 difficulty:IV")
    assert "Say what" in await play.refused("@ann /odds")
    assert not list(play.data_dir.rglob("*.sqlite3"))


async def test_a_check_gives_each_grade_and_a_ladder(play):
    reply = await play("@ann /odds game:fasa name:Stealth score:15 difficulty:IV")
    assert (reply.fields["Chance"], reply.fields["Target"]) == ("72.2%", "8 or less")
    assert reply.fields["Grades"].split("\n") == [
        "8.3% critical success",
        "19.4% average success",
        "44.4% marginal success",
        "27.8% failure",
    ]
    ladder = (await play("@ann /odds game:timelord name:Control score:4")).fields["By difficulty"]
    assert "4: 83.3% · 5: 55.6% · 6: 33.3%" in ladder.replace("\xa0", " ")
    await play.refused("@ann /odds game:fasa score:15 difficulty:XI")


@pytest.mark.parametrize("game", GAMES)
async def test_the_odds_are_the_chance_that_the_check_shows(play, game):
    options = f"game:{game} {GAMES[game].starter.score}"
    reply = await play(f"@ann /odds {options}")
    assert reply.fields["Chance"] == (await play(f"@ann /skill {options}")).fields["Chance"]
    assert chart(reply).width == 800


async def test_a_time_card_counts_the_deck_and_draws_nothing(play):
    await play.ok("@gm /campaign start game:gallifrey")
    options = "name:Force score:4 difficulty:5 card:true"
    expected = (await play(f"@ann /odds {options}")).fields["Chance"]
    reply = await play(f"@ann /skill {options}")
    assert (reply.fields["Chance"], reply.fields["Deck"][:2]) == (expected, "35")


async def test_an_npcs_figures_are_the_gamemasters(play):
    await play.ok("""
        @gm /campaign start game:timelord
        @ann /character create name:Ace stats:"Strength 3, Control 4, Size 3, Weight 4, Move 3"
        @gm /character create name:Guard npc:true stats:"Strength 3, Control 5, Size 3, Weight 4, Move 3"
    """)
    for options in ("name:Control against:Guard", "target:Guard"):
        for line in (f"@ann /odds {options}", f"@gm /odds {options} character:Ace share:true"):
            reply = await play(line)
            assert (reply.fields["Chance"], reply.files) == ("hidden", {})
            assert "%" not in reply.text
        full = await play(f"@gm /odds {options} character:Ace")
        assert full.fields["Chance"].endswith("%")
        assert full.ephemeral
        assert chart(full)
    await play.refused("@ann /odds dice:1d6+Control character:Guard")
    assert "NPC" in await play.refused("@gm /odds dice:1d6+Control character:Guard share:true")
    assert (await play("@ann /odds dice:1d6+Control")).fields["Mean"] == "7.5"


@pytest.mark.parametrize("game", GAMES)
async def test_an_attacks_odds_change_nothing(play, game):
    await play.ok(f"""
        @gm /campaign start game:{game}
        @ann /character create name:Mira
        @ann press Make one for me
        @bob /character create name:Tam
        @bob press Make one for me
    """)
    log = (await play("@gm /log")).text
    reply = await play("@ann /odds target:Tam")
    assert reply.fields["Chance"].endswith("%")
    assert chart(reply)
    assert (await play("@gm /log")).text == log


async def test_the_grades_do_not_give_away_an_npcs_column(play):
    await play.ok("""
        @gm /campaign start game:timemaster
        @gm /character create name:Boss npc:true stats:"DEX 73"
        @ann /character create name:Mira stats:"DEX 60"
    """)
    seen = await play.ok("@ann /odds name:DEX against:Boss")
    assert (seen.fields["Chance"], seen.fields["Grades"], seen.files) == ("60.0%", "hidden", {})
    assert "success" in (await play.ok("@gm /odds name:DEX against:Boss character:Mira")).fields["Grades"]
