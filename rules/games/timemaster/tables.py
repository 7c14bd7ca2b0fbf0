"""The book's random tables, as its rules roll them."""

from rules.data import Row
from rules.dice.rolling import throw
from rules.dice.source import Dice
from rules.games.timemaster import PACKAGE
from rules.tables.inline import Throw, pieces
from rules.tables.table_set import load_tables

TABLES = load_tables(PACKAGE)


class Answer(Row):
    """A row of a table that settles a question."""

    yes: bool


def filled(text: str, dice: Dice) -> str:
    """A line of a result key, with its dice rolled."""
    return "".join(
        str(throw(piece.expression, dice).total if isinstance(piece, Throw) else piece)
        for piece in pieces(text, own=False)
    )
