import pytest

from rules.cards.hand import Hand
from rules.errors import Refusal
from rules.games.gallifrey.character import prices
from rules.games.gallifrey.character.lives import regenerate
from rules.report import Report


@pytest.mark.parametrize(
    ("name", "old", "new", "price"),
    [
        ("Stasis", 3, 4, 8),
        ("Stasis", 3, 5, 18),
        ("Stasis", 5, 4, 0),
        ("Medicine", 0, 2, 3),
        ("Omega Points", 1, 5, 0),
        ("Combat Edge", "", "fencing", 0),
    ],
)
def test_each_step_up_is_paid_for(name, old, new, price):
    assert prices.of_raising(name, old, new) == price


@pytest.mark.parametrize(("stats", "price"), [("Dynamism 4, Stasis 6", 6), ("Medicine 3", 0)])
def test_regenerating_costs_the_highest_aspect(campaign, stats, price):
    assert prices.of_regenerating(campaign.sheet(stats)) == price


@pytest.mark.parametrize(("stats", "points"), [("Omega Points 5", 5), ("Stasis 3", 0)])
def test_every_point_can_be_spent_and_no_more(campaign, stats, points):
    sheet = campaign.sheet(stats)
    with pytest.raises(Refusal, match="Earn more"):
        prices.spend(sheet, points + 1, Report(""))
    prices.spend(sheet, points, Report(""))
    assert sheet.stats["Omega Points"] == 0


def test_each_changed_card_adds_three_to_a_regeneration(campaign):
    sheet = campaign.sheet("Stasis 4")
    sheet.part(Hand).held = {"war": "The Master", "fault": "The Fog"}
    assert regenerate.run(campaign, sheet, "dawn", "cell").fields["Price"].startswith("10 Omega Points")
