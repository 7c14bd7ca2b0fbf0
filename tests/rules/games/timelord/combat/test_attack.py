import re
import tomllib
from pathlib import Path

import pytest

from rules.errors import Refusal
from rules.games.timelord.combat.armour import protection
from rules.games.timelord.combat.attacks.reading import read_strike
from rules.games.timelord.combat.holds import break_free, release
from rules.games.timelord.combat.weapons import WEAPONS
from rules.games.timelord.game import GAME

CASES = tomllib.loads(Path(__file__).with_name("attacks.toml").read_text(encoding="utf-8"))["case"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["about"])
def test_attack(table, case):
    attacker, target = table.add(case["by"]), table.add(case["on"], *case.get("wearing", ()))
    table.stance(target, case.get("stance", "none"))
    report = table.attack(attacker, target, dice=case.get("dice", ()), **case.get("with", {}))
    text = "\n".join(report.lines)
    found = {
        "attack": int(re.search(r"Attack (\d+)", text)[1]),
        "defence": int(re.search(r"Defence (\d+)", text)[1]),
        "beat": int(report.fields["Target"].split()[0]),
        "wounds": table.wounds(target),
        "status": table.condition(target),
    }
    assert found == {name: case.get(name, value) for name, value in found.items()}
    assert case.get("says", "") in text
    assert int(report.fields.get("Damage", "0").split()[0]) == (table.wounds(target) or table.wounds(attacker))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"weapon": "pistol", "range": "5"}, "out of range"),
        ({"weapon": "sword", "range": "1"}, "within one area"),
        ({"weapon": "pistol", "range": "far"}, "not a range"),
        ({"weapon": "sword", "modifier": "crowded"}, "no room"),
        ({"weapon": "pistol", "modifier": "crowded"}, "no room"),
        ({"weapon": "pistol", "modifier": "burst"}, "needs a submachine-gun"),
        ({"weapon": "rifle", "modifier": "stun"}, "needs a blaster"),
        ({"weapon": "rifle", "modifier": "aiming"}, "no Size"),
        ({"weapon": "rifle", "modifier": "group fire -2"}, "negative"),
        ({"weapon": "banana"}, "no weapon called"),
    ],
)
def test_an_impossible_attack_is_refused(table, options, cause):
    with pytest.raises(Refusal, match=cause):
        table.attack(table.add("Leela"), table.add("Guard"), **options)


def test_a_burst_rolls_for_each_target(table):
    gunner, missed, hit = table.add("Control 3"), table.add("Strength 3"), table.add("Strength 3")
    report = table.attack(gunner, missed, hit, weapon="submachine-gun", dice=[2, 2, 2, 3])
    assert (table.wounds(missed), table.wounds(hit)) == (0, 5)
    assert report.fields["Result"] == "success"
    with pytest.raises(Refusal, match="one target"):
        table.attack(gunner, missed, hit, weapon="rifle")


@pytest.mark.parametrize(("dice", "foe", "friend"), [([1, 4], 5, 0), ([1, 3], 0, 5), ([1, 2], 0, 5), ([1, 1], 0, 0)])
def test_a_near_miss_in_a_melee_hits_a_friend(table, dice, foe, friend):
    targets = table.add("Strength 3"), table.add("Strength 3")
    report = table.attack(table.add("Control 3"), *targets, weapon="pistol", modifier="into melee 2", dice=dice)
    assert report.title == "Person 3 attacks Person 1: pistol"
    assert [table.wounds(each) for each in targets] == [foe, friend]


def test_disarming_does_no_harm_and_lasts_until_the_weapon_is_picked_up(table):
    leela, guard = table.add("Leela"), table.add("Guard")
    table.start_fight()
    assert table.attack(leela, guard, modifier="disarm").fields["Damage"] == "0 Wounds"
    assert table.wounds(guard) == 0
    assert table.attack(guard, leela, dice=[1, 1]).title.endswith("fists")
    assert "has dropped the club" in table.attack(guard, leela, weapon="club", dice=[1, 1]).lines[-1]
    table.act(guard, "pick up")
    table.end_turn()
    assert table.attack(guard, leela, dice=[1, 1]).title.endswith("club")


def test_a_broken_weapon_is_no_longer_a_weapon(table):
    guard, leela = table.add("Guard"), table.add("Leela")
    table.stance(guard, "parry")
    assert table.attack(leela, guard, modifier="break weapon 3, aiming 6, unaware").fields["Damage"] == "0 Wounds"
    assert (guard.carried("weapon"), table.wounds(guard)) == ([], 0)
    assert "Defence 6: Size 3, evade" in table.attack(leela, guard).lines[1]


