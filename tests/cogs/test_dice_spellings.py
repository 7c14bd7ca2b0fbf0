"""Other bots' dice, and dice as a modifier, through the commands."""

import pytest


@pytest.mark.parametrize(
    ("dice", "field", "start"),
    [
        ("1d100<=45", "Chance", "45.0%"),
        ("2d6>7", "Chance", "41.7%"),
        ("1d6>1d6", "Chance", "41.7%"),
        ("6d10 t7", "Mean", "2.4"),
        ("d66", "Range", "11 to 66"),
        ("4dF", "Range", "-4 to 4"),
        ("1d20+3; 1d8", "Odds: 1d8", "mean 4.5"),
    ],
)
async def test_odds(play, dice, field, start):
    assert (await play.ok("@ann /odds", dice=dice)).fields[field].startswith(start)


async def test_a_modifier_may_be_dice(play):
    check = "game:timemaster name:Stealth score:50"
    reply = await play.ok(f'@ann /skill {check} modifier:"blessing +1d4, -1d1" rolled:20')
    assert 50 <= int(reply.fields["Target"].split()[0]) <= 53
    assert "blessing (1d4)" in reply.text
    assert (await play.ok(f"@ann /odds {check} modifier:1d4")).fields["Chance"].startswith("52.5%")


async def test_an_attack_and_a_table_take_dice_as_a_modifier(fasa):
    await fasa.ok('@gm /character create name:Guard stats:"STR 10, END 12, DEX 10" npc:true')
    attack = "character:Mira target:Guard modifier:-2d1"
    assert "(2d1) -2" in (await fasa.ok(f"@gm /attack {attack}")).text.replace("−", "-")
    assert await fasa.ok(f"@gm /odds {attack}")
    rolled = [await fasa.ok(f"@gm /table roll name:climate modifier:{each} rolled:1,2") for each in ("+3d1", "+3")]
    assert rolled[0].fields["Result"] == rolled[1].fields["Result"]


async def test_a_list_of_sixty_six_rows_is_rolled_evenly(fasa):
    rows = "\n".join(f"Room {number}" for number in range(1, 67))
    await fasa.ok("@gm /table import name:Rooms", file=("rooms.txt", rows.encode()))
    assert (await fasa.ok("@gm /table roll name:Rooms rolled:7")).fields["Result"] == "Room 7"
