import random
from collections import Counter
from fractions import Fraction

import pytest

from rules.cards import worlds
from rules.cards.card import OUR_CARDS, WAYS, Card, Face
from rules.cards.deck import Deck
from rules.cards.drawing import Entered, draw, use_acquired
from rules.cards.effect import next_effects, play
from rules.cards.hand import Hand, card_sections
from rules.dice.source import Dice
from rules.errors import Refusal
from rules.plugin.model.sheet import Sheet
from rules.report import Report

VORTEX = OUR_CARDS.find("vortex")


def card(name, upright, reverse=1):
    return Card(name=name, upright=Face(grade=upright), reversed=Face(grade=reverse))


def test_our_deck_is_as_ruled():
    graded = Deck().graded
    assert len({each.name for each in OUR_CARDS}) == 36
    assert len(graded) == 35
    assert all(OUR_CARDS.exact(name) for name in ("The Daleks", "The Master", "The Vortex"))
    assert [sum(each.face(way).grade for each in graded) for way in WAYS] == [0, 0]
    assert len({each.face(way).meaning for each in OUR_CARDS for way in WAYS} - {""}) == 72
    assert {each.face(way).escalation for each in graded for way in WAYS} == {0, 1, 2}


@pytest.mark.parametrize(
    ("grade", "flux", "roles", "effect"),
    [
        pytest.param(1, True, (), 2, id="book: a useful Flux Card is positive"),
        pytest.param(2, True, (), 3, id="book: a positive Flux Card is super-positive"),
        pytest.param(2, False, ("war",), 3, id="book: a positive War Card"),
        pytest.param(-1, False, ("war",), 0, id="book: a useless War Card does nothing"),
        pytest.param(2, False, ("fault",), 1, id="book: a positive Fault Card"),
        pytest.param(-1, False, ("fault",), -2, id="book: a useless Fault Card"),
        pytest.param(-2, True, (), -3, id="ruling: Flux moves away from zero"),
        pytest.param(-1, True, ("war",), -1, id="ruling: Flux comes before War"),
        pytest.param(-2, True, ("fault",), -4, id="the worst that can happen"),
        pytest.param(1, False, ("companion",), 1, id="a Companion Card shifts nothing"),
    ],
)
def test_effect(grade, flux, roles, effect):
    drawn = card("The Key", grade)
    hand = Hand(held=dict.fromkeys(roles, "the key"))
    assert play(drawn, "upright", drawn if flux else card("The Storm", 1), hand).effect == effect


def test_the_vortex_plays_as_the_flux_card_the_same_way_up():
    flux = card("The Key", 2, -1)
    assert [play(VORTEX, way, flux, Hand()).effect for way in WAYS] == [3, -2]
    assert play(VORTEX, "upright", flux, Hand(held={"war": "The Key"})).effect == 4


def test_a_pass_yields_each_card_once_and_then_the_discards_return():
    deck, dice = Deck(), Dice(rng=random.Random(1))
    plays = [draw(deck, Hand(), dice, Report("")) for _ in range(36 * 20)]
    for start in range(0, len(plays), 36):
        assert {each.card for each in plays[start : start + 36]} == set(OUR_CARDS)
    assert 310 < Counter(each.way for each in plays)["upright"] < 410


def test_an_entered_card_is_discarded_once():
    deck = Deck(flux="The Fog")
    for _ in range(2):
        draw(deck, Hand(), Dice(), report := Report(""), Entered("daleks", "upright"))
        assert report.fields == {"Card": "The Daleks, upright", "Effect": "-2", "Deck": "35 left"}
    assert "already discarded" in report.lines[-1]


def test_the_odds_of_the_next_card_count_only_those_left():
    cards = [card("Key", 2, -1), card("Storm", 1, -2), card("Clock", -1, 1), VORTEX]
    deck = Deck(own=cards, flux="Key", discards={"Clock": 0})
    sixths = {3: 2, -2: 2, 2: 1, -1: 1}  # Key and Vortex give +3 or -2, and the War Card Storm +2 or -1
    assert next_effects(deck, Hand(held={"war": "Storm"})) == {key: Fraction(n, 6) for key, n in sixths.items()}


def test_an_acquired_card_plays_once_and_outlives_a_change_of_deck():
    sheet = Sheet(name="Mira", game="gallifrey")
    hand = sheet.part(Hand)
    for name in ("The Master", "The Fog"):
        hand.replace("war", name)
    with pytest.raises(Refusal, match="cannot play The Master"):
        use_acquired(Deck(own=[card("Key", 1), VORTEX]), sheet, "master", "reversed", Dice(), Report(""))
    deck = Deck(flux="The Master")
    assert use_acquired(deck, sheet, "master", "reversed", Dice(), Report("")).effect == 3
    assert not deck.discards
    with pytest.raises(Refusal, match="already played"):
        use_acquired(deck, sheet, "master", "reversed", Dice(), Report(""))
    assert card_sections(sheet)["Acquired cards (1)"][0] == "Incarnation 1: The Master"


def test_skaro_keeps_the_daleks_and_earth_keeps_nothing():
    deck = Deck()
    assert worlds.standing_card(deck, "skaro") == ("Skaro", OUR_CARDS.find("daleks"))
    assert worlds.standing_card(deck, "Earth") == ("Earth", None)
    worlds.keep(deck, "SKARO", OUR_CARDS.find("fog"))
    assert list(worlds.worlds(deck)) == [("Skaro", "The Fog")]
    worlds.forget(deck, "skaro")
    with pytest.raises(Refusal, match="from the book"):
        worlds.forget(deck, "skaro")
