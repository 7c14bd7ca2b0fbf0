"""What the books call the things that players have everyday words for. These are only ever suggested."""

import tomllib
from functools import cache
from importlib.resources import files

from rapidfuzz import fuzz, process

_SHORTEST_START = 4
_SLIP = 85


def book_names(word: str, *, half_typed: bool = False) -> list[str]:
    """The names, in any game, that a folded word may mean. It may be misspelt, or the start of a word."""
    known = meanings()
    if word in known:
        return known[word]
    if len(word) < _SHORTEST_START:
        return []
    begun = [each for each in known if half_typed and each.startswith(word)]
    slips = [each for each, _, _ in process.extract(word, list(known), scorer=fuzz.ratio, score_cutoff=_SLIP)]
    return [name for each in begun or slips[:1] for name in known[each]]


@cache
def meanings() -> dict[str, list[str]]:
    found = dict[str, list[str]]()
    lines = tomllib.loads(files("rules.search").joinpath("data/everyday.toml").read_text(encoding="utf-8"))
    for words, names in lines.items():
        for word in words.split(", "):
            found.setdefault(word, []).extend(names)
    return found
