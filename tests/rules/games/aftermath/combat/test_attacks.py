from fractions import Fraction
from itertools import product

import pytest

from rules.errors import Refusal
from rules.games.aftermath.checks.judges import AttackRoll
from rules.games.aftermath.combat.to_hit import prepare_attack
from rules.games.aftermath.game import GAME
from rules.games.aftermath.state import Stance
from rules.plugin.contract.checks import chance


@pytest.fixture
def pair(ruins):
    """BCS 15 with a 1d10 × 2 sword and a BDG 11 gun, against CDA 1, WDA 2 and AV 3 on the torso."""
    attacker = ruins.person("STR 15, Single Weapon 75, Pistol 75, Brawling 75", "Blade:wdm 2", "Gun:bdg 11")
    return attacker, ruins.person("Single Weapon 45", "Knife", "Vest:av 3, covers torso")


@pytest.mark.parametrize(
    ("strength", "weapon", "modifier", "group"),
    [
        (35, "rating 5, hands 2", "", 5),
        (35, "rating 5, hands 2", "one-handed", 4),
        (30, "rating 5, hands 2", "one-handed", None),
        (15, "rating 3", "two weapons 3", 2),
        (15, "rating 3", "two weapons 2", 3),
        (15, "rating 3, hands 1.5", "two weapons 2", None),
        (15, "rating 3", "thrust", 2),
        (28, "rating 3", "underwater", 2),
        (28, "form bow", "range steps 1, barrier 10", 1),
    ],
)
def test_jo_and_sal_and_their_weapons(ruins, strength, weapon, modifier, group):
    request = ruins.request(
        ruins.person(f"STR {strength}, Combative 9", f"Arm:wdm 2, {weapon}"), ruins.person(), modifier
    )
    if group is None:
        with pytest.raises(Refusal, match="too heavy"):
            prepare_attack(ruins, request)
    else:
        assert prepare_attack(ruins, request).group == group


@pytest.mark.parametrize(("skill", "base"), [("", 7), (", Rifle 30", 7), (", Rifle 40", 8)])
def test_jos_carbine(ruins, skill, base):
    jo = ruins.person(f"Combative 20{skill}", "Carbine:bdg 15, bonus 3")
    assert ruins.needs(jo, ruins.person()) == base - 1


@pytest.mark.parametrize(
    ("length", "own", "around", "penalty"), [("long", 1, 5, 4), ("extra-long", 1, 5, 6), ("long", 2, 6, 5)]
)
def test_restrictions_on_long_weapons(ruins, length, own, around, penalty):
    spearman = ruins.person("Single Weapon 100", f"Pole:wdm 2, length {length}")
    assert (
        ruins.needs(spearman, ruins.person(), f"restrictions {own}, surrounding restrictions {around}") == 19 - penalty
    )


@pytest.mark.parametrize(
    ("stance", "weapon", "modifier", "target"),
    [
        ("none", None, "", 12),
        ("defend", None, "", 11),
        ("dodge", None, "", 12),
        ("prone", None, "target prone", 14),
        ("none", None, "from the rear", 24),
        ("none", None, "secondary", 4),
        ("none", None, "thrust, underwater", 13),
        ("none", "gun", "", 14),
        ("none", "gun", "braced, from the rear", 16),
        ("none", "gun", "hip fire, last shot 3", 3),
        ("gallop", "gun", "", 3),
    ],
)
def test_the_adjusted_bcs(ruins, pair, stance, weapon, modifier, target):
    ruins.stance(pair[1], stance)
    assert ruins.needs(*pair, modifier, weapon=weapon) == target


def test_odds_match_a_count_of_both_dice():
    for target, base in product(range(-2, 23), (0, 1, 9, 20)):
        hits = sum(
            (first == 1 and second <= base) if target < 1 else first <= min(target, 19)
            for first, second in product(range(1, 21), repeat=2)
        )
        assert chance(AttackRoll(target, base)) == Fraction(hits, 400)


