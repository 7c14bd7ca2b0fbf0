"""Carried ammunition, through `/attack`."""

import pytest

GAMES = {
    "fasa": ("STR 20, END 30, DEX 15, ITN 10, Revolver 20", "2 squares"),
    "timelord": ("Strength 6, Control 3, Size 3, Weight 4, Move 3, Determination 3", "1 area"),
    "timemaster": ("STR 70, DEX 50, AGL 50, STA 80, PCN 50, WPR 50, Luck 50", "20 ft"),
    "aftermath": ("STR 30, DFT 15, SPD 15, HLH 40, WT 15, WL 30, Pistol 40", "10 m"),
}
MISSES = {"fasa": "3,4", "timelord": "1,1", "timemaster": "95", "aftermath": "19"}


@pytest.mark.parametrize("game", GAMES)
async def test_each_shot_takes_a_round_until_there_are_none(play, game):
    stats, distance = GAMES[game]
    await play.ok(f"""
        @gm /campaign start game:{game}
        @ann /character create name:Mira stats:"{stats}"
        @ann /item add item:"Revolver, 2 Bullets"
    """)
    shots = []
    for _ in range(3):
        await play("@gm /encounter end")
        await play.ok(f"""
            @gm /encounter start party:true
            @gm /encounter add name:Thug stats:"{stats}" weapon:Revolver count:2
            @gm /encounter next
        """)
        shots.append(await play.ok(f'@ann /attack target:"Thug 2" range:"{distance}" rolled:{MISSES[game]}'))
    assert ["Bullets: 1 left" in shots[0].text, "Bullets: 0 left" in shots[1].text] == [True, True]
    assert ["no ammunition" in shot.text for shot in shots] == [False, False, True]
    if game in ("timelord", "timemaster"):
        assert shots[0].fields["Shots"].startswith("1/")
    assert "Bullets ×0" in (await play("@ann /item list")).text
    unstocked = await play.ok(f'@gm /attack target:Mira range:"{distance}" character:"Thug 1" rolled:{MISSES[game]}')
    assert "ammunition" not in unstocked.text


@pytest.mark.parametrize("game", GAMES)
async def test_a_gun_whose_last_round_is_given_away_is_short(play, game):
    stats, distance = GAMES[game]
    await play.ok(f"""
        @gm /campaign start game:{game}
        @ann /character create name:Mira stats:"{stats}"
        @ann /item add item:"Revolver, 2 Bullets, Arrows"
        @ann /item give item:"all Bullets, Arrows" to:stash
        @gm /encounter start party:true
        @gm /encounter add name:Thug stats:"{stats}"
    """)
    carried = (await play("@ann /item list character:Mira")).description
    assert ("Bullets ×0" in carried, "Arrows" in carried) == (True, False)
    shot = await play.ok(f'@ann /attack target:Thug range:"{distance}" rolled:{MISSES[game]}')
    assert "no ammunition" in shot.text
