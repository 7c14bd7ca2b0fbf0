"""What `/rules` finds."""

import csv
import subprocess
import sys
from pathlib import Path

import pytest

from rules.games.registry import GAMES
from rules.plugin.model.glossary import glossary
from rules.referee.help.articles import Article
from rules.referee.help.library import Library, library_of

QUESTIONS = Path(__file__).parent / "questions"


def first(game, question):
    return next((each.name for each in library_of(game).search(question, gm=False)), None)


def test_nine_in_ten_of_the_tuning_questions_are_answered_first():
    rows = list(csv.DictReader((QUESTIONS / "tuning.csv").read_text(encoding="utf-8").splitlines()))
    missed = [row for row in rows if first(row["game"], row["question"]) not in row["answers"].split("|")]
    assert len(missed) <= len(rows) / 10, missed


@pytest.mark.parametrize(
    ("game", "question", "answer"),
    [
        ("aftermath", "how do I reload", "Reloading"),
        ("aftermath", "what happens if I roll a 20", "Critical hits and misses"),
        ("aftermath", "what is Will?", "WL"),
        ("fasa", "what happens at 0 endurance", "Endurance"),
        ("fasa", "how does regenration work", "Regeneration"),
        ("fasa", "grandfather paradox", "Paradoxes"),
        ("gallifrey", "what happens on a tie", "Contests"),
        ("timelord", "how do I wake up after being knocked out", "Recovery"),
        ("timelord", "what does Cheat Death do", "Cheat Death"),
        ("timemaster", "who goes first", "The round"),
        ("timelord", "who goes first", "Combat turn"),
        ("timemaster", "what does a C result mean", "C result"),
        ("timemaster", "law of identity", "Laws of Time Travel"),
    ],
)
def test_answers(game, question, answer):
    assert first(game, question) == answer


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_term_leads_to_a_topic_that_exists(game):
    assert {term.topic for term in glossary(game.package)} <= {"", *(topic.name for topic in game.topics)}


@pytest.mark.parametrize("game", GAMES)
def test_each_topic_is_found_by_its_name(game):
    assert all(first(game, topic.name) == topic.name for topic in GAMES[game].topics)


def test_other_articles_can_join_a_games():
    own = Article("Sonic lance", "fasa", "House rules", "Cuts through bulkheads.")
    assert Library([*library_of("fasa").articles, own]).search("cutting a bulkhead", gm=False)[0] == own


def test_every_game_together_lists_how_to_use_the_bot_once():
    assert [each.name for each in library_of(*GAMES).search("oops", gm=False)] == ["Undoing a mistake"]


def test_start_up_loads_neither_the_ranking_nor_the_stemmer():
    script = "import sys, cogs.help; sys.exit('rank_bm25' in sys.modules or 'snowballstemmer' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