@pytest.mark.parametrize(
    ("modifier", "dice", "result"),
    [("-12", (1, 16), "failure"), ("-12", (1, 15, 50, 1), "success"), ("-11", (1, 16, 50, 1), "success")],
)
def test_hopeless_attacks(ruins, pair, modifier, dice, result):
    assert ruins.attack(*pair, *dice, modifier=modifier).fields["Result"] == result


@pytest.mark.parametrize(
    ("stance", "modifier", "side", "location"),
    [
        ("frontal", "", 50, 4),
        ("frontal", "", 51, 5),
        ("frontal", "from the left", 70, 5),
        ("frontal", "from the left", 71, 4),
        ("presented", "", 70, 4),
        ("refused", "", 70, 5),
        ("refused", "from the rear", 70, 4),
        ("refused", "from the left", 50, 4),
    ],
)
def test_which_side_a_roll_of_20_strikes(ruins, pair, stance, modifier, side, location):
    ruins.stance(pair[1], stance)
    assert f"Location {location} " in " ".join(ruins.attack(*pair, 5, 20, side, 1, modifier=modifier).lines)


def test_aim_moves_the_hit(ruins, pair):
    pair[0].stats["Single Weapon"] = 148
    assert "Location 3 " in " ".join(ruins.attack(*pair, 5, 55, 10, 1, modifier="aim at 1").lines)


@pytest.mark.parametrize(
    ("weapon", "modifier", "dice", "wounds", "status"),
    [
        (None, "", (12, 50, 4), (5, 0, 0), "hurt"),
        (None, "", (12, 50, 1), (0, 0, 0), "unhurt"),
        (None, "flat", (12, 2, 9), (2, 7, 0), "hurt"),
        ("wdm 1B", "", (12, 2, 9), (4, 5, 0), "hurt"),
        (None, "barrier 5", (12, 50, 5), (2, 0, 0), "hurt"),
        (None, "", (12, 2, 6), (12, 0, 0), "hurt"),
        (None, "", (12, 50, 8, 6), (13, 0, 0), "wounded"),
        (None, "", (12, 50, 8, 7), (13, 0, 0), "unconscious, wounded, system shock"),
        (None, "dirty weapon", (12, 50, 4), (5, 0, 0), "hurt, dirty wound"),
        ("gun", "", (12, 50, 4, 5, 12), (7, 0, 0), "hurt"),
        ("gun", "barrier 5", (12, 50, 4, 7), (2, 0, 0), "hurt"),
        ("gun", "", (12, 50, 1, 1, 12), (0, 0, 0), "unhurt"),
        ("gun", "", (12, 50, 1, 1, 11, 30), (0, 0, 0), "unhurt"),
        ("gun", "", (12, 50, 1, 1, 11, 31), (1, 0, 0), "hurt"),
        ("gun", "", (12, 50, 1, 1, 11, 99, 1, 2, 7, 4), (0, 0, 0), "unhurt, prone"),
        ("gun", "rounds 2", (12, 50, 2, 2, 2, 23), (5, 0, 0), "hurt"),
        ("gun", "", (12, 50, 4, 5, 11, 25), (1, 0, 0), "hurt"),
        ("gun", "", (12, 50, 4, 5, 11, 70, 1, 2, 7, 4), (7, 0, 0), "hurt, prone, dazed"),
        (None, "thrust", (12, 50, 3, 6, 80, 1, 1, 6), (3, 0, 0), "hurt, stunned"),
        (None, "", (1, 50, 9, 1), (0, 0, 0), "unhurt"),
        (None, "", (1, 50, 10, 2, 26), (5, 0, 0), "hurt, dazed"),
        (None, "", (1, 55, 1, 1, 2, 70), (6, 0, 0), "hurt, disabled"),
        (None, "", (1, 55, 1, 1, 2, 82, 6, 7), (3, 0, 6), "hurt"),
        (None, "", (1, 55, 1, 1, 2, 82, 6, 6, 3), (3, 0, 6), "hurt, mending, bleeding"),
        (None, "", (1, 50, 1, 3, 95, 7), (6, 0, 0), "dead"),
        (None, "", (1, 50, 1, 3, 95, 6, 6, 99), (3, 0, 6), "comatose, hurt"),
        ("gun", "", (1, 50, 10, 1, 1, 1, 99, 5), (2, 0, 0), "hurt"),
    ],
)
def test_the_results_of_a_hit(ruins, pair, weapon, modifier, dice, wounds, status):
    ruins.attack(*pair, *dice, weapon=weapon, modifier=modifier)
    assert (ruins.wounds(pair[1]), ruins.status(pair[1])) == (wounds, status)