def test_a_captive_struggles_against_the_best_grip_and_one_for_each_other(table):
    brawler, helper = table.add("Strength 3, Control 2, Brawling 1"), table.add("Strength 3, Control 2")
    captive = table.add("Strength 3, Control 4, Martial Arts 1")
    for captor in (brawler, helper):
        assert table.attack(captor, captive, weapon="grapple", dice=[1, 6, 1, 2]).fields["Damage"] == "0 Wounds"
    assert table.condition(captive) == "unhurt, restrained"
    assert "is restrained" in table.attack(captive, helper, dice=[1, 1]).lines[-1]
    assert table.run(break_free.run, captive, dice=[1, 3]).fields["Target"] == "2 to beat (3 or more)"
    table.run(release.run, captive, helper)
    assert table.run(break_free.run, captive, dice=[1, 3]).fields["Result"] == "success"
    assert table.condition(captive) == "unhurt"


def test_a_weapon_of_ones_own(table):
    dalek = table.add("Control 4, Marksmanship 2")
    dalek.gear.append(GAME.sheet.equip("gunstick", None, {"like": "blaster", "wounds": 9, "range": 6}))
    report = table.attack(dalek, table.add("Strength 3"), range="2", modifier="stun")
    assert report.fields["Damage"] == "4 Wounds"


def test_players_see_none_of_an_npcs_figures(table):
    monster = table.add("Strength 17, Control 23, Size 19, Armour 13", npc=True)
    table.stance(monster, "evade")
    hero = table.add("Strength 50, Control 60, Martial Arts 1")
    for report in (table.attack(hero, monster), table.attack(table.add("Leela"), monster, dice=[1, 1])):
        seen = report.view(gm=False)
        assert not re.search("17|23|19|13|42|34", " ".join([*seen.lines, *seen.fields.values()]))
        assert seen.fields["Target"] == seen.fields["Chance"] == "hidden"


@pytest.mark.parametrize(
    ("areas", "dice", "thrower", "target"),
    [("1", [1, 3], 6, 3), ("1", [1, 6], 3, 6), ("1", [1, 1], 0, 3), ("2", [1, 3], 3, 3), ("2", [1, 6], 0, 6)],
)
def test_a_grenade_hurts_a_thrower_who_is_in_or_beside_its_area(table, areas, dice, thrower, target):
    sheets = table.add("Strength 2, Control 1"), table.add("Strength 2")
    table.attack(*sheets, weapon="grenade", range=areas, dice=dice)
    assert [table.wounds(each) for each in sheets] == [thrower, target]


def test_a_weapon_knocked_away_outside_an_encounter_stays_on_the_floor(table):
    leela, gunman = table.add("Leela"), table.add("Strength 3, Control 3", "pistol")
    table.attack(leela, gunman, modifier="disarm")
    with pytest.raises(Refusal, match="dropped the pistol"):
        table.attack(gunman, leela, range="1")
    table.procedure([], "pick-up", character=gunman)
    assert table.attack(gunman, leela, range="1", dice=[1, 1]).title.endswith("pistol")


@pytest.mark.parametrize("stock", list(GAME.sheet.stock), ids=lambda stock: stock.name)
def test_every_stock_character_can_attack_and_dodge(table, stock):
    one, other = table.add(stock.name), table.add(stock.name, name="Twin")
    table.stance(other, "dodge")
    assert GAME.combat.to_hit(table, table.request(one, other)).target.value is not None
    assert table.figure(one, "Death Limit") >= 6


@pytest.mark.parametrize(
    ("strength", "dice", "working"), [(3, [], "no roll"), (4, [2, 2], "rolled 0 (2 less 2) to beat 0")]
)
def test_the_working_says_whether_overcoming_took_a_roll(table, strength, dice, working):
    report = table.attack(table.add("Leela"), table.add(f"Strength {strength}"), dice=dice)
    assert report.lines[-1].endswith(working)


def test_no_armour_covers_a_weak_point(table):
    assert protection(table.add("Cyberman"), "weak point") == 0


@pytest.mark.parametrize(("others", "at_area"), [(0, False), (1, True)])
def test_an_explosive_shot_at_two_targets_is_aimed_at_their_area(table, others, at_area):
    gunner, *targets = (table.add("Strength 3, Control 3") for _ in range(others + 2))
    weapon = next(row.name for row in WEAPONS.rows if row.blast and row.wounds)
    request = table.request(gunner, targets[0], "", others=tuple(targets[1:]), weapon=weapon)
    assert read_strike(table, request).at_area == at_area
