from fractions import Fraction

import icepool
import pytest

from rules.dice.explore import explore
from rules.dice.notation import parse
from rules.dice.odds import distribution
from rules.dice.rolling import roll
from rules.dice.totals import totals
from rules.errors import Refusal

OTHER_BOTS = (
    *("3d4r1", "3d4r<3kh2", "3d6 t5", "3d6 t5 f1", "3d4kl2cs<=2", "4dF", "3dFkh2"),
    *("d66", "2d6mi3ma5", "2d4xo", "2d4xo>2 t3", "1d6+1 adv"),
)


def odds(text):
    return distribution(parse(text).tree)


@pytest.mark.parametrize(
    "text",
    ["2d6", "4d6kh3+2", "3d6kl2", "3d4dh1-1d6", "(1d6+1)*1d4", "-2d4/1d3", "1d6*10+1d6", "2d1", "7", *OTHER_BOTS],
)
def test_the_odds_are_those_of_rolling_every_way(text):
    found = odds(text)
    every_way = explore(lambda dice: roll(text, dice).total)
    assert {total: Fraction(ways, found.all_ways) for total, ways in found.ways.items()} == every_way
    assert list(totals(parse(text).tree)) == sorted(every_way)


def test_well_known_figures():
    assert odds("4d6kh3").mean == Fraction(15869, 1296)
    assert odds("2d6").at_least(8) == Fraction(15, 36)
    assert odds("2d6").quantile(Fraction(1, 2)) == 7
    assert odds("100d100").mean == 5050
    assert odds("100d100").deviation == pytest.approx((100 * (100**2 - 1) / 12) ** 0.5)
    assert odds("1d6rr<3").mean == Fraction(9, 2)
    assert float(odds("1d10e>=9 t8").mean) == pytest.approx(0.3 / 0.8)
    assert float(odds("2d6!!kh1").at_least(7)) == pytest.approx(11 / 36)
    assert float(odds("1d6!").mean) == pytest.approx(4.2)
    assert float(odds("1d6!").at_least(13)) == pytest.approx(1 / 36)


@pytest.mark.parametrize(
    ("text", "keep"),
    [
        ("2d6!", lambda pool: pool),
        ("2d6!kh2", lambda pool: pool.highest(2)),
        ("2d6!kl1", lambda pool: pool.lowest(1)),
        ("2d6!dl1", lambda pool: pool[1:]),
        ("2d6!dh1", lambda pool: pool[:-1]),
    ],
)
def test_exploding_pools_agree_with_icepool(text, keep):
    expected = keep(icepool.d6.explode_to_pool(2, depth=9)).sum()
    for least in (2, 6, 7, 12, 20):
        assert float(odds(text).at_least(least)) == pytest.approx(float(expected.probability(">=", least)), abs=1e-6)


@pytest.mark.parametrize(
    "text", ["1000d1000", "1d1000000", "500d100kh250", "1d5000*1d5000", "1000d1000000!", "1000d100r1", "9d999999 t5"]
)
def test_too_much_work_is_refused(text):
    with pytest.raises(Refusal, match="too large"):
        odds(text)
