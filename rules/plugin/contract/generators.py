"""Generators: a book's chains of rolls that make a world, a creature or a person.

    @generator("world", "A terrestrial world")
    def world(steps: Steps) -> None:
        position = steps.number("Position", "1d6", low=1, high=20)
        steps.table("Climate", TABLES, "climate")

To reroll a part, the function runs again and every other step gets the faces that it had before.
So the rest stays, and whatever is worked out from that part follows it.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TypeVar

from rules.data import NamedRow
from rules.dice.rolling import roll as roll_dice
from rules.dice.source import Dice
from rules.errors import Refusal
from rules.names import Catalog, checked_name, fold
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.pairs import read_value
from rules.report import Report
from rules.tables.engine import Drawn
from rules.tables.table_set import TableSet
from rules.text import bold, quote

T = TypeVar("T")

Throws = Sequence[tuple[int, int]]
"""Each die of a step, as its sides and its face."""


class _Replay(Dice):
    """Gives a step the faces that it had before, for as long as it asks for the same dice."""

    def __init__(self, source: Dice, before: Throws) -> None:
        super().__init__()
        self._source = source
        self._before = list(before)
        self.throws: list[tuple[int, int]] = []

    def die(self, sides: int) -> int:
        self.faces.append(self._next(sides, self._source.die))
        return self.faces[-1]

    def pick(self, options: Sequence[T]) -> T:
        return options[self._next(len(options), lambda size: self._source.pick(range(size)) + 1) - 1]

    def _next(self, sides: int, fresh: Callable[[int], int]) -> int:
        if self._before and self._before[0][0] != sides:
            self._before.clear()
        self.throws.append(self._before.pop(0) if self._before else (sides, fresh(sides)))
        return self.throws[-1][1]


class Steps:
    """The record that a generator fills in. Each step has a name of its own, and makes one line."""

    def __init__(
        self, dice: Dice, fixed: Mapping[str, str] | None = None, before: Mapping[str, Throws] | None = None
    ) -> None:
        self.title = ""
        self.sheet: Sheet | None = None
        """Set it to offer the result as an NPC."""
        self.throws: dict[str, Throws] = {}
        self.options: dict[str, Sequence[str]] = {}
        """Every step so far, with what it might be fixed to."""
        self._dice = dice
        self._fixed = {fold(name): value for name, value in (fixed or {}).items()}
        self._before = before or {}
        self._lines: dict[str, str | None] = {}
        self._working: dict[str, str] = {}

    def step(
        self,
        name: str,
        roll: Callable[[Dice], T],
        read: Callable[[str, Dice], T],
        show: Callable[[T], object] = str,
        options: Sequence[str] = (),
    ) -> T:
        """Any step: `roll` makes its value, or `read` does from what the gamemaster fixed."""
        if name in self.options:
            raise ValueError(f"Two steps are called {name}")
        self.options[name] = options
        dice = _Replay(self._dice, self._before.get(name, ()))
        fixed = self._fixed.get(fold(name))
        value = roll(dice) if fixed is None else read(fixed, dice)
        if dice.throws:
            self.throws[name] = dice.throws
        self._working[name] = ", ".join(map(str, [*(["fixed"] if fixed is not None else []), *dice.faces]))
        self.show(name, show(value))
        return value

    def table(self, name: str, shelf: TableSet, table: str, modifier: int = 0, column: str | None = None) -> Drawn:
        """A roll on a table. It is fixed by a result's words, or by the number rolled."""
        rows = _rows(shelf, table, column)

        def read(text: str, dice: Dice) -> Drawn:
            number = read_value(text)
            if isinstance(number, int) and not any(row.name[0].isdigit() for row in rows):
                return shelf.take(table, number, dice, column)
            row = Catalog(f"{name.lower()} result", rows).find(text)
            return shelf.take(row.table, row.number, dice, column if row.table == table else None)

        names = [row.name for row in rows]
        return self.step(name, lambda dice: shelf.roll(table, dice, modifier, column), read, lambda d: d.text, names)

    def number(
        self,
        name: str,
        roll: str | Callable[[Dice], int],
        low: int = 0,
        high: int = 1000,
        show: Callable[[int], object] = str,
    ) -> int:
        """A number from notation or a function. `low` and `high` bound what it may be fixed to."""

        def read(text: str, _: Dice) -> int:
            number = read_value(text)
            if not isinstance(number, int) or not low <= number <= high:
                raise Refusal(f"{name} cannot be {quote(text)}. Give a whole number from {low} to {high}.")
            return number

        return self.step(
            name, lambda dice: roll_dice(roll, dice).total if isinstance(roll, str) else roll(dice), read, show
        )

    def choice(self, name: str, options: Sequence[str], roll: Callable[[Dice], str] | None = None) -> str:
        """One of the options. Without `roll` it is the first, unless the gamemaster fixes another."""
        catalog = Catalog(name.lower(), [NamedRow(name=option) for option in options])
        return self.step(name, roll or (lambda _: options[0]), lambda text, _: catalog.find(text).name, str, options)

    def given(self, name: str, default: str = "") -> str:
        """Words that only the gamemaster can supply, such as a name. They make no line."""
        value = self.step(name, lambda _: default, lambda text, _: checked_name(text, name.lower()))
        self.show(name, "")
        return value

    def show(self, name: str, value: object) -> None:
        """A line that is worked out, or new words for a step's line. An empty one is left out."""
        self._lines[name] = str(value)

    def heading(self, text: str) -> None:
        self._lines[f"\n{text}"] = None

    def report(self) -> Report:
        report = Report(self.title)
        for name, value in self._lines.items():
            if value is None:
                report.say(*([""] if report.lines else []), bold(name.strip().upper()))
            elif value:
                working = self._working.get(name)
                report.say(f"{bold(name + ':')} {value}" + (f" [{working}]" if working else ""))
        return report


class _Result(NamedRow):
    table: str
    number: int


@cache
def _rows(shelf: TableSet, table: str, column: str | None = None) -> list[_Result]:
    """A table's results by their words, with those of the tables that it rerolls on."""
    found: dict[str, _Result] = {}
    for entry in shelf[table].entries:
        cell = entry.cells[shelf[table].column(column) if column else 0]
        if (link := re.fullmatch(r"\[\[([\w-]+)\]\]", cell)) and link[1] in {other.name for other in shelf}:
            found |= {row.name: row for row in _rows(shelf, link[1])}
        elif words := " ".join(re.sub(r"\[\[.*?\]\]", "", cell).split()).strip(" ,;:"):
            number = max(entry.span.low, min(entry.span.high, 0))
            found.setdefault(words, _Result(name=words, table=table, number=number))
    return list(found.values())


@dataclass(frozen=True)
class Generator:
    name: str
    about: str
    run: Callable[[Steps], None]
    aliases: tuple[str, ...] = ()

    def make(
        self, dice: Dice, fixed: Mapping[str, str] | None = None, before: Mapping[str, Throws] | None = None
    ) -> Steps:
        steps = Steps(dice, fixed, before)
        steps.title = self.name.replace("-", " ").capitalize()
        self.run(steps)
        return steps


def generator(name: str, about: str, *aliases: str) -> Callable[[Callable[[Steps], None]], Generator]:
    return lambda run: Generator(name, about, run, aliases)
