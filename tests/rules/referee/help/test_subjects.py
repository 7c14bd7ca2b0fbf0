from rules.data import read_toml
from rules.games.registry import GAMES
from rules.referee.help.articles import TOPICS, USING
from rules.referee.help.library import library_of


def test_every_subject_names_real_topics():
    topics = [each for each in library_of(*GAMES).articles if each.shelf in (TOPICS, USING)]
    known = {name for each in topics for name in (each.name, f"{each.game}/{each.name}")}
    subjects = read_toml("rules.referee.help", "data/subjects.toml")["subject"]
    assert {topic for subject in subjects for topic in subject["topics"]} <= known
