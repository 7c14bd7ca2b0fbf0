"""A server's own tables, as they are stored. The rows are a record apart, read only to roll or show them."""

from collections.abc import Sequence
from typing import Any, ClassVar, Self

from pydantic import Field

from rules.referee.core.ledger import Stored
from rules.referee.core.records import Rationed
from rules.tables.ranges import Span
from rules.tables.table import Entry, Table
from rules.text import listing, plural

StoredRow = tuple[int, int, tuple[str, ...]]
"""The lowest and highest totals, and the cells."""


class OwnTable(Rationed):
    """In the server's scope."""

    kind: ClassVar[str] = "table"
    travels: ClassVar[bool] = False
    noun: ClassVar[str] = "table"
    share: ClassVar[int] = 500
    most: ClassVar[int] = 2000
    name: str
    hidden: bool = False
    campaign: str = ""
    """The campaign whose gamemasters keep it. Empty for one that was added outside a campaign."""
    author: int | None = None
    """Who wrote its rows, and keeps it if no campaign does."""
    once: bool = False
    """Whether it is drawn without replacement."""
    drawn: list[int] = Field(default_factory=list)
    """The lowest total of each row that is gone."""
    links: list[str] = Field(default_factory=list)

    def restored(self, was: Self) -> list[str]:
        facts = []
        if self.hidden != was.hidden:
            facts.append("is hidden" if self.hidden else "is open to players")
        if self.once != was.once:
            facts.append("gives each row once" if self.once else "may repeat a row")
        if self.once and self.drawn != was.drawn:
            facts.append(f"has {plural(len(self.drawn), 'row')} drawn")
        return [f"{self.title()} {listing(facts)}."] if facts else super().restored(was)


class TableRows(Stored):
    """Beside its `OwnTable`, under the same key."""

    kind: ClassVar[str] = "table rows"
    travels: ClassVar[bool] = False
    dice: str
    columns: tuple[str, ...]
    rows: list[StoredRow]

    @classmethod
    def of(cls, table: Table) -> "TableRows":
        rows = [(entry.span.low, entry.span.high, entry.cells) for entry in table.entries]
        return cls(dice=table.dice, columns=table.columns, rows=rows)

    def table(self, own: OwnTable) -> Table:
        return Table(own.name, self.dice, _Entries(self.rows), self.columns, own=True, hidden=own.hidden)


class _Entries(Sequence[Entry]):
    """Makes only the rows that are asked for, since a roll needs a dozen of ten thousand."""

    def __init__(self, rows: list[StoredRow]) -> None:
        self._rows = rows

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, at: Any) -> Any:
        if isinstance(at, slice):
            return _Entries(self._rows[at])
        low, high, cells = self._rows[at]
        return Entry(Span(low, high), cells)
