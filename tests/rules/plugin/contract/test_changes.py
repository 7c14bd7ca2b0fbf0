import pytest

from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.plugin.contract.changes import applied_to_item, set_or_change
from rules.plugin.model.sheet import Item, Sheet
from rules.plugin.parsing.pairs import read_pairs


def after(game, before, typed):
    sheet = Sheet(name="Mira", game=game)
    set_or_change(GAMES[game].sheet, sheet, before)
    (name,) = set_or_change(GAMES[game].sheet, sheet, typed)
    return sheet.stats[name]


@pytest.mark.parametrize("typed", ["STR +2", "STR+2", "STR + 2", "str += 2", "Strength+=2", "STR: +2", "STR 12"])
def test_each_way_to_add(typed):
    assert after("fasa", "STR 10", typed) == 12


@pytest.mark.parametrize(
    ("game", "before", "typed", "value"),
    [
        ("timelord", "Bluffing 2", "Bluffing +1", 3),
        ("timelord", "Control 3", "Bluffing +1", 1),
        ("timemaster", "Luck 50", "Luck -2", 48),
        ("timemaster", "Luck 50", "Luck −= 2", 48),
        ("timemaster", "Luck 50", "Success Points +100", 100),
        ("gallifrey", "Dynamism 4", "Dynamism -1", 3),
        ("gallifrey", "Dynamism 4", "Omega Points +3", 3),
        ("aftermath", "Combative 5", "Combative -2", -2),
        ("aftermath", "Combative 5", "Combative +2", 2),
        ("aftermath", "Combative 5", "Combative -= 7", -2),
        ("aftermath", "Combative 5", "Combative += 2", 7),
        ("aftermath", "Pistol 40", "Pistol +5", 45),
    ],
)
def test_a_sign_changes_any_figure_that_cannot_be_negative(game, before, typed, value):
    assert after(game, before, typed) == value


@pytest.mark.parametrize(
    ("game", "before", "typed"),
    [
        ("fasa", "STR 10", "STR -10"),
        ("fasa", "STR 10", "END +1"),
        ("fasa", "STR 10", "STR +1, STR +1"),
        ("timemaster", "Pistol expert", "Pistol +5"),
    ],
)
def test_a_change_that_cannot_be_made_is_refused(game, before, typed):
    with pytest.raises(Refusal):
        after(game, before, typed)


def test_where_there_is_nothing_to_change_a_sign_is_only_a_sign():
    assert read_pairs("Bluffing +1") == [("Bluffing", 1)]
    with pytest.raises(Refusal, match="no present figure"):
        read_pairs("Bluffing += 1")


def test_an_items_numbers_change_from_the_books():
    rules, rifle = GAMES["aftermath"].sheet, Item(name="Rifle", kind="weapon")
    assert applied_to_item(rules, rifle, "bdg +2, bonus +1") == {"bdg": 22, "bonus": 1}
    assert applied_to_item(rules, rifle, "bonus += 1") == {"bonus": 4}
