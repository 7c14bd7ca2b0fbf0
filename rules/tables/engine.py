"""Rolls on a table, and on whatever its row asks for."""

from collections.abc import Callable
from dataclasses import dataclass, field

from rules.dice.notation import MAX_DICE, parse
from rules.dice.rolling import Rolled, throw
from rules.dice.source import Dice
from rules.dice.tree import Expression
from rules.errors import Refusal
from rules.tables.inline import Again, Link, Piece, Throw, pieces
from rules.tables.table import Entry, R, Table
from rules.text import quote

MAX_DEPTH = 20
MAX_ROLLS = 100

Finder = Callable[[Table, str], Table]
"""The table that a link in another names."""


@dataclass
class Drawn:
    """What one roll on a table came to."""

    number: int
    """The total, with its modifier."""
    roll: str
    """The same with its working, number first."""
    cells: dict[str, str] = field(default_factory=dict)
    """By column, with dice and links filled in."""
    entries: list[Entry] = field(default_factory=list)
    """The rows that it ended on. A row that only sends the roll elsewhere is not among them."""
    values: list[int] = field(default_factory=list)
    """The totals of the dice inside those rows, in order."""
    trail: list[str] = field(default_factory=list)
    """A line for each roll after the first."""

    @property
    def text(self) -> str:
        """The first column, then the others by name."""
        first, *_ = self.cells.values()
        others = [f"{name}: {cell}" for name, cell in list(self.cells.items())[1:] if cell]
        return " · ".join(filter(None, [first, *others]))

    @property
    def entry(self) -> Entry:
        return self.entries[0]

    @property
    def lines(self) -> list[str]:
        """Every roll on the way."""
        return [self.roll, *self.trail]

    def read(self, model: type[R]) -> R:
        return self.entry.read(model)


class Roller:
    """One command's rolls on tables, within the limits on them."""

    def __init__(self, dice: Dice, find: Finder) -> None:
        self.dice = dice
        self._find = find
        self._rolls = self._thrown = 0
        self._chain: list[Table] = []

    def roll(self, table: Table, modifier: int = 0, column: str | None = None) -> Drawn:
        self._rolls += 1
        if self._rolls > MAX_ROLLS:
            raise Refusal(f"That takes more than {MAX_ROLLS} rolls on tables. Ask for fewer, or link fewer tables.")
        rolled = self.throw(table)
        if modifier:
            rolled = Rolled(rolled.total + modifier, f"{rolled.working} {'+' if modifier > 0 else '-'} {abs(modifier)}")
        return self.take(table, Drawn(rolled.total, str(rolled)), column)

    def throw(self, table: Table) -> Rolled:
        return self._throw(parse(table.dice))

    def entry(self, table: Table, number: int) -> Entry:
        return table.look_up(number)

    def take(self, table: Table, drawn: Drawn, column: str | None = None) -> Drawn:
        """Fill in the row that the number picks."""
        if len(self._chain) > MAX_DEPTH:
            raise Refusal(f"Those tables chain more than {MAX_DEPTH} deep. Shorten the chain of links and rerolls.")
        entry = self.entry(table, drawn.number)
        names = [column] if column else table.columns
        cells = {name: list(pieces(entry.cells[table.column(name)], own=table.own)) for name in names}
        if not all(isinstance(piece, Link | Again) for cell in cells.values() for piece in cell) or not any(
            cells.values()
        ):
            drawn.entries.append(entry)
        self._chain.append(table)
        for name, cell in cells.items():
            drawn.cells[name] = "".join(self._fill(piece, table, drawn, column) for piece in cell)
        self._chain.pop()
        return drawn

    def _fill(self, piece: Piece, table: Table, drawn: Drawn, column: str | None) -> str:
        match piece:
            case str():
                return piece
            case Throw(expression, bare):
                rolled = self._throw(expression)
                drawn.values.append(rolled.total)
                drawn.trail.append(str(rolled))
                return f"{rolled.total} ({expression.text})" if bare else str(rolled.total)
            case Again(times):
                return "; ".join(self._follow("Again", self.roll(table, column=column), drawn) for _ in range(times))
            case Link(name, modifier):
                target = self._find(table, name)
                self._refuse_cycle(target)
                return self._follow(target.name, self.roll(target, modifier), drawn)

    def _follow(self, name: str, further: Drawn, drawn: Drawn) -> str:
        drawn.trail += [f"{name}: {further.roll}", *further.trail]
        drawn.entries += further.entries
        drawn.values += further.values
        return further.text

    def _refuse_cycle(self, target: Table) -> None:
        if any(table is target for table in self._chain):
            names = " → ".join(quote(name) for name in [*dict.fromkeys(t.name for t in self._chain), target.name])
            raise Refusal(f"Those tables link in a cycle: {names}. Remove a link, or write [[again]] for a reroll.")

    def _throw(self, expression: Expression) -> Rolled:
        self._thrown += expression.dice
        if self._thrown > MAX_DICE:
            raise Refusal(
                f"That takes more than {MAX_DICE:,} dice. Ask for fewer rolls, or put fewer dice in the rows."
            )
        return throw(expression, self.dice)