@pytest.mark.parametrize(
    ("weapon", "dice", "status", "in_hand"),
    [
        (None, (20, 10), "unhurt", "Blade"),
        (None, (20, 41), "unhurt, stunned", "Blade"),
        (None, (20, 75, 20), "unconscious, knocked out", "Blade"),
        (None, (20, 85), "unhurt", "Gun"),
        (None, (20, 95), "unhurt", "Gun"),
        ("fist", (20, 75, 4), "hurt, disabled", "Blade"),
        ("gun", (20, 80), "unhurt, cook-off", "Blade"),
        ("bdg 60, durability 1", (20, 99, 3, 4, 6), "hurt", "Blade"),
    ],
)
def test_critical_misses(ruins, pair, weapon, dice, status, in_hand):
    assert ruins.attack(*pair, *dice, weapon=weapon).fields["Result"] == "critical failure"
    assert (ruins.status(pair[0]), GAME.combat.to_hit(ruins, ruins.request(*pair)).name) == (status, in_hand)


def test_a_control_throw_averts_the_table(ruins, pair):
    pair[0].stats["Single Weapon"] = 148
    assert ruins.attack(*pair, 20, 9).fields["Result"] == "failure"
    assert ruins.attack(*pair, 20, 10, 5).fields["Result"] == "critical failure"


def test_a_miss_may_stray_towards_an_ignored_friend(ruins, pair):
    assert "friend 2 of 3" in ruins.attack(*pair, 19, 3, 2, modifier="ignoring friends 3").lines[-1]


def test_the_clash_of_weapons(ruins):
    ruins.using("clash of weapons")
    attacker = ruins.person("Single Weapon 75", "Blade:wdm 2, material 9")
    clubman, boxer = ruins.person("Single Weapon 45", "Club"), ruins.person("Brawling 45")
    shieldman = ruins.person("", "Lid:shield 5, bonus 2")
    ruins.attack(attacker, clubman, 15)
    ruins.attack(attacker, clubman, 14, 6)
    ruins.attack(attacker, boxer, 13)
    ruins.attack(attacker, shieldman, 13, 3)
    assert clubman.gear[0].numbers == {"broken": 1}
    assert ruins.wounds(boxer) == (10, 0, 0)
    assert shieldman.gear[0].numbers["lost classes"] == 1


def test_layers_and_destruction(ruins, pair):
    ruins.using("layered armour", "armour destruction")
    target = ruins.person("HLH 40", "Vest:av 4, covers 12", "Coat:av 4, covers 12")
    assert ruins.attack(pair[0], target, 5, 50, 5).fields["Damage"] == "5 lethal"
    ruins.attack(pair[0], target, 5, 50, 10, 2, weapon="wdm 2.1")
    assert ruins.attack(pair[0], target, 5, 50, 2).fields["Damage"] == "4 lethal"


