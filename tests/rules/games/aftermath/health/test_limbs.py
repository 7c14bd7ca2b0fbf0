import pytest

from rules.games.aftermath.state import Body

RIGHT_ARM, LEFT_ARM, RIGHT_LEG = (56, 10), (56, 90), (90, 10)


@pytest.fixture
def tam(ruins):
    """BCS 14, which is 10 with the off hand."""
    return ruins.person(
        "STR 15, Single Weapon 70, Bow 70, Brawling 70, Lockpicking 70, Stealth 70, Off-hand 6", "Machete"
    )


def test_a_crippled_sword_arm_calls_on_the_off_hand(ruins, tam):
    ruins.damage(tam, 5, "critical", *RIGHT_ARM)
    foe = ruins.person()
    assert [ruins.needs(tam, foe, typed) for typed in ("", "off-hand", "favoured hand")] == [9, 9, 13]
    assert ruins.needs(tam, foe, weapon="kick") == 13
    assert [ruins.target(skill, tam) for skill in ("Lockpicking", "Stealth")] == [10, 14]
    tam.stats["Left-handed"] = 1
    assert ruins.needs(tam, foe) == 13


@pytest.mark.parametrize("condition", ["Disabled", "Mending"])
def test_so_does_a_numb_or_broken_one(ruins, tam, condition):
    ruins.afflict(tam, condition, "location 23")
    assert ruins.target("Lockpicking", tam) == 10
    tam.lift(condition)
    assert ruins.target("Lockpicking", tam) == 14


def test_a_severed_arm_stays_lost(ruins, tam):
    ruins.attack(ruins.person("Single Weapon 70", "Knife"), tam, 1, 1, 1, 95, 20, 6, modifier="location 21")
    tam.conditions = []
    assert ruins.target("Lockpicking", tam) == 10


def test_an_older_sheet_records_it_as_a_scar():
    assert Body.model_validate({"scars": ["Severed at location 21 (right arm)"]}).severed == [21]


def test_without_the_stat_the_off_hand_is_average(ruins):
    sheet = ruins.person("Lockpicking 100")
    assert ruins.target("Lockpicking", sheet, "off-hand") == (20 + 6 + 4) // 2


def test_one_arm_holds_neither_a_shield_nor_a_bow(ruins, tam):
    foe = ruins.person("Brawling 75")
    tam.gear.append(ruins.person("", "Lid:shield 5, bonus 2").gear[0])
    before = ruins.needs(foe, tam)
    ruins.damage(tam, 5, "critical", *LEFT_ARM)
    assert (before, ruins.needs(foe, tam)) == (8, 10)
    assert "By the book, a bow takes two arms." in ruins.attack(tam, foe, 19, weapon="bow").lines
    assert "Counted: one-handed" in ruins.attack(tam, foe, 19, weapon="spear").lines


def test_with_no_arms_a_blow_is_rolled_and_remarked(ruins, tam):
    foe = ruins.person("Brawling 75")
    for arm in (RIGHT_ARM, LEFT_ARM):
        ruins.damage(tam, 5, "critical", *arm)
    assert "By the book, P1 has no arm to use it with." in ruins.attack(tam, foe, 19).lines
    assert ruins.needs(foe, tam) == 14


def test_a_crippled_leg_only_crawls(ruins, tam):
    ruins.damage(tam, 3, "critical", *RIGHT_LEG)
    (fighter,) = ruins.gather()
    ruins.next_turn()
    assert ["can only crawl" in ruins.act(fighter, way).lines[0] for way in ("Run", "Crawl")] == [True, False]
