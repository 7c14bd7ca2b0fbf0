"""Finds notes by the words in them.

`rules.search.index` scores every document for each question. Notes are searched at every keystroke, so this
keeps each word's notes in order of merit, and reads only as many as are wanted.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import chain

from rules.pacing import paced
from rules.referee.core.store import Record
from rules.referee.notes.records import CampaignNote
from rules.search.terms import is_filler, stem, words_of

_NAME_WORTH = 5
"""How many mentions in the text one in the name is worth."""
_MOST_WORDS, _LONGEST_WORD = 8, 30


class WordIndex:
    def __init__(self, records: Iterator[tuple[str, Record]]) -> None:
        found: dict[str, list[tuple[int, str]]] = {}
        self._spellings: dict[str, str] = {}
        self.texts: dict[str, str] = {}
        """By key, so that quoting what is found reads nothing from the disk."""
        for key, record in records:
            note = CampaignNote.from_record(record)
            self.texts[key] = note.text
            words = _words(note.name) * _NAME_WORTH + _words(note.text)
            self._spellings |= {word: stem(word) for word in set(words).difference(self._spellings)}
            for term, mentions in Counter(self._spellings[word] for word in words).items():
                found.setdefault(term, []).append((mentions, key))
        self._keys = {
            term: dict.fromkeys(key for _, key in sorted(hits, reverse=True)) for term, hits in paced(found.items())
        }
        self._in_order = sorted(self._spellings)

    def search(self, question: str) -> Iterator[str]:
        """The keys of notes that hold every word. The last may be half typed. A key may come more than once."""
        words = self._wanted(question)
        if not words:
            return
        *whole, last = words
        for ending in chain([stem(last)], self._begun_by(last)):
            rarest, *others = sorted((self._keys.get(term, {}) for term in (*map(stem, whole), ending)), key=len)
            yield from (key for key in rarest if all(key in each for each in others))

    def search_loosely(self, question: str) -> Iterator[str]:
        """The keys of notes that hold any of the words."""
        for word in self._wanted(question):
            yield from self._keys.get(stem(word), ())

    def _wanted(self, question: str) -> list[str]:
        words = _words(question)[:_MOST_WORDS]
        return [word for word in words if not is_filler(word)] or words

    def _begun_by(self, start: str) -> Iterator[str]:
        at = bisect_left(self._in_order, start)
        while at < len(self._in_order) and self._in_order[at].startswith(start):
            yield self._spellings[self._in_order[at]]
            at += 1


def _words(text: str) -> list[str]:
    """Folded a word at a time, since `fold` remembers what it is given."""
    return [word[:_LONGEST_WORD] for piece in text.split() for word in words_of(piece)]
