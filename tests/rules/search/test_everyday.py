"""Everyday words for what the books name otherwise."""

import pytest

from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.names import fold
from rules.search.everyday import meanings


def catalogs(game):
    return {
        "stat": game.sheet.stats,
        "figure": game.sheet.derived_figures,
        "gear": game.sheet.gear,
        "modifier": game.checks.modifiers,
        "condition": game.afflictions,
        "action": game.turns.actions,
        "care": game.recovery.care,
    }


@pytest.mark.parametrize(
    ("game", "kind", "word", "name"),
    [
        ("fasa", "stat", "Perception", "ITN"),
        ("fasa", "stat", "percepton", "ITN"),
        ("fasa", "stat", "sneak", "Stealth"),
        ("fasa", "figure", "HP", "CURR OP END"),
        ("fasa", "gear", "katana", "Long Sword"),
        ("fasa", "modifier", "dual wield", "simultaneous attacks"),
        ("fasa", "condition", "venom", "Poison"),
        ("timelord", "stat", "Perception", "Awareness"),
        ("timelord", "stat", "hacking", "Computing"),
        ("timelord", "gear", "phaser", "blaster"),
        ("timelord", "modifier", "headshot", "head"),
        ("timelord", "condition", "no air", "Suffocation"),
        ("timemaster", "stat", "Constitution", "STA"),
        ("timemaster", "gear", "kevlar", "Bulletproof vest"),
        ("timemaster", "modifier", "backstab", "from behind"),
        ("timemaster", "condition", "ablaze", "Burning"),
        ("aftermath", "stat", "Perception", "WT"),
        ("aftermath", "gear", "cleaver", "Machete"),
        ("aftermath", "modifier", "night", "darkness"),
        ("aftermath", "condition", "fever", "Disease"),
        ("gallifrey", "stat", "Intelligence", "Memory"),
        ("gallifrey", "gear", "phaser", "death ray"),
        ("gallifrey", "modifier", "backstab", "from behind"),
    ],
)
def test_an_everyday_word_is_suggested_for_and_never_taken(game, kind, word, name):
    catalog = catalogs(GAMES[game])[kind]
    assert catalog.suggest(word)[0].name == name
    with pytest.raises(Refusal, match=f"Did you mean {name}"):
        catalog.find(word)


def test_every_word_can_be_typed_and_every_name_is_in_some_game():
    every = [catalog for game in GAMES.values() for catalog in catalogs(game).values()]
    assert [word for word in meanings() if word != fold(word)] == []
    assert {name for names in meanings().values() for name in names if not any(c.exact(name) for c in every)} == set()


def test_dexterity_is_not_taken_for_the_off_hand():
    assert GAMES["aftermath"].sheet.stats.find("dex").name == "DFT"


def test_a_word_that_only_looks_alike_is_not_suggested():
    assert GAMES["fasa"].sheet.stats.nearest("Deception")[0].name == "Bluffing"
    assert GAMES["fasa"].sheet.stats.nearest("Cooperative") == []
