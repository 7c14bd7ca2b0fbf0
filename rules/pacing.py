"""Lets a long calculation that has no scene to hand give other servers their turn."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

_BREATHE: ContextVar[Callable[[], None]] = ContextVar("breathe", default=lambda: None)


@contextmanager
def paced_by(breathing: Callable[[], None]) -> Iterator[None]:
    before = _BREATHE.set(breathing)
    try:
        yield
    finally:
        _BREATHE.reset(before)


def breathe() -> None:
    """During a server's turn, this is its transaction's `breathe`. At any other time it does nothing."""
    _BREATHE.get()()


def paced(items: Iterable[T]) -> Iterator[T]:
    """The items, with a chance to breathe before each."""
    breathing = _BREATHE.get()
    for item in items:
        breathing()
        yield item
