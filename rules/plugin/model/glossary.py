"""Each book's jargon, from the `data/glossary.toml` beside its game."""

import re
from functools import cache
from importlib.resources import files

from rules.data import NamedRow, load_catalog
from rules.names import Catalog

_PATH = "data/glossary.toml"


class Term(NamedRow):
    """A word of the book's, which `about` explains to someone who has not read it."""

    full: str = ""
    """What an abbreviation stands for."""
    topic: str = ""
    """The topic that says more."""

    @property
    def spelt_out(self) -> str:
        return f"{self.full} ({self.name})" if self.full else self.name


@cache
def glossary(package: str) -> Catalog[Term]:
    """The terms of the game in this package. It need have none."""
    if not files(package).joinpath(_PATH).is_file():
        return Catalog("term")
    return load_catalog(package, _PATH, "term", Term)


def abbreviations_in(text: str, package: str) -> list[Term]:
    """Those that the text uses, in its order. CURR OP END does not also count as END."""
    short, pattern = _abbreviations(package)
    return [short[name] for name in dict.fromkeys(pattern.findall(text))] if short else []


@cache
def _abbreviations(package: str) -> tuple[dict[str, Term], re.Pattern[str]]:
    short = {term.name: term for term in glossary(package) if term.full}
    longest_first = "|".join(map(re.escape, sorted(short, key=len, reverse=True)))
    return short, re.compile(rf"\b(?:{longest_first})\b")
