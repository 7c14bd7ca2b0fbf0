"""One page of a long list."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from rules.arithmetic import divided_up
from rules.referee.core.actions import ActionName
from rules.referee.core.replies import Button, Menu

T = TypeVar("T")


@dataclass(frozen=True)
class Page(Generic[T]):
    items: Sequence[T]
    number: int
    """Counted from 0."""
    count: int

    def footer(self, *more: str) -> str:
        return " · ".join(filter(None, (f"Page {self.number + 1} of {self.count}" if self.count > 1 else "", *more)))

    def buttons(self, turn: ActionName, *args: object) -> list[Button | Menu]:
        """They call the action with the page's number before the other arguments."""
        turns = (("Previous page", self.number - 1), ("Next page", self.number + 1))
        return [turn.button(label, to, *args) for label, to in turns if 0 <= to < self.count]


def page_of(items: Sequence[T], number: int, size: int) -> Page[T]:
    """One page of the items. A list may have shrunk since its button was made, so a page past the end is the last."""
    count = max(divided_up(len(items), size), 1)
    number = min(number, count - 1)
    return Page(items[number * size : (number + 1) * size], number, count)
