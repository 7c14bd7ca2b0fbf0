import pytest

from rules.cards.card import Card, Face
from rules.errors import Refusal
from rules.plugin.contract.checks import Opponent
from rules.text import aside


@pytest.mark.parametrize(
    ("score", "modifier", "result"),
    [
        pytest.param(5, "", "success", id="book: the faster car escapes"),
        pytest.param(3, "", "failure", id="book: the slower car is caught"),
        pytest.param(4, "", "stand-off", id="book: the chase goes on"),
        pytest.param(4, "Venusian Aikido", "success (by an Edge)", id="book: an Edge wins an even match"),
        (4, "opposing edge", "failure (by an Edge)"),
        (4, "edge, opposing edge", "stand-off"),
        (3, "edge", "failure"),
        (2, "higher ground, right equipment, revenge", "success"),
        (6, "blinded, shock, bad karma", "failure"),
        (5, "opposing +1", "stand-off"),
        (2, "+, –, + +", "stand-off"),
        (6, "– -", "stand-off"),
        (2, "attacking from behind, useful", "stand-off"),
    ],
)
def test_the_higher_score_wins(campaign, score, modifier, result):
    report = campaign.contest(modifier=modifier, score=score, difficulty="4")
    assert report.fields["Result"] == result
    assert report.fields["Chance"] == ("100.0%" if result.startswith("success") else "0.0%")
    assert not campaign.dice.used


def test_the_chance_with_a_card_counts_the_deck(campaign):
    faces = {"Key": (2, -1), "Storm": (1, -2), "Fog": (1, 1)}
    campaign.deck.own = [Card(name=n, upright=Face(grade=a), reversed=Face(grade=b)) for n, (a, b) in faces.items()]
    campaign.deck.flux = "Fog"
    # One short: +2 wins, which is Key upright and the Flux Card either way. With an Edge, Storm upright does too.
    assert aside("With a Time Card: 50.0%") in campaign.contest(score=3, difficulty="4").lines
    assert aside("With a Time Card: 66.7%") in campaign.contest(modifier="edge", score=3, difficulty="4").lines


def test_an_npc_opposes_with_the_same_aspect_and_keeps_its_score(campaign):
    mira, guard = campaign.sheet("Memory 5"), campaign.sheet("Memory 7, Foresight 2", "Guard", npc=True)
    report = campaign.contest("mem", "opposing +1", sheet=mira, against=Opponent(guard))
    assert report.view(gm=True).fields["Target"] == "8 to beat (9 or more)"
    seen = report.view(gm=False)
    assert seen.fields == {"Roll": "5 (a score: no dice)", "Target": "hidden", "Result": "failure", "Chance": "hidden"}
    assert seen.lines == ["Memory 5", "Against Guard's Memory (hidden), opposing +1"]
    assert campaign.contest("mem", sheet=mira, against=Opponent(guard, "fore")).fields["Result"] == "success"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "needs a score to beat"),
        ({"difficulty": "hard"}, "not an opposing score"),
        ({"difficulty": "3", "against": Opponent(score=2)}, "not both"),
        ({"difficulty": "3", "name": "Stasis"}, "no Stasis score"),
        ({"difficulty": "3", "name": "Edges"}, "not a score"),
        ({"difficulty": "3", "modifier": "card"}, "the card's effect"),
        ({"difficulty": "3", "modifier": "against Foresight"}, "is for"),
        ({"difficulty": "3", "modifier": "dramatic"}, "is for"),
    ],
)
def test_refusals(campaign, options, cause):
    with pytest.raises(Refusal, match=cause):
        campaign.contest(sheet=campaign.sheet("Dynamism 4"), **options)


def test_a_science_called_combat_is_not_an_edge(campaign):
    assert campaign.sheet("Combat 3, med 2").stats == {"Combat": 3, "Arcalian Medicine": 2}


def test_a_score_of_nothing_can_be_opposed_but_not_less(campaign):
    assert campaign.contest(score=1, difficulty="0").fields["Result"] == "success"
    with pytest.raises(Refusal, match="not an opposing score"):
        campaign.contest(score=1, difficulty="-1")


def test_a_score_of_nothing_is_nothing(campaign):
    assert campaign.contest(score=0, difficulty="1").fields["Result"] == "failure"
