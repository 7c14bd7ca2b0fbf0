"""The notes that one person may read. Every list, search and suggestion comes through here."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from rules.errors import Refusal
from rules.names import MAX_SUGGESTIONS, Catalog, fold
from rules.referee.core.session import Session
from rules.referee.core.store import Record
from rules.referee.core.suggestions import Options
from rules.referee.notes.records import CampaignNote
from rules.referee.notes.words import WordIndex
from rules.text import code

SEE_THEM = f"See them with {code('/note list')}."

_GUESSES = 3


class Listed(NamedTuple):
    key: str
    name: str
    owner: int
    hidden: bool
    readers: list[int]


class _Title(NamedTuple):
    name: str
    notes: list[Listed]


class _Contents:
    """All of a campaign's notes, without their text."""

    def __init__(self, records: Iterator[tuple[str, Record]]) -> None:
        self.by_key: dict[str, Listed] = {}
        titles: dict[str, _Title] = {}
        for key, record in records:
            readers = CampaignNote.from_record(record).readers if '"readers"' in record.body else []
            listed = self.by_key[key] = Listed(key, record.name, record.owner, record.hidden, readers)
            titles.setdefault(fold(listed.name), _Title(listed.name, [])).notes.append(listed)
        self.titles = Catalog("note", titles.values())


class Notebook:
    def __init__(self, session: Session) -> None:
        session.need_campaign()
        self._session = session
        self._contents = session.transaction.derived(CampaignNote.kind, session.campaign_key, _Contents)

    def count(self, owner: int | None = None) -> int:
        """Of all the campaign's notes, readable or not."""
        return sum(owner in (None, each.owner) for each in self._contents.by_key.values())

    def newest_first(self) -> Iterator[Listed]:
        return filter(None, map(self.listed, reversed(self._contents.by_key)))

    def listed(self, key: str) -> Listed | None:
        """None if it is gone, or is not for this reader."""
        note = self._contents.by_key.get(key)
        if note is None or not self._may_read(note):
            return None
        return next(each for each in self._under(self._contents.titles.exact(note.name)) if each.key == key)

    def exact(self, name: str) -> Listed | None:
        titles = self._contents.titles
        alike = self._under(titles.exact(name)) + self._under(titles.exact(name.rpartition(" #")[0]))
        return next((each for each in alike if fold(each.name) == fold(name)), None)

    def begun_by(self, text: str) -> list[Listed]:
        return list(islice(self._named(self._contents.titles.matches(text)), MAX_SUGGESTIONS))

    def search(self, text: str) -> list[Listed]:
        """By name, then by all the words, and failing those by any of them or as a misspelt name."""
        index = self._index
        found = _first(chain(self.begun_by(text), map(self.listed, index.search(text))))
        return found or _first(map(self.listed, index.search_loosely(text))) or self._nearest(text)

    def text_of(self, note: Listed) -> str:
        return self._index.texts[note.key]

    def find(self, name: str) -> CampaignNote:
        listed = self.exact(name) or Catalog("note", self.begun_by(name) or self._nearest(name)).find(name, SEE_THEM)
        return self.open(listed.key)

    def open(self, key: str) -> CampaignNote:
        note = self.listed(key) and self._session.ledger.get(CampaignNote, self._session.campaign_key, key)
        if not note:
            raise Refusal(f"That note is no longer here, or is not for you. {SEE_THEM}")
        return note

    def may_change(self, note: CampaignNote | Listed) -> bool:
        return self._session.gm or note.owner == self._session.caller.user

    def to_change(self, note: CampaignNote) -> CampaignNote:
        if not self.may_change(note):
            raise Refusal(f"{note.name} is for its writer and the gamemaster to change. Ask one of them.")
        return note

    @property
    def _index(self) -> WordIndex:
        return self._session.transaction.derived(CampaignNote.kind, self._session.campaign_key, WordIndex)

    def _may_read(self, note: Listed) -> bool:
        return not note.hidden or self.may_change(note) or self._session.caller.user in note.readers

    def _under(self, title: _Title | None) -> list[Listed]:
        """The readable notes of one name. Any after the first are numbered."""
        notes = enumerate(filter(self._may_read, title.notes if title else ()), 1)
        return [note if number == 1 else note._replace(name=f"{note.name} #{number}") for number, note in notes]

    def _named(self, titles: Iterable[_Title]) -> Iterator[Listed]:
        return chain.from_iterable(map(self._under, titles))

    def _nearest(self, text: str) -> list[Listed]:
        return list(islice(self._named(self._contents.titles.nearest(text, MAX_SUGGESTIONS)), _GUESSES))


def readable_names(session: Session, text: str, options: Options) -> list[str]:
    return [each.name for each in _suggested(session, text)]


def own_names(session: Session, text: str, options: Options) -> list[str]:
    """Those that the person asking may change."""
    return [each.name for each in _suggested(session, text) if Notebook(session).may_change(each)]


def _suggested(session: Session, text: str) -> list[Listed]:
    with suppress(Refusal):
        notebook = Notebook(session)
        return notebook.search(text) if fold(text) else _first(notebook.newest_first())
    return []


def _first(notes: Iterable[Listed | None]) -> list[Listed]:
    """As many different ones as a menu holds."""
    found: dict[str, Listed] = {}
    for note in filter(None, notes):
        found.setdefault(note.key, note)
        if len(found) == MAX_SUGGESTIONS:
            break
    return list(found.values())
