"""Three turns with buttons and menus alone.

Mira has BAP 10, two actions, CDA 2, WDA 4 with the machete, DRT 29 and SF 13.
The raider has BAP 6, two actions, CDA 1, WDA 3, BCS 12, DRT 26, SF 10, and AV 4 on the torso.
"""

from tests.support.fights import targets
from tests.support.taps import Taps

SET_UP = """
@gm /campaign start game:aftermath
@ann /character create name:Mira stats:"WT 12, WL 12, STR 15, DFT 14, SPD 20, HLH 15, Pistol 75, Single Weapon 75"
@ann /character equip item:Machete
@ann /character equip item:Pistol
@gm /encounter start pace:{pace}
@ann /encounter join
@gm /encounter add name:Raider
@gm /encounter place name:Raider range:{metres}
"""


async def damage(play, name):
    return int((await play.ok(f"@gm /stat name:Damage character:{name}")).fields["Value"])


async def test_live(play):
    await play.ok(SET_UP.format(pace="live", metres=10))
    taps = Taps(play)
    await taps.begin()
    shot = await taps("ann", "Raider", 14, 50, 7, 99)  # 15 - 1 hits; 7 + 1 - 4
    assert (shot.fields["Damage"], shot.fields["Range"][:4]) == ("4 lethal", "10 m")
    assert "Attack again" not in shot.buttons
    assert targets(await taps("ann", "Next")) == []
    await taps("gm", "Close in")  # 1 + 2 + 2 metres
    assert targets(await taps("gm", "Next")) == ["Raider · 5 m"]
    assert (await taps("ann", "Raider", 15)).fields["Result"] == "failure"
    await taps("ann", "Next")
    await taps("gm", "Close in")

    assert "Deftness save" in (await taps("gm", "Next")).text
    assert taps.at == (2, "Mira · Phase 10, resolves on 6")
    await taps("ann", "Take up Machete", 7)
    await taps("ann", "Next")
    assert (await taps("gm", "Mira", 6, 50, 6)).fields["Damage"] == "9 lethal"  # 12 - 2 - 4 hits; 6 × 1.5
    await taps("gm", "Next")
    await taps("ann", "Defend")
    await taps("ann", "Next")
    assert (await taps("gm", "Mira", 5)).fields["Result"] == "failure"  # 12 - 2 - 6

    await taps("gm", "Next")
    blow = await taps("ann", "Raider", 11, 50, 10, 7)  # 15 - 1 - 3 hits; 10 × 1.5 - 4, and a failed save against shock
    assert (taps.at[0], blow.fields["Status"]) == (3, "unconscious, wounded, system shock")
    assert [await damage(play, name) for name in ("Mira", "Raider")] == [9, 15]
    await taps("gm", "End")


async def test_by_post(play):
    await play.ok(SET_UP.format(pace="post", metres=10))
    taps = Taps(play)
    await taps.begin()
    await taps("ann", "Take up Machete")
    await taps("gm", "More…")
    await taps("gm", "Close in")  # 11 m in six phases
    await taps("gm", "Resolve")

    await taps("ann", "Defend")
    await taps("gm", "Mira")
    await taps("gm", "Resolve", 4, 50, 4, 5)  # Both blows need 12 - 2 - 6, and the first does 4 × 1.5.
    assert await damage(play, "Mira") == 6

    await taps("ann", "Raider")
    await taps("gm", "Repeat last orders")
    # Her blows land on phases 6 and 1, and his on 4 and 1. Hers do 6 × 1.5 - 4 and 8 × 1.5 - 4; his need 6.
    await taps("gm", "Resolve", 11, 50, 6, 6, 50, 2, 11, 50, 8, 7)
    assert taps.at[0] == 4
    assert [await damage(play, name) for name in ("Mira", "Raider")] == [9, 13]
