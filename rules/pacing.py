"""Lets a long calculation that has no scene to hand give other servers their turn."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

LONGEST_STRETCH, PAUSE = 0.02, 0.01
"""Seconds. The pause is long enough for a roll to be answered."""

_BREATHE: ContextVar[Callable[[], None]] = ContextVar("breathe", default=lambda: None)


@contextmanager
def paced_by(breathing: Callable[[], None]) -> Iterator[None]:
    before = _BREATHE.set(breathing)
    try:
        yield
    finally:
        _BREATHE.reset(before)


def with_pauses(work: Callable[..., T], *arguments: object) -> T:
    """For a worker thread. A long call into a library holds every thread, so it sleeps between one and the next."""
    paused = time.perf_counter()

    def pause() -> None:
        nonlocal paused
        if time.perf_counter() - paused > LONGEST_STRETCH:
            time.sleep(PAUSE)
            paused = time.perf_counter()

    with paced_by(pause):
        return work(*arguments)


def breathe() -> None:
    """During a server's turn, this is its transaction's `breathe`. Outside that and `with_pauses` it does nothing."""
    _BREATHE.get()()


def paced(items: Iterable[T]) -> Iterator[T]:
    """The items, with a chance to breathe before each."""
    breathing = _BREATHE.get()
    for item in items:
        breathing()
        yield item
