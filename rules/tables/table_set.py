"""A game's own tables, from the TOML files in its `data/tables` folder.

    [gravity]
    about = "A world's pull"
    dice = "2d6"
    columns = ["Gravity", "Day"]
    2-4 = ["Low", "[[12+1d6]] hours"]
    "5+" = { text = ["High", "24 hours"], tiring = true }

Any key that reads as a range is a row. Keys beside a row's `text` are for the game's rules.
"""

import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from typing import Any

from rules.data import Row
from rules.dice.source import Dice
from rules.tables.engine import Drawn, Roller
from rules.tables.inline import links
from rules.tables.ranges import Span, read_span
from rules.tables.table import Entry, Table


class _Heading(Row):
    dice: str
    about: str = ""
    columns: tuple[str, ...] = ("Result",)
    aliases: tuple[str, ...] = ()
    listed: bool = True


class TableSet:
    """Tables by their exact names, which link among themselves."""

    def __init__(self, tables: Iterable[Table]) -> None:
        self._tables: dict[str, Table] = {}
        for table in tables:
            if self._tables.setdefault(table.name, table) is not table:
                raise ValueError(f"Two tables are called {table.name}")
        for table in self:
            if missing := set(links(table)) - self._tables.keys():
                raise ValueError(f"{table.name} links to {missing}, which is not a table")

    def __iter__(self) -> Iterator[Table]:
        return iter(self._tables.values())

    def __getitem__(self, name: str) -> Table:
        return self._tables[name]

    def roll(self, name: str, dice: Dice, modifier: int = 0, column: str | None = None) -> Drawn:
        """With a `column`, the other columns and their dice are left alone."""
        return self._roller(dice).roll(self[name], modifier, column)

    def take(self, name: str, number: int, dice: Dice, column: str | None = None) -> Drawn:
        """As `roll`, for a number that is already known."""
        return self._roller(dice).take(self[name], Drawn(number, str(number)), column)

    def look_up(self, name: str, number: int) -> Entry:
        """The bare row, with nothing rolled."""
        return self[name].look_up(number)

    def _roller(self, dice: Dice) -> Roller:
        return Roller(dice, lambda _, name: self[name])


@cache
def load_tables(package: str | None) -> TableSet:
    """`TABLES = load_tables(__package__)`."""
    folder = files(str(package)).joinpath("data", "tables")
    paths = sorted(folder.iterdir(), key=lambda path: path.name) if folder.is_dir() else []
    texts = (path.read_text(encoding="utf-8") for path in paths if path.name.endswith(".toml"))
    return TableSet(table for text in texts for table in read_tables(text))


def read_tables(toml: str) -> list[Table]:
    return [_table(name, raw) for name, raw in tomllib.loads(toml).items()]


def _table(name: str, raw: dict[str, Any]) -> Table:
    heading = _Heading.model_validate({key: value for key, value in raw.items() if not read_span(key)})
    entries = [_entry(span, value, len(heading.columns)) for key, value in raw.items() if (span := read_span(key))]
    return Table(name, entries=tuple(sorted(entries, key=lambda entry: entry.span)), **dict(heading)).checked()


def _entry(span: Span, value: Any, width: int) -> Entry:
    extras = dict(value) if isinstance(value, dict) else {"text": value}
    text = extras.pop("text")
    cells = [str(cell) for cell in (text if isinstance(text, list) else [text])]
    if len(cells) > width:
        raise ValueError(f"Row {span} has more cells than its table has columns")
    return Entry(span, (*cells, *[""] * (width - len(cells))), extras)
