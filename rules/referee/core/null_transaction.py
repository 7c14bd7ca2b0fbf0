"""The storage of a place that keeps nothing."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import TypeVar

from rules.names import Catalog
from rules.referee.core import pictures
from rules.referee.core.space import Space
from rules.referee.core.store import Address, Change, Entry, Label, Record, Search

T = TypeVar("T")


class NullTransaction:
    """A transaction that reads as empty. The referee refuses any change before it gets here."""

    def get(self, address: Address) -> Record | None:
        return None

    def labels(self, kind: str, scope: str) -> Catalog[Label]:
        return Catalog(kind)

    def derived(self, kind: str, scope: str, build: Callable[[Iterator[tuple[str, Record]]], T]) -> T:
        return build(iter(()))

    def records(
        self, kind: str | None = None, campaign: str | None = None, owner: int | None = None, holding: str | None = None
    ) -> dict[Address, Record]:
        return {}

    def count(self, kind: str) -> int:
        return 0

    def entry(self, entry_id: int) -> Entry | None:
        return None

    def entries(self, search: Search) -> list[Entry]:
        return []

    def changes(self, entry_id: int) -> list[Change]:
        return []

    def picture(self, name: str) -> bytes | None:
        return None

    def space(self) -> Space:
        return Space()

    def breathe(self) -> None:
        return

    def next_id(self) -> int:
        return 0

    def journal(self, entry: Entry, changed: Mapping[Address, Record | None]) -> None:
        return

    def add_history(self, campaign: str, entries: Iterable[Entry], count: int) -> None:
        return

    def amend(self, entry: Entry) -> None:
        return

    def put_picture(self, data: bytes) -> str:
        return pictures.name_of(data)

    def abandon(self, entry_ids: Collection[int]) -> None:
        return

    def trim(self, *, before: int = 0, campaign: str | None = None) -> None:
        return

    def drop_log(self, campaign: str) -> None:
        return

    def erase(self, user: int, characters: Collection[str]) -> None:
        return
