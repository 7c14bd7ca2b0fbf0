import pytest

from rules.errors import Refusal
from rules.names import Catalog
from rules.plugin.parsing.modifiers import NamedModifier, read_modifiers, total

BOOK = Catalog("modifier", [NamedModifier(name="running", value=-1), NamedModifier(name="quick-draw", value=-2)])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("running, quick-draw, -1", -4),
        ("+2 -1", 1),
        ("1+1", 2),
        ("10% − 5% - 2", 3),
        ("+2 for the rope", 2),
        ("K-9 helps +1", 1),
        ("2nd try -1", -1),
        ("running water -3", -3),
    ],
)
def test_numbers_names_and_labels_add_up(text, expected):
    assert total(read_modifiers(text, BOOK), "") == expected


@pytest.mark.parametrize("text", ["+2 rope -1 dark", "rope+2 dark-1 +1", "running quick-draw -1", "+2 3", "2 +1 rope"])
def test_a_label_swallows_no_other_modifier(text):
    with pytest.raises(Refusal):
        read_modifiers(text, BOOK)
