"""The reach, duration and modifiers of the mental powers, from their tables."""

import pytest

from rules.errors import Refusal
from rules.games.fasa.checks.powers import Contact
from rules.plugin.contract.checks import Opponent


@pytest.mark.parametrize(
    ("power", "squares", "minutes"), [("Empathy", 30, 15), ("Hypnotism", 3, 3), ("Telepathy", 30, 3)]
)
def test_the_limits_at_level_iii(power, squares, minutes):
    for within in ((0, 0), (squares, minutes)):
        Contact(power, 3, 4, *within).check_limits()
    for beyond in ((squares + 1, 0), (0, minutes + 1), (-1, 0), (0, -1)):
        with pytest.raises(Refusal):
            Contact(power, 3, 4, *beyond).check_limits()


@pytest.mark.parametrize(
    ("power", "squares", "minutes", "modifiers"),
    [
        ("Empathy", 2, 4, {}),
        ("Empathy", 3, 5, {"range": -1, "long contact": 3}),
        ("Empathy", 8, 10, {"range": -2, "long contact": 6}),
        ("Telepathy", 8, 3, {"range": -8}),
        ("Hypnotism", 2, 3, {"range": -2}),
    ],
)
def test_the_modifiers_at_level_iii(power, squares, minutes, modifiers):
    assert {each.name: each.value for each in Contact(power, 3, 4, squares, minutes).modifiers} == modifiers


def test_each_earlier_attempt_moves_the_task_three_lines(table):
    mira, tom = table.make("END 28, Telepathy 10"), table.make("MNT 10", name="Tom")
    table.begin(mira, tom)
    rolls = ([6, 6], [1, 1], [1, 1], [1, 1], [1, 1])
    reports = [table.check(mira, "Telepathy", dice, against=Opponent(tom, None)) for dice in rolls]
    assert [report.fields["Target"].split()[0] for report in reports] == ["7", "5", "7", "8", "10"]
