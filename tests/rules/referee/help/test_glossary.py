"""The games' glossaries."""

from rules.games.registry import GAMES
from rules.plugin.model.glossary import abbreviations_in, glossary


def test_abbreviations_are_found_whole_and_once():
    used = abbreviations_in("CURR OP END 9: an END save, then END again. The end of the MAP.", GAMES["fasa"].package)
    assert [term.spelt_out for term in used] == ["Current Operating Endurance (CURR OP END)", "Endurance (END)"]


def test_a_game_needs_no_glossary():
    assert not glossary("rules.dice")
    assert abbreviations_in("AP", "rules.dice") == []
