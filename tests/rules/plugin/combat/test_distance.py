from fractions import Fraction

import pytest

from rules.errors import Refusal
from rules.plugin.combat.distance import Band, Scale, Unit

SQUARES = Scale(
    [Unit("square", "squares", spellings=("sq",)), Unit("block", "blocks", 10)],
    metres=Fraction(3, 2),
    bands=[Band(name="point blank", length=1), Band(name="long range")],
)
AREAS = Scale([Unit("area", "areas")])


@pytest.mark.parametrize(
    ("typed", "length", "shown"),
    [
        ("4", 4, "4 squares"),
        ("Four squares", 4, "4 squares"),
        ("1sq.", 1, "1 square"),
        ("2.5", 3, "3 squares"),
        ("12 m", 8, "8 squares"),
        ("12,5 metres", 9, "9 squares"),
        ("30 ft", 7, "7 squares"),
        ("1,200", 1200, "1200 squares"),
        ("2 blocks", 20, "2 blocks"),
        ("point", 1, "point blank"),
        ("LONG", None, "long range"),
    ],
)
def test_a_range_is_read_in_the_books_unit_and_can_be_read_back(typed, length, shown):
    distance = SQUARES.read(typed)
    assert (distance.length, str(distance)) == (length, shown)
    assert SQUARES.read(shown) == distance


@pytest.mark.parametrize("typed", ["four squares", "12 m", "-1", "far away", "9" * 30])
def test_what_cannot_be_turned_into_the_unit_is_refused_with_the_unit(typed):
    with pytest.raises(Refusal, match="a number of areas"):
        AREAS.read(typed)
