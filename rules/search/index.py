"""Ranks documents against a question by BM25, allowing for word endings, synonyms and slips."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from rapidfuzz import fuzz, process

from rules.pacing import paced
from rules.search.terms import is_filler, is_particle, pairs_of, stem, stems_of, synonyms, terms_of, words_of

T = TypeVar("T")

MOST_WORDS = 24
"""How much of a question is read."""
_TITLE, _KEYWORDS = 3, 3
"""How many mentions in the text one in these is worth."""
_SYNONYM, _PAIR = 0.6, 0.8
"""What these are worth beside a word as it was typed."""
_WHOLE_TITLE = 1.5
"""The gain for a title that is all that the question asks about."""
_TWO_WORDS, _MORE_WORDS = 1.6, 2
"""The gain for a keyword of that length which the question holds word for word."""
_SLIP = 82
"""How alike, in per cent, an unknown word must be to a known one to be read as it."""


@dataclass(frozen=True)
class Document(Generic[T]):
    item: T
    """What a search gives back."""
    titles: tuple[str, ...]
    text: str
    keywords: str = ""
    weight: float = 1
    """Below 1 for a kind of document that is less often what is wanted."""


class Index(Generic[T]):
    """Building one is slow the first time in a process, so do that off the event loop."""

    def __init__(self, documents: Iterable[Document[T]]) -> None:
        from rank_bm25 import BM25Plus  # it imports numpy, so start-up does not wait for it

        self._documents = list(documents)
        corpus = [_terms(each) for each in paced(self._documents)]
        self._known: dict[str, list[int]] = {}
        """For each term, the places of the documents that hold it."""
        for at, terms in enumerate(paced(corpus)):
            for term in set(terms):
                self._known.setdefault(term, []).append(at)
        texts = (" ".join((*each.titles, each.keywords, each.text)) for each in self._documents)
        self._spellings = sorted({word for text in paced(texts) for word in words_of(text) if len(word) > 3})
        self._titles = [{tuple(stems_of(words_of(title))) for title in each.titles} for each in paced(self._documents)]
        self._phrases = [_phrases(each) for each in paced(self._documents)]
        self._synonyms = synonyms()
        # With no delta this is plain BM25, but for weights that stay above zero among very few documents.
        self._ranking = BM25Plus(corpus, k1=1.5, b=0.3, delta=0) if self._known else None

    def search(self, question: str, floor: float = 0) -> list[T]:
        """All that bear on the question, the best first, down to the share `floor` of the best's score."""
        words = [self._corrected(word) for word in words_of(question)[:MOST_WORDS]]
        stems = stems_of(words)
        totals = dict[int, float]()
        for term, worth in (dict.fromkeys(stems, 1.0) | dict.fromkeys(pairs_of(words), _PAIR)).items():
            for at, score in self._scores(term).items():
                totals[at] = totals.get(at, 0) + worth * score
        asked = _in_a_row(words)
        for at in totals:
            totals[at] *= self._documents[at].weight * (_WHOLE_TITLE if tuple(stems) in self._titles[at] else 1)
        least = floor * max(totals.values(), default=0)
        for at in totals:  # after the floor is set, so that a sure first answer keeps its runners-up
            totals[at] *= max((gain for phrase, gain in self._phrases[at].items() if phrase in asked), default=1)
        ranked = sorted(totals, key=lambda at: (-totals[at], at))
        return [self._documents[at].item for at in ranked if totals[at] >= least]

    def _scores(self, term: str) -> dict[int, float]:
        """Each document's score for the term, or for its best synonym."""
        best = dict[int, float]()
        for each, worth in (dict.fromkeys(self._synonyms.get(term, ()), _SYNONYM) | {term: 1.0}).items():
            if self._ranking and each in self._known:
                holders = self._known[each]
                for at, score in zip(holders, self._ranking.get_batch_scores([each], holders), strict=True):
                    best[at] = max(best.get(at, 0), worth * score)
        return best

    def _corrected(self, word: str) -> str:
        if len(word) < 4 or is_filler(word) or is_particle(word):
            return word
        if stem(word) in self._known or stem(word) in self._synonyms:
            return word
        # People seldom slip on the first letter, and without this any unknown word finds a neighbour.
        alike = [each for each in self._spellings if each[0] == word[0]]
        near = process.extractOne(word, alike, scorer=fuzz.ratio, score_cutoff=_SLIP)
        return near[0] if near else word


def _phrases(document: Document[T]) -> dict[str, float]:
    """With their gains. One such as "who goes first" is nearly all filler, and so scores little by its terms."""
    phrases = [words for words in map(words_of, document.keywords.split(",")) if len(words) > 1]
    return {_in_a_row(words): _TWO_WORDS if len(words) == 2 else _MORE_WORDS for words in phrases}


def _in_a_row(words: list[str]) -> str:
    return f" {' '.join(map(stem, words))} "


def _terms(document: Document[T]) -> list[str]:
    """A keyword of several words counts in full only as pairs, so "hit a friend" does not claim "hit"."""
    titles = [*dict.fromkeys(terms_of(",".join(document.titles)))]
    keywords = [(term, len(words_of(phrase))) for phrase in document.keywords.split(",") for term in terms_of(phrase)]
    whole = [*dict.fromkeys(term for term, length in keywords if length == 1 or " " in term)]
    parts = dict.fromkeys(term for term, _ in keywords)
    return [*titles * _TITLE, *whole * _KEYWORDS, *parts, *terms_of(document.text)]
