from fractions import Fraction

import pytest

from rules.errors import Refusal
from rules.games.aftermath.checks.arithmetic import bullet_dice, effect_die, group
from rules.games.aftermath.checks.chances import aim, chance_with, control_throw
from rules.games.aftermath.game import GAME
from rules.games.aftermath.state import Learning
from rules.plugin.contract.checks import Opponent, chance
from rules.plugin.parsing.modifiers import read_modifiers


@pytest.mark.parametrize(
    ("scores", "die"),
    [
        ((0,), "no die"),
        ((1, 4), "1d3"),
        ((5, 14), "1d6"),
        ((15, 24), "1d10"),
        ((25, 34), "2d6"),
        ((35, 44), "2d10"),
        ((45, 54), "2d10+1"),
        ((55, 64, 65, 74), "2d10+2"),
    ],
)
def test_the_attribute_group_chart(scores, die):
    assert {str(effect_die(group(score))) for score in scores} == {die}


def test_bullet_damage_groups():
    assert [str(bullet_dice(bdg)) for bdg in (4, 5, 10, 11, 25)] == ["1d10", "1d10+1", "1d10+1", "2d10+1", "3d10+3"]


@pytest.mark.parametrize(
    ("name", "score", "options", "target"),
    [
        ("Lockpicking", 48, {}, 9),
        ("Stealth", 48, {"modifier": "secondary area"}, 4),
        ("Single Weapon", 148, {}, 20),
        ("Single Weapon", 148, {"modifier": "average BCS"}, 14),
        ("Single Weapon", 62, {"modifier": "averaged with 94"}, 12),
        ("Single Weapon", 152, {"modifier": "averaged with 40"}, 19),
        ("Pistol", 60, {"modifier": "off-hand 17"}, 12),
        ("Pistol", 85, {"modifier": "off-hand 12"}, 14),
        ("Will", 23, {"save": True}, 11),
        ("Will", 23, {"save": True, "difficulty": "critical"}, 8),
        ("HLH", 15, {}, 7),
        ("Speed", 15, {"difficulty": "CST", "modifier": "-2"}, 3),
        ("Luck", 15, {"save": True}, 7),
        ("Mechanical", 15, {"save": True}, 15),
        ("Combative", 11, {}, 2),
        ("Mechanical", 20, {"modifier": "no prerequisite"}, 2),
        ("Natural", 11, {"modifier": "special ability"}, 11),
        ("Stealth", 50, {"modifier": "poor light, distractions 2"}, 3),
    ],
)
def test_targets_from_the_books_examples(ruins, name, score, options, target):
    assert ruins.target(name, score=score, **options) == target


@pytest.mark.parametrize(("riding", "control", "points"), [(40, 0, 0), (66, 1, 0), (100, 5, 1)])
def test_jake_on_horseback(ruins, riding, control, points):
    jake = ruins.person(f"Single Weapon 152, Beast Riding {riding}")
    score = chance_with(jake, "Single Weapon", read_modifiers("mounted", GAME.checks.modifiers)).score
    assert (control_throw(score), aim(score)) == (control, points)


def test_a_combat_skills_second_hundred(ruins):
    assert (
        GAME.sheet.shown(ruins.person("Single Weapon 148"), "Single Weapon") == "148 (BCS 20, WDA 5, control 9, aim 2)"
    )


@pytest.mark.parametrize(
    ("score", "roll", "result"),
    [
        (0, 1, "critical success"),
        (48, 9, "success"),
        (48, 10, "failure"),
        (95, 20, "critical failure"),
        (100, 20, "failure"),
    ],
)
def test_grades(ruins, score, roll, result):
    report = ruins.check(ruins.prepare("Lockpicking", score=score), roll)
    assert (report.fields["Result"], report.fields["Effect"]) == (result, f"{score // 5 - roll:+d}")


