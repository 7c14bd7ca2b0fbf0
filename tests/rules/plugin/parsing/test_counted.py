import pytest

from rules.errors import Refusal
from rules.plugin.parsing.counted import read_counted


@pytest.mark.parametrize(
    ("typed", "count", "wanted"),
    [
        ("2 rations, lamp x3; rope", None, [("rations", 2), ("lamp", 3), ("rope", 1)]),
        ("1,500 credits", None, [("credits", 1500)]),
        ("-20 credits", None, [("credits", -20)]),
        ("Sword +1, Ring -1", None, [("Sword +1", 1), ("Ring -1", 1)]),
        ("$20", None, [("$", 20)]),
        ("all arrows", None, [("arrows", None)]),
        ("9 mm rounds", None, [("9 mm rounds", 1)]),
        ("45 rounds", 20, [("45 rounds", 20)]),
        ("Rope, 50 ft", None, [("Rope, 50 ft", 1)]),
        ("Box 3", None, [("Box 3", 1)]),
        ("2 fish, known", None, [("2 fish, known", 1)]),
    ],
)
def test_items_as_people_type_them(typed, count, wanted):
    assert read_counted(typed, count, lambda name: name.endswith("known")) == wanted


@pytest.mark.parametrize(
    ("typed", "count"), [("rope x2", 3), ("rope", 0), ("0 rope", None), ("", None), ("a," * 21, 1)]
)
def test_what_is_unclear_is_refused(typed, count):
    with pytest.raises(Refusal):
        read_counted(typed, count, lambda name: False)
