import random

import pytest

from rules.dice.source import Dice
from rules.errors import Refusal
from rules.games.aftermath.character.gear import numbers
from rules.games.aftermath.character.lists import ATTRIBUTES, SKILLS, TALENTS
from rules.games.aftermath.game import GAME
from rules.games.aftermath.state import House
from rules.plugin.contract.creation import Interview, Question
from rules.plugin.model.sheet import Sheet

YUSOF = ("Steel helmet", "Clothing", "Heavy leather torso armour", "Light leather calf boots")


def test_derived_abilities(ruins):
    sheet = ruins.person("WT 25, WL 10, STR 15, DFT 27, SPD 23, HLH 16")
    expected = {"DRT": 29, "BAP": 11, "MNA": 4, "PCA": 2, "CDA": 3, "SF": 13, "ENC CAP": 10, "Learning Rate": 4}
    assert {name: ruins.stat(sheet, name) for name in expected} == expected


def test_the_horse_matches_its_listing(ruins):
    horse = GAME.sheet.build(GAME.sheet.stock.find("Horse"), GAME.id, Dice())
    expected = {"BAP": 12, "MNA": 2, "PCA": 6, "CDA": 2, "DRT": 60, "SF": 12, "ENC CAP": 12, "Mass": 32, "WDA": 3}
    assert {name: ruins.stat(horse, name) for name in expected} == expected


def test_yusofs_armour_and_load(ruins):
    packed = ("Pack:holds 10", "Contents:enc 5.6, stowed yes", "Sword:enc 0.7", "Pistol", "Rope", "Bag:enc 0.6, in bag")
    yusof = ruins.person("STR 25, Stealth 50, Pathology 50", *YUSOF, *packed, "Staff:enc 1")
    assert (ruins.stat(yusof, "Average AV"), ruins.stat(yusof, "ENC")) == (3, 6.27)
    assert (ruins.target("Stealth", yusof), ruins.target("Pathology", yusof), ruins.stat(yusof, "SPD")) == (9, 10, 9)
    assert ruins.stat(yusof, "Mass") == 6


def test_separate_reductions_apply_in_turn(ruins):
    sheet = ruins.person("SPD 32", "Anvil:bulk large, mass massive 1", "Spare:enc 1.5")
    ruins.damage(sheet, 12)
    assert ruins.stat(sheet, "SPD") == 24
    ruins.damage(sheet, 1)
    assert ruins.stat(sheet, "SPD") == 18
    ruins.damage(sheet, 6)
    assert ruins.stat(sheet, "SPD") == 12


def test_build(ruins):
    sheet = ruins.person("Size 97, Bulk below average, Looks 1")
    assert (ruins.stat(sheet, "Personal ENC"), ruins.stat(sheet, "Recognition")) == (4.1, 6)
    assert "Weight 161-180 lb" in GAME.sheet.sections(sheet)["Build"]


def test_quilting_and_reinforcing_heavy_cloth(ruins):
    sheet = ruins.person("Tailor 30, Armorer 30", "Cap:av 2, covers 1, format FQ, enc 0.0008")
    ruins.do("craft", item="cap", work="quilt", character=sheet)
    assert (sheet.gear[0].numbers["av"], sheet.gear[0].numbers["enc"]) == (3, "0.0016")
    ruins.do("craft", item="cap", work="reinforce", character=sheet, av=6, enc=0.06)
    assert [sheet.gear[0].numbers[key] for key in ("av", "enc", "format")] == [5, "0.0616", "FH"]
    with pytest.raises(Refusal, match="already"):
        ruins.do("craft", item="cap", work="reinforce", character=sheet, av=6)


def test_a_badly_cured_hide_cannot_be_hardened(ruins):
    sheet = ruins.person("Leatherworker 30", "Hide:av 4")
    assert ruins.do("craft", 15, item="hide", work="cure", character=sheet).fields["Value"] == "3 AV"
    with pytest.raises(Refusal, match="well-cured"):
        ruins.do("craft", item="hide", work="harden", character=sheet)


