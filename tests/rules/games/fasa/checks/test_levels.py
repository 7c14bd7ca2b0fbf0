import pytest

from rules.games.fasa.checks.levels import read_level

TITLES = ["simple", "easy", "routine", "average", "professional", "hard", "nearly impossible"]


@pytest.mark.parametrize(("level", "title"), list(enumerate(TITLES, 1)))
def test_a_difficulty_is_read_by_its_title(level, title):
    assert read_level(title) == level