@pytest.mark.parametrize(
    ("blows", "status"),
    [
        ([(12, "lethal")], "hurt"),
        ([(12, "lethal"), (6, "subdual")], "wounded"),
        ([(12, "lethal"), (12, "lethal")], "seriously wounded"),
        ([(25, "subdual")], "unconscious"),
        ([(26, "lethal")], "comatose"),
        ([(27, "lethal")], "dead"),
        ([(72, "subdual")], "unconscious"),
        ([(73, "subdual")], "dead"),
        ([(40, "crushing")], "unconscious"),
    ],
)
def test_wound_levels(ruins, blows, status):
    sheet = ruins.person()
    for amount, kind in blows:
        ruins.damage(sheet, amount, kind)
    assert ruins.status(sheet) == status


def test_wounds_feed_back_into_rolls(ruins, pair):
    ruins.damage(pair[0], 10)
    ruins.damage(pair[0], 10)
    assert (ruins.needs(*pair), ruins.target("Pistol", pair[0]), ruins.target("Speed", pair[0])) == (8, 11, 3)


def test_players_read_nothing_that_an_npcs_figures_decide(ruins):
    def seen(skill, armour):
        npc = ruins.person(f"Single Weapon {skill}, DFT {skill // 2}, AV {armour}", "Knife", npc=True)
        hero = ruins.person("Single Weapon 90", "Knife")
        npc.name, hero.name = "Foe", "Hero"
        return [ruins.attack(*sides, 2, 50, 1).view(gm=False) for sides in ((hero, npc), (npc, hero))]

    assert seen(60, 3) == seen(80, 5)


@pytest.mark.parametrize(
    ("stats", "weapon", "name", "target"),
    [
        ("Single Weapon 60", "axe", "Axe", 11),
        ("Single Weapon 60", None, "Knife", 11),
        ("Single Weapon 30, Rifle 60, Combative 5", None, "Rifle", 11),
        ("Single Weapon 60, Brawling 30", None, "Bare hands", 5),
        ("Knife 60, Single Weapon 30", "dagger", "Dagger", 11),
        ("Knife Fighting 60", "knife", "Knife", 11),
        ("Modern Rifle 60", "carbine", "Carbine", 11),
        ("Unarmed Combat 60", None, "Bare hands", 11),
    ],
)
def test_everyday_weapons_need_not_be_on_the_sheet(ruins, stats, weapon, name, target):
    check = GAME.combat.to_hit(ruins, ruins.request(ruins.person(stats), ruins.person(), weapon=weapon))
    assert (check.name, check.judge.target) == (name, target)


@pytest.mark.parametrize(
    ("weapon", "fix"),
    [
        ("knife", 'stats:"Single Weapon …" character:"P1"'),
        ("flail", 'item:"flail" numbers:"wdm 1.5"'),
    ],
)
def test_a_refused_attack_says_what_to_type(ruins, weapon, fix):
    with pytest.raises(Refusal, match=fix):
        ruins.needs(ruins.person(npc=True), ruins.person(), weapon=weapon)


def test_a_skill_named_for_a_weapon_parries(ruins):
    assert [ruins.stat(ruins.person("Knife 60, Pistol 90"), name) for name in ("WDA", "ODA")] == [3, 4]


def test_a_grappled_npcs_penalty_is_secret(ruins):
    npc = ruins.person("Single Weapon 90", "Knife", npc=True)
    npc.part(Stance).held_by = "P2"
    report = ruins.attack(npc, ruins.person(), 19)
    assert ("grappled -9" in report.view(gm=True).lines, "grappled" in report.view(gm=False).lines) == (True, True)


def test_an_attack_names_every_modifier(ruins, pair):
    report = ruins.attack(*pair, 19, modifier="cover -2, from above, d30")
    assert report.fields["Target"] == "10 or less"
    assert {"cover -2", "Counted: from above", "Not counted here: d30"} <= set(report.lines)


def test_the_dead_neither_heal_nor_attack(ruins, pair):
    ruins.damage(pair[0], 99)
    with pytest.raises(Refusal, match=r"is dead.*/undo"):
        ruins.tell((), GAME.combat.heal, pair[0], 5, "lethal")
    with pytest.raises(Refusal, match="another character"):
        ruins.attack(*pair)
