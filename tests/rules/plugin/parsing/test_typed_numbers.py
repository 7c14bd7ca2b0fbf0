import pytest

from rules.errors import Refusal
from rules.names import Catalog
from rules.plugin.parsing.modifiers import NamedModifier, read_modifiers
from rules.plugin.parsing.pairs import read_keyed

COUNTED = Catalog(
    "modifier",
    [
        NamedModifier(name="distractions", value=-1, takes="distraction"),
        NamedModifier(name="stairs", value=-10, takes="flight"),
        NamedModifier(name="witnesses", value=10, takes="witness"),
        NamedModifier(name="card", value=1, takes="levels"),
        NamedModifier(name="rounds", takes="rounds"),
    ],
)


@pytest.mark.parametrize(
    ("typed", "count", "value"),
    [
        ("distractions 2", 2, -2),
        ("distractions -2", 2, -2),
        ("-2 distractions", 2, -2),
        ("2 distractions", 2, -2),
        ("stairs 2", 2, -20),
        ("stairs -20", 2, -20),
        ("witnesses +20", 2, 20),
        ("card -2", -2, -2),
        ("rounds +3", 3, 0),
    ],
)
def test_a_counted_modifier_takes_its_count_or_its_signed_value(typed, count, value):
    (modifier,) = read_modifiers(typed, COUNTED)
    assert (modifier.amount, modifier.value) == (count, value)


@pytest.mark.parametrize(("typed", "reason"), [("stairs -2", "-10 each"), ("rounds -2", "negative")])
def test_a_count_that_cannot_be_meant_is_refused(typed, reason):
    with pytest.raises(Refusal, match=reason):
        read_modifiers(typed, COUNTED)


def test_a_value_keeps_its_punctuation():
    assert read_keyed("Cycle 1/2 turn, wait 1.5 hours, covers 4-18 & 21-28, To-Hit -1, WDM .5 L") == {
        "cycle": "1/2 turn",
        "wait": "1.5 hours",
        "covers": "4-18 & 21-28",
        "to hit": -1,
        "wdm": ".5 L",
    }
    with pytest.raises(Refusal, match="twice"):
        read_keyed("cycle 1 turn, cycle 2 hours")