@pytest.mark.parametrize(
    ("stats", "item", "reason"),
    [
        ("DRT 99", "Rope", "worked out"),
        ("BAP 9", "Rope", "worked out"),
        ("Juggling 201", "Rope", "0 to 200"),
        ("Size enormous", "Rope", "very high"),
        ("", "Axe:wdm lots", "such as 1.5"),
        ("", "Axe:wdm 2, bdg 9", "not both"),
        ("", "Axe:edge 2", "Axe has no use for"),
        ("", "Vest:av 2, covers 4-31", "1 to 30"),
        ("", "Vest:av 2, covers 4 18", "such as 4-18"),
    ],
)
def test_bad_sheets_are_refused(ruins, stats, item, reason):
    with pytest.raises(Refusal, match=reason):
        ruins.person(stats, item)


def made(interview):
    sheet = Sheet(name="New", game=GAME.id)
    GAME.creation(interview, sheet)
    return sheet


def test_one_click_characters_are_legal(ruins):
    for seed in range(200):
        rng, budget = random.Random(seed), (None, 6, 70, 240)[seed % 4]
        ruins.world.part(House).attribute_points = budget
        dice = Dice(rng=rng)
        sheet = made(Interview(dice, auto=True, world=ruins.world, rng=rng))
        attributes, talents = ([sheet.stats[stat.name] for stat in kind] for kind in (ATTRIBUTES, TALENTS))
        assert sum(attributes) == (budget or 85)
        assert 1 <= min(attributes) <= max(attributes) <= 40
        assert (sum(talents), 1 <= min(talents) <= max(talents) <= 20) == (sum(dice.faces[:2]) + 15, True)
        assert sum(sheet.stats.get(skill.name, 0) for skill in SKILLS) == 200
        assert budget == 6 or ruins.needs(sheet, ruins.person()) > 10


def test_the_hunters_talents():
    answers = [
        ("Attributes", "Wit 10, Will 11, Strength 14, Deftness 12, Speed 12, Health 12"),
        ("Profile", "Enter my profile"),
        ("Starting talents", "Charismatic -2, Combative -2, Communicative 1, Mechanical 1, Natural 2, Scientific 1"),
        ("Talents", "Combative 13, Natural 9, Esthetic 1"),
        ("Weapon", "Bow"),
        ("Skills", "Tracking 60"),
    ]
    hunter = made(Interview(Dice([3, 5, 50, 50, 50, 1, 2]), answers))
    assert [hunter.stats[talent.name] for talent in TALENTS] == [-2, 11, 1, 1, 1, 11, 1]
    assert hunter.stats["Off-hand Dexterity"] == 6 + 3
    with pytest.raises(Question) as asked:
        made(Interview(Dice([3, 4]), answers))
    assert "1 point too many" in asked.value.objection


def test_gear_fits_the_skills_and_a_talent_that_cannot_learn_is_queried():
    answers = [("Talents", "Natural 17"), ("Weapon", "Spear"), ("Skills", "Rifle 70, First Aid 70, Climbing 60")]
    interview = Interview(Dice([1, 1]), answers, auto=True)
    assert [item.name for item in made(interview).gear] == ["Spear", "Clothing", "Rifle", "Bandage", "Rope", "Knife"]
    lacks, never = (doubt.words for step, answer in interview.passed for doubt in step.doubts(answer))
    assert ("uses Single Weapon" in lacks, "no Combative talent" in never) == (True, True)


def test_an_item_may_be_like_a_listed_one(ruins):
    sheet = ruins.person("", "Cleaver:like sword, rating 3", "Coat:like clothing, av 3")
    cleaver, coat = map(numbers, sheet.gear)
    assert [item.kind for item in sheet.gear] == ["weapon", "armour"]
    assert (cleaver.wdm, cleaver.rating, coat.av, len(coat.covers)) == (1.5, 3, 3, 23)


def test_every_skill_says_what_it_is_for():
    assert len({skill.about for skill in SKILLS if skill.about}) == len(SKILLS)


def test_creation_rolls_2d6_for_talents_a_d100_for_each_aspect_and_2d3_for_the_off_hand():
    class Counting(Dice):
        def die(self, sides):
            rolled.append(sides)
            return super().die(sides)

    rolled = []
    made(Interview(Counting(), auto=True))
    assert rolled == [6, 6, 100, 100, 100, 3, 3]
