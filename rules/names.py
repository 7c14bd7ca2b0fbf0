"""Forgiving names: any letter case, an alias, or a unique prefix of the name or of a word in it."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property, lru_cache
from itertools import chain, count, islice
from types import MappingProxyType
from typing import Any, Generic, Protocol, TypeVar

from rapidfuzz import fuzz, process

from rules.errors import Refusal
from rules.search.everyday import book_names
from rules.text import clean, list_items, listing, quote

MAX_NAME = 64
MAX_SUGGESTIONS = 25
MAX_LISTED = 10
_LOOSE, _CLOSE = 60, 80
"""How alike, in per cent, a suggestion must be: with the same first letter, and with another."""

_APOSTROPHES = re.compile("['’‘`]")
_SEPARATORS = re.compile(r"[\s\-–—_/.,:;()]+")
_ACCENTS = re.compile("[\u0300-\u036f]")


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """The form in which names are compared: no case, accents, apostrophes or punctuation between words."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", name.casefold()))
    return _SEPARATORS.sub(" ", _APOSTROPHES.sub("", bare)).strip() or bare.strip()


def checked_name(text: str, what: str = "name") -> str:
    """A name that someone gives to something new, tidied or refused."""
    name = " ".join(clean(text).split())
    if not fold(name):
        raise Refusal(f"The {what} is empty. Give it at least one character.")
    if len(name) > MAX_NAME:
        raise Refusal(f"The {what} has {len(name)} characters. Shorten it to {MAX_NAME} or fewer.")
    return name


class Named(Protocol):
    """Anything with a name. It may also have `aliases`."""

    @property
    def name(self) -> str: ...


T = TypeVar("T", bound=Named, covariant=True)


Amendments = Mapping["Catalog[Any]", "Catalog[Any]"]
"""Catalogs of the book's, each with the one that a campaign's house rules put in its place."""

UNAMENDED: Amendments = MappingProxyType({})
IN_FORCE: ContextVar[Amendments] = ContextVar("amendments", default=UNAMENDED)


@contextmanager
def amended(amendments: Amendments) -> Iterator[None]:
    """Put these in force. Whatever was in force comes back afterwards, even if others were set meanwhile."""
    before = IN_FORCE.set(amendments)
    try:
        yield
    finally:
        IN_FORCE.reset(before)


