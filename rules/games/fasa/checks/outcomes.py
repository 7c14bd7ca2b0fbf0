"""What a roll's grade means for each kind of skill."""

from rules.data import NamedRow, load_catalog
from rules.games.fasa import PACKAGE
from rules.plugin.model.results import Grade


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
    if grade.passed:
        words = {"critical": row.critical, "marginal": row.marginal}.get(grade.degree) or row.success
    else:
        words = row.disaster if grade.critical else row.failure
    return f"{words} As a question: {meaning('knowledge', grade).lower()}" if row.informs else words
