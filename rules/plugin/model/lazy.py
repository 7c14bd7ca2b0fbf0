"""A list that is worked out only if it is read."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

T = TypeVar("T")


class Lazy(Sequence[T]):
    """Give it a generator, and read it before anything changes on which that depends."""

    def __init__(self, items: Iterable[T]) -> None:
        self._rest = iter(items)
        self._known: list[T] = []

    def __bool__(self) -> bool:
        """It works out no more than the first."""
        if not self._known:
            self._known += islice(self._rest, 1)
        return bool(self._known)

    def __len__(self) -> int:
        return len(self._all())

    def __getitem__(self, index: Any) -> Any:
        return self._all()[index]

    def __iter__(self) -> Iterator[T]:
        yield from self._all()

    def _all(self) -> list[T]:
        self._known += self._rest
        return self._known
