"""The letters on each token."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import count

from rules.maps.lettering import writable

_ARTICLES = ("the", "a", "an")


def tags_for(names: Iterable[str]) -> list[str]:
    """`Dalek 2` is D2, `Sarah Jane` is SJ and `Leela` is Le. No two are alike."""
    tags: list[str] = []
    for name in names:
        tags.append(next(tag for tag in _choices(name) if tag not in tags and writable(tag) == tag))
    return tags


def _choices(name: str) -> Iterator[str]:
    letters = re.sub("['’]", "", unicodedata.normalize("NFKC", name))
    words = [written for word in re.findall(r"[^\W\d_]+|[0-9]+", letters) if (written := writable(word))]
    words = [word for word in words if word.lower() not in _ARTICLES] or words
    if words:
        first, last = words[0][0].upper(), words[-1]
        if len(words) > 1:
            yield first + (last[-2:] if last.isdigit() else last[0].upper())
        if len(words) > 1 and last.isdigit():
            yield words[0][:2].title() + last[-1]
        yield from (first + letter.lower() for letter in words[0][1:])
        yield first
    yield from map(str, count(1))
