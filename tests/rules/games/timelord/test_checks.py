from fractions import Fraction
from itertools import product

import pytest

from rules.errors import Refusal
from rules.games.timelord.checks.difference import Difference
from rules.games.timelord.combat.movement import move
from rules.games.timelord.game import GAME
from rules.plugin.contract.checks import Opponent, chance


@pytest.mark.parametrize("gap", range(-2, 8))
def test_odds_match_an_enumeration(gap):
    ways = sum(max(pair) - min(pair) > gap for pair in product(range(1, 7), repeat=2))
    assert chance(Difference(gap)) == Fraction(ways, 36)


def test_odds_are_the_documented_ones():
    assert [chance(Difference(gap)) * 36 for gap in range(6)] == [30, 20, 12, 6, 2, 0]


@pytest.mark.parametrize(
    ("who", "ability", "difficulty", "dice", "target", "result"),
    [
        ("Tegan", "Control", "4", [3, 1], "0 to beat (1 or more)", "success"),
        ("Nyssa", "Control", "5", [3, 4], "1 to beat (2 or more)", "failure"),
        ("Jo Grant", "Control", "4", [1, 6], "1 to beat (2 or more)", "success"),
        ("Jo Grant", "escap", "5", [6, 6], "0 to beat (1 or more)", "failure"),
        ("Jo Grant", "Escapology", "4", [], "-1 (below 0, so no roll is needed)", "success (automatic)"),
        ("Jo Grant", "Leaping", "8", [1, 6], "5 to beat (impossible)", "failure"),
        ("Control 3, Fencing (Control) 2", "Fencing", "5", [1, 2], "0 to beat (1 or more)", "success"),
        ("Control 3, Sports (cricket) 2", "cricket", "5", [1, 2], "0 to beat (1 or more)", "success"),
        ("Control 3, Knitting 2", "Knitting", "5", [1, 2], "3 to beat (4 or more)", "failure"),
    ],
)
def test_check(table, who, ability, difficulty, dice, target, result):
    fields = table.check(ability, table.add(who), difficulty=difficulty, dice=dice).fields
    assert (fields["Target"], fields["Result"]) == (target, result)


def test_a_number_helps_the_ability_and_a_change_of_plan_hinders(table):
    report = table.check("anything", score=4, difficulty="4", modifier="+1, change of plan", dice=[2, 5])
    assert report.fields == {
        "Roll": "3 (5 less 2)",
        "Target": "1 to beat (2 or more)",
        "Result": "success",
        "Chance": "55.6%",
    }


def test_stealth_is_opposed_by_awareness(table):
    watcher = Opponent(table.add("Awareness 6", npc=True))
    report = table.check("Stealth", table.add("Control 3, Stealth 1"), against=watcher, dice=[1, 1])
    assert [report.view(gm=gm).fields["Target"] for gm in (True, False)] == ["2 to beat (3 or more)", "hidden"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "no usual difficulty"),
        ({"difficulty": "IV"}, "not a difficulty"),
        ({"difficulty": "-1"}, "not a difficulty"),
        ({"difficulty": "4", "against": Opponent(score=3)}, "not both"),
        ({"difficulty": "4"}, "no Knowledge score"),
    ],
)
def test_a_check_that_lacks_something_is_refused(table, options, cause):
    with pytest.raises(Refusal, match=cause):
        table.check("Science", table.add("Control 3"), **options)


def test_bench_thumping_is_one_more_try_at_the_same_difficulty(table):
    tinkerer = table.add("Knowledge 5, Control 3, MacGuffin 1, Bench-thumping 2")
    table.check("MacGuffin", tinkerer, difficulty="7", dice=[3, 3])
    assert table.check("Bench-thumping", tinkerer, dice=[3, 3]).fields["Target"] == "2 to beat (3 or more)"
    with pytest.raises(Refusal):
        table.check("Bench-thumping", tinkerer)


@pytest.mark.parametrize(
    ("who", "areas", "options", "dice", "target", "says"),
    [
        ("Move 3", 2, {}, [], -1, "still time for an action"),
        ("Move 3", 5, {}, [1, 4], 2, "no attack or defence"),
        ("Move 3", 5, {}, [1, 3], 2, "covers 2 areas"),
        ("Move 3", 3, {"terrain": "easy, 1, scree"}, [1, 1], 1, "covers 2 areas"),
        ("Move 3", 3, {"terrain": "scree, easy, easy"}, [1, 1], 1, "covers 1 area"),
        ("Move 3, Driving 1", 6, {"vehicle": 5}, [1, 2], 0, "Move 6"),
        ("Riding 2", 5, {"vehicle": 4, "ability": "Riding"}, [], -1, "this turn's action"),
        ("Running 1", 3, {}, [], -1, "this turn's action"),
        ("First Doctor", 2, {}, [1, 1], 0, "covers 1 area"),
    ],
)
def test_movement(table, who, areas, options, dice, target, says):
    report = table.run(move.run, areas, table.add(who), dice=dice, **options)
    assert int(report.fields["Target"].split()[0]) == target
    assert says in " ".join(report.body)


@pytest.mark.parametrize(
    ("name", "target"),
    [("Move", "2 to beat (3 or more)"), ("Running", "1 to beat (2 or more)"), ("Control", "1 to beat (2 or more)")],
)
def test_full_armour_counts_in_checks_of_getting_about(table, name, target):
    knight = table.add("Control 3, Running 1", "full plate")
    assert table.check(name, knight, difficulty="4", dice=[1, 1]).fields["Target"] == target


def test_the_unconscious_use_no_ability_and_a_save_says_how_they_are(table):
    victim = table.add("Strength 3, Control 3")
    table.told(GAME.combat.damage, victim, 4, "wounds")
    with pytest.raises(Refusal, match="unconscious"):
        table.check("Control", victim, difficulty="2")
    assert "unconscious" in table.check("Strength", victim, difficulty="2", save=True).lines[-1]


def test_a_score_may_be_nothing(table):
    assert table.check("Control", score=0, difficulty="2", dice=[1, 1]).fields["Target"].startswith("2 to beat")
