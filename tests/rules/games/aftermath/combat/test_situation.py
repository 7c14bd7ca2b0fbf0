import pytest

from rules.dice.source import Dice
from rules.games.aftermath.combat.to_hit import prepare_attack
from rules.games.aftermath.game import GAME
from rules.plugin.model.positions import give_range


@pytest.fixture
def three(ruins):
    """A gunman of BCS 12 with a knife, and two brawlers of CDA 1 and WDA 2, as the first turn opens."""
    ruins.person("Pistol 60, Bow 60, Single Weapon 60", "Pistol", "Knife")
    ruins.person("Brawling 40")
    ruins.person("Brawling 40")
    ruins.gather()
    ruins.next_turn()
    return ruins.cast


def test_the_unconscious_lie_prone(ruins, three):
    ruins.damage(three[1], 25, "subdual")
    typed = ("", "target prone", "target kneeling", "target prone +0")
    assert [ruins.needs(*three[:2], each, weapon="knife") for each in typed] == [14, 14, 14, 12]


def test_a_change_of_target_costs_one_shot_two(ruins, three):
    gunman, first, second = three
    ruins.attack(gunman, first, 19)
    assert [ruins.needs(gunman, each) for each in (first, second)] == [11, 9]
    assert ruins.needs(gunman, second, "new target") == 9
    ruins.attack(gunman, second, 19)
    assert ruins.needs(gunman, second) == 11


def test_a_shot_on_the_move_is_from_the_hip(ruins, three):
    ruins.act(ruins.fight.fighters[0], "Run")
    assert ruins.needs(*three[:2]) == 5
    assert any("used on the move" in line for line in ruins.attack(*three[:2], 19, weapon="bow").lines)


@pytest.mark.parametrize("way_out", ["falls", "walks off", "is left behind"])
def test_an_adjacent_foe_engages_until_one_moves_or_falls(ruins, three, way_out):
    gunman, brawler, other = three

    def needs_a_save(modifier=""):
        ruins.dice = Dice()
        return bool(prepare_attack(ruins, ruins.request(gunman, other, modifier)).amount("engaged"))

    ruins.fighter(brawler).side = "foes"
    give_range(ruins.fight, [ruins.fighter(brawler)], [ruins.fighter(gunman)], "adjacent")
    assert (needs_a_save(), needs_a_save("not engaged")) == (True, False)
    assert "By the book, P1 is engaged, and needs a DFT AST to fire." in ruins.attack(gunman, other, 19).lines
    assert ruins.attack(gunman, other, 7, modifier="engaged").fields["Result"] == "failure (no shot)"
    if way_out == "falls":
        ruins.damage(brawler, 99)
    else:
        ruins.act(ruins.fighter(brawler if way_out == "walks off" else gunman), "Walk")
    assert not needs_a_save()


def test_a_dropped_weapon_lies_until_it_is_picked_up(ruins):
    swordsman, foe = ruins.person("Single Weapon 60, Brawling 30", "Machete"), ruins.person()
    fighter, _ = ruins.gather()
    ruins.next_turn()
    ruins.attack(swordsman, foe, 20, 95)
    assert ruins.needs(swordsman, foe) == 5
    ruins.act(fighter, "Exchange Weapons")
    assert ruins.needs(swordsman, foe) == 11
    ruins.attack(swordsman, foe, 20, 95)
    assert any("pick up the Machete" in line for line in ruins.attack(swordsman, foe, 19, weapon="machete").lines)


def test_a_weapon_in_each_hand_weighs_on_the_first(ruins):
    sal = ruins.person(
        "STR 15, Two Weapon 60", *(f"{name}:wdm 2, rating 3, skill Two Weapon" for name in ("Axe", "Pick"))
    )
    assert prepare_attack(ruins, ruins.request(sal, ruins.person())).group == 2


@pytest.mark.parametrize("stock", [*GAME.sheet.stock, *GAME.starter.party], ids=lambda stock: stock.name)
def test_every_stock_character_can_fight_with_all_that_they_carry(ruins, stock):
    sheet, foe = ruins.enrol("Stock", stock=stock), ruins.person()
    assert all(ruins.needs(sheet, foe, "+1", weapon=item.name) >= 0 for item in sheet.carried("weapon"))
    assert ruins.needs(sheet, foe) >= 5
