"""Running synchronous work that can wait for the event loop.

This is the idea of SQLAlchemy's `greenlet_spawn`, but the greenlet is used again. A new one maps and
unmaps a stack, which was a twentieth of the time that a roll takes.
"""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, TypeVar

from greenlet import getcurrent, greenlet

T = TypeVar("T")


class _Finished(NamedTuple):
    result: Any


class Suspender:
    def __init__(self) -> None:
        self._spare: greenlet | None = None

    async def run(self, work: Callable[[], T]) -> T:
        """What `work` raises ends its greenlet, and comes out here."""
        runner, self._spare = self._spare or greenlet(_serve), None
        step = runner.switch(work)
        while not isinstance(step, _Finished):
            try:
                value = await step
            except BaseException as error:
                step = runner.throw(error)
            else:
                step = runner.switch(value)
        self._spare = runner
        result: T = step.result
        return result


def wait(awaitable: Awaitable[T]) -> T:
    """`await`, for work that a `Suspender` is running."""
    result: T = _to_the_loop(awaitable)
    return result


def _serve(work: Callable[[], object]) -> None:
    while True:
        work = _to_the_loop(_Finished(work()))


def _to_the_loop(step: object) -> Any:
    loop = getcurrent().parent
    assert loop is not None
    return loop.switch(step)