class Catalog(Generic[T]):
    """Named things, found the way people type them. Of two with one name, the earlier is found.

    While an amendment of it is in force, that answers in its place.
    """

    def __init__(self, what: str, items: Iterable[T] = ()) -> None:
        self.what = what
        self._items = list(items)
        self._exact: dict[str, int] = {}
        for index, item in enumerate(self._items):
            self._exact.setdefault(fold(item.name), index)
        for index, item in enumerate(self._items):
            for alias in getattr(item, "aliases", ()):
                self._exact.setdefault(fold(alias), index)

    def __iter__(self) -> Iterator[T]:
        return iter(self._current._items)

    def __len__(self) -> int:
        return len(self._current._items)

    def exact(self, text: str) -> T | None:
        """The item with this very name or alias."""
        current = self._current
        index = current._exact.get(fold(text))
        return None if index is None else current._items[index]

    def get(self, text: str) -> T | None:
        """The one item that the text means, or None if it means none or several."""
        if (item := self.exact(text)) is not None:
            return item
        found = list(islice(self.matches(text), 2))
        return found[0] if len(found) == 1 and fold(text) else None

    def find(self, text: str, hint: str = "") -> T:
        """The one item that the text means, or a refusal with the nearest candidates or else the `hint`."""
        if (item := self.get(text)) is not None:
            return item
        if fold(text) and (several := [item.name for item in islice(self.matches(text), 8)]):
            raise Refusal(f"{quote(text)} could be {listing(several, 'or')}. Say which {self.what} you mean.")
        if len(pieces := list_items(text)) > 1 and any(map(self.get, pieces[:MAX_LISTED])):
            hint = f"If that is a list, give one {self.what} at a time."
        elif near := [item.name for item in self.nearest(text)]:
            hint = f"Did you mean {listing(near, 'or')}?"
        elif not hint and 0 < len(self) <= 12:
            hint = f"Choose {listing((item.name for item in self), 'or')}."
        raise Refusal(f"There is no {self.what} called {quote(text)}. {hint or 'Pick one from the list.'}")

    def several(self, text: str, hint: str = "") -> list[T]:
        """What `find` gives for each name of a list, once each."""
        found = (self.find(name, hint) for name in listed_names(text, self.exact))
        return list({id(item): item for item in found}.values())

    def completed(self, text: str) -> T | None:
        """The item that the text means only as part of a word, as `steal` means Stealth."""
        item = None if self.exact(text) else self.get(text)
        return item if item and not has_words(item.name, text) else None

    def suggest(self, text: str) -> list[T]:
        """What autocomplete offers for half-typed text."""
        return list(islice(self.offered(text), MAX_SUGGESTIONS)) or self.nearest(text)

    def offered(self, text: str) -> Iterator[T]:
        """The matches, then the other items for which the text begins an everyday word."""
        seen: set[int] = set()
        for item in chain(self.matches(text), self.meant(text, half_typed=True)):
            if id(item) not in seen:
                seen.add(id(item))
                yield item

    def matches(self, text: str) -> Iterator[T]:
        """Items whose name starts with the text, then those with a later word that does."""
        return self._current._matches(fold(text))

    def _matches(self, key: str) -> Iterator[T]:
        if not key:
            yield from self._items
            return
        seen: set[int] = set()
        for index in chain(_prefixed(self._starts, key), _prefixed(self._later_words, key)):
            if index not in seen:
                seen.add(index)
                yield self._items[index]

    def nearest(self, text: str, limit: int = 3, cutoff: int = _LOOSE) -> list[T]:
        """What an everyday word or a misspelt name may have meant. A higher `cutoff` asks for misspellings alone."""
        if cutoff <= _LOOSE and (meant := self.meant(text)):
            return meant[:limit]
        return self._current._nearest(fold(text[: MAX_NAME * 2]), limit, cutoff)

    def _nearest(self, key: str, limit: int, cutoff: int) -> list[T]:
        hits = process.extract(key, self._spellings, scorer=fuzz.ratio, limit=limit * 3, score_cutoff=cutoff)
        likely = (at for spelling, score, at in hits if score >= _CLOSE or spelling[:1] == key[:1])
        indexes = dict.fromkeys(self._entries[position][1] for position in likely)
        return [self._items[index] for index in islice(indexes, limit)]

    def meant(self, text: str, *, half_typed: bool = False) -> list[T]:
        """The items for which the text is an everyday word, as Perception is for ITN."""
        names = map(fold, book_names(fold(text[: MAX_NAME * 2]), half_typed=half_typed))
        items, exact = self._current._items, self._current._exact
        return [items[at] for at in dict.fromkeys(exact[name] for name in names if name in exact)]

    @property
    def _current(self) -> "Catalog[T]":
        amendments = IN_FORCE.get()
        return self if amendments is UNAMENDED else amendments.get(self, self)

    @cached_property
    def _starts(self) -> list[tuple[str, int]]:
        return sorted(self._exact.items())

    @cached_property
    def _later_words(self) -> list[tuple[str, int]]:
        return sorted(
            (key[at + 1 :], index)
            for key, index in self._exact.items()
            for at, letter in enumerate(key)
            if letter == " "
        )

    @cached_property
    def _entries(self) -> list[tuple[str, int]]:
        return self._starts + self._later_words

    @cached_property
    def _spellings(self) -> list[str]:
        return [key for key, _ in self._entries]


def _prefixed(entries: list[tuple[str, int]], prefix: str) -> Iterator[int]:
    at = bisect_left(entries, (prefix, -1))
    while at < len(entries) and entries[at][0].startswith(prefix):
        yield entries[at][1]
        at += 1


def listed_names(text: str, is_name: Callable[[str], object]) -> list[str]:
    """What stands between its commas, unless the whole of it is a name."""
    names = [text] if is_name(text) else list_items(text) or [text]
    check_listed(names, MAX_LISTED)
    return names


def check_listed(names: list[str], most: int) -> None:
    if len(names) > most:
        raise Refusal(f"That is {len(names)} names. Give {most} or fewer at a time.")


def has_words(name: str, text: str) -> bool:
    """Whether each word of the text is a whole word of the name."""
    return set(fold(text).split()) <= set(fold(name).split())


def completion_lines(catalog: Catalog[Named], text: str) -> list[str]:
    """A line that says what part of a word was taken for, since it may have been meant as a word itself."""
    if (item := catalog.completed(text)) is None:
        return []
    others = [each.name for each in catalog.meant(text) if each is not item][:3]
    advice = f" For its everyday sense, use {listing(others, 'or')}." if others else ""
    return [f"{quote(text)} is taken as short for {item.name}.{advice}"]


def unnumbered(name: str) -> str:
    return re.sub(r" [0-9]+$", "", name)


def numbered(stem: str, first: int) -> Iterator[str]:
    """`Guard 2`, `Guard 3` and so on, without end."""
    return (f"{stem[: MAX_NAME - 5].rstrip()} {number}" for number in count(first))
