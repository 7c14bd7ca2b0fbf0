"""Text as the terms that a search compares: stems, and pairs of neighbouring stems."""

import re
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

from rules.data import read_toml
from rules.names import fold

_WORD = re.compile(r"\w+")
_PHRASE_END = re.compile(r"[,.;:?!\n·]")


def words_of(text: str) -> list[str]:
    """An idiom becomes the word that it means, since its own words would mislead."""
    return _WORD.findall(_idioms().sub(lambda idiom: _english()["idioms"][idiom[0]], fold(text)))


@lru_cache(maxsize=16384)
def stem(word: str) -> str:
    import snowballstemmer  # it loads every language that it has, so start-up does not wait for it

    # A stemmer keeps state, and this may run in two threads at once.
    return str(snowballstemmer.stemmer("english").stemWord(_english()["spellings"].get(word, word)))


def is_filler(word: str) -> bool:
    """Whether a word says nothing of the subject, as "how" and "my" do not."""
    return word in _listed("filler")


def is_particle(word: str) -> bool:
    """Whether a word counts only beside another, as in "pass out" and "wake up"."""
    return word in _listed("particles")


def stems_of(words: list[str]) -> list[str]:
    return [stem(word) for word in words if not is_filler(word) and not is_particle(word)]


def pairs_of(words: list[str]) -> list[str]:
    return [" ".join(pair) for pair in pairwise(stem(word) for word in words if not is_filler(word))]


@lru_cache(maxsize=4096)
def terms_of(text: str) -> tuple[str, ...]:
    phrases = map(words_of, _PHRASE_END.split(text))
    return tuple(term for words in phrases for term in (*stems_of(words), *pairs_of(words)))


@cache
def synonyms() -> dict[str, set[str]]:
    """For a term, the others that people use for the same thing."""
    found = dict[str, set[str]]()
    for line in _english()["synonyms"]:
        alike = {terms_of(phrase)[-1] for phrase in line.split(",")}
        for term in alike:
            found.setdefault(term, set()).update(alike - {term})
    return found


@cache
def _idioms() -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(_english()['idioms'])})\b")


@cache
def _listed(kind: str) -> frozenset[str]:
    return frozenset(_english()[kind].split())


@cache
def _english() -> dict[str, Any]:
    return read_toml(__package__, "data/english.toml")
