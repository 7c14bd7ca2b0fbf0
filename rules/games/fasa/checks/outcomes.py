"""What a roll's grade means for each kind of skill."""

from rules.data import NamedRow, load_catalog
from rules.games.fasa import PACKAGE
from rules.games.fasa.checks.rolls import Grade


class Outcome(NamedRow):
    critical: str
    success: str
    marginal: str = ""
    failure: str
    disaster: str
    informs: bool = False
    """Whether the skill is also used to find things out."""


OUTCOMES = load_catalog(PACKAGE, "data/outcomes.toml", "outcome", Outcome)


def meaning(key: str, grade: Grade) -> str:
    row = OUTCOMES.find(key)
    words = (row.disaster, row.failure, row.marginal or row.success, row.success, row.critical)[grade]
    return f"{words} As a question: {meaning('knowledge', grade).lower()}" if row.informs else words
