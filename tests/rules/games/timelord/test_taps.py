"""Three action turns with buttons and menus alone, ending in figures worked out from the book.

A Thug has Strength 6, and with a club Attack 4 and 3 Wounds. All start two areas apart. Mira closes to strike, so
Tam's Attack of 4 meets Defence 6: Size 3, range 2 and a friend in the melee.
"""

import pytest

from tests.support.taps import Taps

SET_UP = """
@gm /campaign start game:timelord
@ann /character create name:Mira stats:"Strength 5, Control 4, Edged Weapons 1"
@ann /character equip item:sword
@bob /character create name:Tam stats:"Strength 3, Control 3, Marksmanship 1, Fast Reactions 1"
@bob /character equip item:revolver
@gm /encounter start pace:{pace}
@ann /encounter join
@bob /encounter join
@gm /encounter add name:Thug count:2 stats:"Strength 6, Control 3, Blunt Weapons 1"
@gm /encounter place name:"Thug 1, Thug 2" range:2
"""
# Each turn: what is declared, then the dice of Tam's shot, of Mira's blow and of the Thugs' blows.
TURNS = [
    # Tam hits for 5 and Mira for 4, and neither overcomes. One club beats her parry of 8; the other meets Size 3.
    (
        [("ann", "Thug 1"), ("ann", "Parry"), ("bob", "Thug 2"), ("gm", "Mira"), ("gm", "Mira")],
        ([1, 4, 1, 2], [1, 3], [1, 6, 1, 2, 1, 1]),
    ),
    # Tam misses by too much to hit Mira. Her dodge of 7 meets both clubs.
    ([("ann", "Dodge"), ("bob", "Thug 2"), ("gm", "Repeat last orders")], ([1, 1], [], [1, 4, 2, 2])),
    # Tam fells Thug 2 before he can strike. Thug 1 is overcome too, but strikes as he falls.
    ([("ann", "Thug 1"), ("bob", "Thug 2"), ("gm", "Repeat last orders")], ([1, 6, 1, 3], [1, 4], [2, 2])),
]


async def wounds(play, name):
    return int((await play.ok(f'@gm /stat name:Wounds character:"{name}"')).fields["Value"])


@pytest.mark.parametrize("pace", ["live", "post"])
async def test_three_turns(play, pace):
    await play.ok(SET_UP.format(pace=pace))
    taps = Taps(play)
    await taps.begin()
    for declarations, (shot, blow, clubs) in TURNS:
        for seat, label in declarations:
            assert "Damage" not in (await taps(seat, label)).fields
        if pace == "post":
            await taps("gm", "Resolve", *shot, *blow, *clubs)
            continue
        await taps("gm", "Next")
        fired = await taps("bob", "Attack as declared", *shot)
        assert fired.fields["Range"].startswith("2 areas")
        await taps("gm", "Next")
        if blow:
            await taps("ann", "Attack as declared", *blow)
        await taps("gm", "All foes attack", *clubs)
        await taps("gm", "Next")
    assert [await wounds(play, name) for name in ("Mira", "Tam", "Thug 1", "Thug 2")] == [9, 0, 8, 10]
    assert "End" in taps.prompt.buttons
