"""Rolls on a table, and on whatever its row asks for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from rules.dice.pools import MAX_DICE
from rules.dice.rolling import Rolled, throw
from rules.dice.source import Dice
from rules.dice.tree import Expression
from rules.errors import Refusal
from rules.tables.inline import Again, Link, Piece, Throw, pieces, rerolls
from rules.tables.table import Entry, R, Table
from rules.text import code, for_players, quote

MAX_DEPTH = 20
MAX_ROLLS = 100
RETHROWS = 100

_MOST_AGAIN = 3
"""Rolls in a row that only say to roll again. The next passes over such rows, so a table that is full of them ends."""

Finder = Callable[[Table, str], Table | None]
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
    def parts(self) -> list[str]:
        """The first column, then the others by name."""
        return [f"{name}: {cell}" if at else cell for at, (name, cell) in enumerate(self.cells.items()) if cell]

    @property
    def text(self) -> str:
        return " · ".join(self.parts)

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

    def __init__(self, dice: Dice, find: Finder, taken: dict[str, set[int]] | None = None) -> None:
        self.dice = dice
        self.taken = {} if taken is None else taken
        """For each table that is drawn without replacement, by name, the low end of each row that is gone."""
        self._find = find
        self._rolls = self._thrown = 0
        self._left: dict[tuple[str, int], list[tuple[int, Sequence[int]]]] = {}
        self._chain: list[Table] = []

    def roll(self, table: Table, modifier: int = 0, column: str | None = None, *, repeats: bool = True) -> Drawn:
        self._rolls += 1
        if self._rolls > MAX_ROLLS:
            raise Refusal(f"That takes more than {MAX_ROLLS} rolls on tables. Ask for fewer, or link fewer tables.")
        rolled = self._throw(table.expression)
        if table.name in self.taken or not repeats:
            rolled = self._on_open_row(table, rolled, modifier, repeats=repeats)
        if modifier:
            rolled = Rolled(rolled.total + modifier, f"{rolled.working} {'+' if modifier > 0 else '-'} {abs(modifier)}")
        return self.take(table, Drawn(rolled.total, str(rolled)), column)

    def take(self, table: Table, drawn: Drawn, column: str | None = None) -> Drawn:
        """Fill in the row that the number picks."""
        if len(self._chain) > MAX_DEPTH:
            raise Refusal(f"Those tables chain more than {MAX_DEPTH} deep. Shorten the chain of links and rerolls.")
        entry = table.look_up(drawn.number)
        if table.name in self.taken and not rerolls(entry):
            self.taken[table.name].add(entry.span.low)
        names = [column] if column else table.columns
        cells = {name: list(pieces(entry.cells[table.column(name)], own=table.own)) for name in names}
        asked = [piece for cell in cells.values() for piece in cell]
        if not asked or not all(isinstance(piece, Link | Again) for piece in asked):
            drawn.entries.append(entry)
        self._chain.append(table)
        for name, cell in cells.items():
            drawn.cells[name] = "".join(self._fill(piece, table, drawn, column) for piece in cell)
        self._chain.pop()
        return drawn

    def _on_open_row(self, table: Table, rolled: Rolled, modifier: int, *, repeats: bool) -> Rolled:
        """Throw again while the row is gone. When few are left, one of their numbers is drawn by lot."""
        gone, expression = self.taken.get(table.name, set()), table.expression
        if (left := self._left.get((table.name, modifier))) is None:
            for _ in range(RETHROWS // expression.dice + 1):
                entry = table.look_up(rolled.total + modifier)
                if entry.span.low not in gone and not rerolls(entry):
                    return rolled
                if repeats and rerolls(entry) and 2 * len(gone) < len(table.entries):
                    return rolled
                rolled = throw(expression, self.dice)
            left = [(e.span.low, run) for e, run in table.reach(modifier) if e.span.low not in gone and not rerolls(e)]
        left = self._left[table.name, modifier] = [(low, run) for low, run in left if low not in gone]
        if not left:
            fix = f"Ask for fewer, or put them back with {code('/table reset')}." if table.own else "Ask for fewer."
            raise Refusal(f"{for_players(table.label)} has no rows left to draw. {fix}")
        total = self.dice.pick(self.dice.pick(left)[1])
        return Rolled(total, f"{total} [by lot]")

    def _fill(self, piece: Piece, table: Table, drawn: Drawn, column: str | None) -> str:
        match piece:
            case str():
                return piece
            case Throw(expression, bare):
                rolled = self._throw(expression)
                drawn.values.append(rolled.total)
                drawn.trail.append(str(rolled))
                return f"{rolled.total} ({expression.text})" if bare else str(rolled.total)
            case Again(times, repeats):
                repeats &= times > 1 or sum(each is table for each in self._chain) < _MOST_AGAIN
                rolls = (self.roll(table, column=column, repeats=repeats) for _ in range(times))
                return "; ".join(self._follow("Again", further, drawn) for further in rolls)
            case Link(name, modifier):
                if not (target := self._find(table, name)):
                    drawn.trail.append(f"There is no table called {quote(name)}.")
                    return f"[[{name}]]"
                self._refuse_cycle(target)
                return self._follow(target.label, self.roll(target, modifier), drawn)

    def _follow(self, name: str, further: Drawn, drawn: Drawn) -> str:
        drawn.trail += [f"{name}: {further.roll}", *further.trail]
        drawn.entries += further.entries
        drawn.values += further.values
        return further.text

    def _refuse_cycle(self, target: Table) -> None:
        if any(table is target for table in self._chain):
            raise cycle([*dict.fromkeys(table.label for table in self._chain), target.label])

    def _throw(self, expression: Expression) -> Rolled:
        self._thrown += expression.dice
        if self._thrown > MAX_DICE:
            raise Refusal(
                f"That takes more than {MAX_DICE:,} dice. Ask for fewer rolls, or put fewer dice in the rows."
            )
        return throw(expression, self.dice)


def cycle(names: list[str]) -> Refusal:
    return Refusal(
        f"Those tables link in a cycle: {for_players(' → '.join(names))}. Remove a link, or write [[again]] to reroll."
    )
