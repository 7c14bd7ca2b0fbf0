"""A random table: dice, and rows that cover them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice, pairwise
from typing import Any, TypeVar

from rules.data import Row
from rules.dice.notation import parse
from rules.dice.totals import totals
from rules.dice.tree import Expression
from rules.errors import Refusal
from rules.tables.ranges import Span
from rules.text import listing, quote, veil

R = TypeVar("R", bound=Row)


@dataclass(frozen=True, slots=True)
class Entry:
    """One row."""

    span: Span
    cells: tuple[str, ...]
    extras: Mapping[str, Any] = field(default_factory=dict)
    """Values for a game's rules, which nobody is shown."""

    @property
    def text(self) -> str:
        return self.cells[0]

    def read(self, model: type[R]) -> R:
        return model.model_validate(self.extras)


@dataclass(frozen=True)
class Table:
    name: str
    dice: str
    entries: Sequence[Entry]
    """Lowest first."""
    columns: tuple[str, ...] = ("Result",)
    about: str = ""
    aliases: tuple[str, ...] = ()
    listed: bool = True
    """False for a table that is reached only from another."""
    own: bool = False
    """A gamemaster's table, in which plain `2d6` and `roll twice` are acted on too."""
    hidden: bool = False

    @property
    def label(self) -> str:
        return veil(self.name, "A hidden table") if self.hidden else self.name

    def look_up(self, number: int) -> Entry:
        """The row for a number. Past either end, it is the row at that end."""
        at = bisect_right(self.entries, number, key=lambda entry: entry.span.low)
        return self.entries[max(at - 1, 0)]

    @property
    def expression(self) -> Expression:
        """Its dice. A list of sixty-six rows is rolled on `1d66`, so here that is one die."""
        return parse(self.dice, digit_dice=False)

    def reach(self, modifier: int = 0) -> Iterator[tuple[Entry, Sequence[int]]]:
        """Each row that the dice can come to, with the totals that do."""
        possible = totals(self.expression.tree)
        cuts = [0, *(bisect_left(possible, entry.span.low - modifier) for entry in self.entries[1:]), len(possible)]
        for entry, (first, end) in zip(self.entries, pairwise(cuts), strict=True):
            if first < end:
                yield entry, possible[first:end]

    def beyond(self) -> int:
        """How many rows lie past the dice."""
        return len(self.entries) - sum(1 for _ in self.reach())

    def column(self, name: str) -> int:
        return self.columns.index(name)

    def checked(self) -> "Table":
        """The table, if every total of its dice picks exactly one row."""
        if faults := list(islice(self._faults(), 5)):
            raise Refusal(f"In {quote(self.name)} ({self.dice}), {listing(faults)}. Give each total exactly one row.")
        return self

    def gaps(self) -> Iterator[Span]:
        """The totals of its dice that no row covers."""
        expression = self.expression
        if expression.label or expression.repeats > 1 or not expression.dice:
            raise Refusal(f"{quote(self.dice)} cannot be a table's dice. Use plain ones, such as 2d6.")
        possible = totals(expression.tree)
        spans = [Span(0, possible[0] - 1), *(entry.span for entry in self.entries), Span(possible[-1] + 1, 0)]
        for low, high in pairwise(spans):
            first, end = bisect_right(possible, low.high), bisect_left(possible, high.low)
            if first < end:
                yield Span(possible[first], possible[end - 1])

    def _faults(self) -> Iterator[str]:
        spans = [entry.span for entry in self.entries]
        yield from (f"the range {span.low}-{span.high} runs backwards" for span in spans if span.low > span.high)
        for before, after in pairwise(spans):
            if after.low <= before.high:
                yield f"{before} and {after} overlap"
        yield from (f"there is a gap at {gap}" for gap in self.gaps())
