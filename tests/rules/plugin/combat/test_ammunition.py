import pytest

from rules.plugin.combat.ammunition import draw_ammunition, shortage, supply
from rules.plugin.combat.armoury import Gear
from rules.plugin.model.sheet import Item, Sheet
from rules.report import Report

PACK = (
    *("Ammo", "9mm rounds", "Silver bullets", "Rifle cartridges", "Ammunition (pistol)", "Box of shells", "Arrows"),
    *("Crossbow bolts", "Laser charges", "Sea shells", "Bolt cutters", "Crystal ball", "Demolition charges"),
)


@pytest.mark.parametrize(
    ("weapon", "piles"),
    [
        ("Revolver", ["Ammunition (pistol)", "Ammo", "9mm rounds", "Silver bullets", "Box of shells"]),
        ("Rifle", ["Rifle cartridges", "Ammo", "9mm rounds", "Silver bullets", "Box of shells"]),
        ("Longbow", ["Arrows"]),
        ("Light Crossbow", ["Crossbow bolts"]),
        ("Laser rifle", ["Laser charges"]),
    ],
)
def test_a_weapon_draws_on_what_it_fires_and_first_on_what_names_it(weapon, piles):
    sheet = Sheet(name="Mira", game="", gear=[Item(name=name) for name in PACK])
    assert [pile.name for pile in supply(sheet, Gear(name=weapon))] == piles


def test_a_burst_runs_from_one_pile_into_the_next_and_stops_at_nothing():
    sheet, gun = Sheet(name="Mira", game=""), Gear(name="Rifle")
    assert not shortage(sheet, gun)
    sheet.gear = [Item(name="Bullets", count=5), Item(name="Rifle ammo", count=3)]
    assert "too little" in shortage(sheet, gun, 10)
    draw_ammunition(sheet, gun, 4, Report(""))
    assert [pile.count for pile in sheet.gear] == [4, 0]
    draw_ammunition(sheet, gun, 10, Report(""))
    assert [pile.count for pile in sheet.gear] == [0, 0]
    assert "no ammunition" in shortage(sheet, gun)