def test_odds_match_a_count_of_the_faces(ruins):
    for score in range(0, 201, 5):
        faces = sum(face == 1 or face <= min(score // 5, 19) for face in range(1, 21))
        assert chance(ruins.prepare("Brawling", score=score).judge) == Fraction(faces, 20)
    assert chance(ruins.prepare("Wit", score=20, modifier="d30").judge) == Fraction(1, 3)


def test_a_contest_compares_effect_numbers(ruins):
    contest = ruins.prepare("Stealth", score=50, against=Opponent(score=25))
    results = [ruins.check(contest, *dice).fields["Result"] for dice in ((6, 2), (9, 2), (7, 2), (15, 15), (10, 6))]
    assert results == ["success", "failure", "stand-off", "stand-off", "success"]


def test_talents_stand_in(ruins):
    quill = ruins.person("Mechanical 15, Charismatic 12, Natural 15, Combative 20, Scientific 11, Poker 30")
    assert ruins.target("Technology Use", quill) == 15
    assert ruins.target("Lockpicking", quill) == 3
    assert ruins.target("Brawling", quill) == 4
    assert ruins.target("Poker", quill, "gambling") == 8
    assert ruins.target("Charismatic", quill, "special ability, averaged with Natural") == 13
    assert (
        ruins.check(ruins.prepare("Natural", quill, "special ability"), 97).fields["Result"] == "failure (it backfires)"
    )


@pytest.mark.parametrize(
    ("name", "options", "reason"),
    [
        ("Stealth", {}, "no Stealth score"),
        ("Juggling", {}, "governing talent"),
        ("Health", {"difficulty": "IV"}, "not a difficulty"),
        ("Stealth", {"score": 40, "difficulty": "critical"}, "Only a save"),
        ("Natural", {"score": 10, "modifier": "special ability"}, "11 or more"),
    ],
)
def test_refusals(ruins, name, options, reason):
    with pytest.raises(Refusal, match=reason):
        ruins.prepare(name, ruins.person(), **options)


def test_hidden_things(ruins):
    ruins.person("WT 15")
    ruins.person("WT 9")
    assert "Spotted by P1." in ruins.do("notice", 5).lines
    assert "Spotted by nobody." in ruins.do("notice", 6).lines
    assert "not there" in ruins.do("notice", 20, modifier=20).lines[-1]


def test_a_count_typed_as_a_penalty_is_still_a_penalty(ruins):
    assert ruins.target("Stealth", score=50, modifier="distractions -2") == 8


def test_named_wounds_replace_the_sheets(ruins):
    sheet = ruins.person("Stealth 50")
    ruins.damage(sheet, 13, "lethal", 2)
    assert [ruins.target("Stealth", sheet, typed) for typed in ("", "wounded", "seriously wounded")] == [8, 8, 6]
    assert ruins.target("Stealth", None, "wounded, fully encumbered", score=50) == 6


@pytest.mark.parametrize(("name", "idle"), [("Stealth", "d30, flat"), ("STR", "mounted, flat")])
def test_a_modifier_that_does_nothing_says_so(ruins, name, idle):
    check = ruins.prepare(name, ruins.person("Stealth 50"), "mounted, d30, flat")
    assert check.working[-1] == f"Not counted here: {idle}"


def test_stealth_is_opposed_by_a_wit_cst(ruins):
    thief, guard = ruins.person("Stealth 50"), ruins.person("WT 15, Stealth 100")
    contest = ruins.prepare("Stealth", thief, against=Opponent(guard))
    assert [ruins.check(contest, 10, roll).fields["Result"] for roll in (4, 6)] == ["failure", "success"]
    assert thief.part(Learning).earned == ["Stealth"]


def test_a_mount_counts_once_and_for_combat_skills_alone(ruins):
    jake = ruins.person("Single Weapon 100, Stealth 100, Beast Riding 40")
    ruins.stance(jake, "trot")
    typed = ("", "mounted", "averaged with Beast Riding")
    assert {ruins.target("Single Weapon", jake, each) for each in typed} == {14}
    assert ruins.target("Stealth", jake) == 20


def test_stat_shows_the_chance_that_a_roll_has(ruins):
    sheet = ruins.person("Stealth 50")
    ruins.damage(sheet, 13, "lethal", 2)
    assert GAME.sheet.shown(sheet, "Stealth") == "50 (BCS 8 of 10)"


def test_a_skill_has_five_learning_rolls_waiting_at_most(ruins):
    thief = ruins.person("Lockpicking 50")
    for _ in range(6):
        ruins.check(ruins.prepare("Lockpicking", thief), 5)
    assert thief.part(Learning).earned == ["Lockpicking"] * 5
