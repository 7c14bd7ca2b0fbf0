import pytest

from rules.dice.source import Dice
from rules.errors import Refusal
from rules.plugin.contract.creation import Budget, Entry, Interview, Question, Rating, Scores, Several, Skills

ROWS = [Rating(name, high=10, usual=0) for name in ("Climbing", "Stealth", "Swimming")]


def skills():
    own = Rating("", group="Your own", high=10)
    return Skills("Skills", "", ROWS, {"Swimming": 8, "Stealth": 3}, budget=Budget(12), own=own)


@pytest.mark.parametrize(
    ("answer", "spent"), [("none", {"Swimming": 8, "Stealth": 4}), ("Climbing 1", {"Climbing": 10, "Stealth": 2})]
)
def test_unspent_points_go_on_what_is_held_and_then_on_what_is_suggested(answer, spent):
    (doubt,) = skills().doubts(answer)
    assert skills().parse(doubt.mended) == spent


def test_points_that_nothing_can_take_are_not_queried():
    assert not Scores("Scores", "", ROWS, {}, budget=Budget(40)).doubts("Climbing 10, Stealth 10, Swimming 10")


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("Stealth 11", "from 0 to 10"),
        ("Stealth lots", "whole number"),
        ("5 6", "not a name"),
        (", ".join(f"Skill{'x' * number} 1" for number in range(59)), "47 points too many"),
    ],
)
def test_a_bad_answer_names_its_cause(answer, cause):
    with pytest.raises(Refusal, match=cause):
        skills().check(answer)


def test_taking_another_rows_roll_swaps_the_two():
    rolls = {"Climbing": 3, "Stealth": 5, "Swimming": 7}
    step = Scores("Rolls", "", ROWS, rolls, pool=[3, 5, 7])
    assert step.changed(rolls, "Climbing", 7) == {"Climbing": 7, "Stealth": 5, "Swimming": 3}


def test_several_are_kept_within_their_limit():
    step = Several("Gear", "", [Entry("Rope"), Entry("Lamp")], ["Rope"], most=1)
    assert step.parse(step.toggled("Rope", "Rope")) == []
    with pytest.raises(Refusal, match="1 at most"):
        step.check(step.toggled("Rope", "Lamp"))


def test_an_answer_that_a_smaller_budget_rules_out_is_asked_again_as_it_stood():
    with pytest.raises(Question) as asked:
        Interview(Dice(), [("Skills", "Stealth 10, Climbing 5")]).ask(skills())
    assert (asked.value.opening, "3 points too many" in asked.value.objection) == ("Stealth 10, Climbing 5", True)
