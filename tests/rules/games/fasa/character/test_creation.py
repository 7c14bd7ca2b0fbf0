import random

import pytest

from rules.dice.source import Dice
from rules.errors import Refusal
from rules.games.fasa.character import purchase
from rules.games.fasa.character.purchase import CALLINGS, attributes_step, skills_step
from rules.games.fasa.character.skills import SKILLS
from rules.games.fasa.checks.levels import level_of
from rules.games.fasa.game import GAME
from rules.games.fasa.tables import TABLES
from rules.plugin.contract.creation import Interview
from rules.plugin.model.sheet import Sheet
from rules.report import Report


def test_a_white_1_and_a_red_5_is_forgetful():
    assert TABLES.roll("personality", Dice([1, 5])).text == "Forgetful"


def test_one_click_characters_are_legal():
    for seed in range(100):
        dice, sheet = Dice(rng=random.Random(seed)), Sheet(name="Nyla", game="fasa")
        GAME.creation(Interview(dice, auto=True, rng=random.Random(seed)), sheet)
        enhanced = str(sheet.stats.get("Special Ability", "")).count("Unusual")
        assert sum(sheet.stats[name] for name in purchase.NAMES) == 36 + 36 + sum(dice.faces[:2]) + 5 * enhanced
        attributes = {name: sheet.stats[name] for name in purchase.NAMES}
        rated = sum(sheet.stats.get(skill.name, 0) for skill in SKILLS)
        free = 28 * (enhanced - ("Unusual END" in str(sheet.stats.get("Special Ability"))))
        assert min(attributes.values()) >= 6
        assert sum(score * level_of(score) for score in attributes.values()) + free == rated
        assert sheet.stats[sheet.carried("weapon")[0].name] >= 10
        assert sheet.stats.get("Regenerations Used", 0) <= 12


def attributes(fund=38):
    return attributes_step(Interview(Dice()), fund, CALLINGS[0])


def skills(score=6):
    return skills_step(Interview(Dice()), dict.fromkeys(purchase.NAMES, score), {}, CALLINGS[0], time_lord=False)


def test_budgets_are_checked():
    with pytest.raises(Refusal, match="1 point too many"):
        attributes().check("STR 30, END 21")
    # DEX 6 gives 18 for its own skills, and the other five attributes 30 for any.
    skills().check("Stealth 30, Lockpicking 18")
    assert not skills().doubts("Stealth 30, Lockpicking 18")
    with pytest.raises(Refusal, match="1 point too many"):
        skills().check("Stealth 30, Lockpicking 19")
    with pytest.raises(Refusal, match="cannot be bought"):
        skills().check("Telepathy 10")


def test_near_misses_and_unspent_points_are_queried():
    slip, family, unspent = skills(13).doubts("Lockpiking 10, Pistol 10, Ballooning 6")
    assert (slip.remedy, family.remedy) == ("Use Lockpicking", "Use Automatic Pistol")
    assert f"{6 * 13 * 4 - 26} points unspent" in unspent.words
    assert skills(13).budget.left(skills(13).parse(unspent.mended)) == 0


@pytest.mark.parametrize("score", [6, 13, 20])
def test_every_calling_is_legal_and_spends_all(score):
    step = skills(score)
    assert {step.budget.left(step.parse(step.filled(each.make()))) for each in step.presets} == {0}


def improve(table, sheet, faces):
    sheet.used = {"Stealth": 3, "Climbing": 2}
    GAME.advancement.close_adventure(table, sheet, Report(""))
    assert GAME.advancement.offers(sheet) == ["Stealth"]
    table.tell(faces, GAME.advancement.improve, sheet, "Stealth")
    assert not GAME.advancement.offers(sheet)
    return sheet.stats["Stealth"]


def test_both_ways_to_improve(table):
    mira = table.make("Climbing 10")
    assert (improve(table, mira, [4, 4]), improve(table, mira, [4, 5])) == (15, 16)
    table.run("improvement", method="MNT saves")
    assert improve(table, mira, [4, 4, 5]) == 19


def test_learning_alone_and_from_a_teacher(table):
    mira, tutor = table.make(), table.make("History 28", name="Tutor")
    assert table.run("learn", [3, 3], character=mira, skill="history").fields["Target"] == "5 or less"
    table.run("learn", [4, 4], character=mira, skill="history", teacher=tutor, rating=9)
    assert mira.stats["History"] == 9
    with pytest.raises(Refusal, match="a third"):
        table.run("learn", character=mira, skill="history", teacher=tutor, rating=10)


@pytest.mark.parametrize(
    ("age", "dice", "used"), [([1, 1], [], 0), ([1, 2], [4], 4), ([4, 5], [4], 4), ([5, 5], [4, 3], 7)]
)
def test_a_time_lords_age_sets_the_regenerations_used(age, dice, used):
    faces = [3, 3, 1, 1, 1, 1, 5, *[3] * 8, 1, *age, *dice]
    sheet = Sheet(name="Nyla", game="fasa")
    GAME.creation(Interview(Dice(faces), [("Race", "Gallifreyan")], auto=True, rng=random.Random(1)), sheet)
    assert sheet.stats["Regenerations Used"] == used


def test_a_level_buys_its_lowest_score_and_the_bounds_are_6_and_30():
    assert attributes().parse("STR VII, END 22") == dict.fromkeys(purchase.NAMES, 6) | {"STR": 28, "END": 22}
    for typed in ("STR 31", "STR 5"):
        with pytest.raises(Refusal, match="from 6 to 30"):
            attributes().check(typed)
    assert skills().parse("Stealth 1") == {"Stealth": 1}


def test_the_second_method_allows_three_tries(table):
    mira = table.make("History 10, Biology 10, Chemistry 10")
    table.run("improvement", method="MNT saves")
    mira.used = dict.fromkeys(("Stealth", "History", "Biology", "Chemistry"), 3)
    GAME.advancement.close_adventure(table, mira, Report(""))
    for skill in ("History", "Biology", "Chemistry"):
        table.tell([6, 6], GAME.advancement.improve, mira, skill)
    assert (GAME.advancement.offers(mira), mira.stats["History"]) == ([], 10)


def test_an_unusual_attribute_gives_one_of_its_own_skills_at_level_vii():
    sheet = Sheet(name="Nyla", game="fasa")
    GAME.creation(Interview(Dice([3, 3, 2, 2, 3]), auto=True, rng=random.Random(1)), sheet)
    assert [skill.attribute for skill in SKILLS if sheet.stats.get(skill.name) == 28] == ["STR"]


def test_every_skill_on_sale_says_what_it_is_for_within_a_menus_line():
    for row in purchase.skill_rows():
        assert SKILLS.find(row.name).about or "damage" in row.about, row.name
        assert len(row.about) <= 100, row.name
