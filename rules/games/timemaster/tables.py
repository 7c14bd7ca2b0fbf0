"""The book's random tables and its charts."""

from rules.data import Row, read_toml
from rules.dice.rolling import throw
from rules.dice.source import Dice
from rules.games.timemaster import PACKAGE
from rules.tables.inline import Throw, pieces
from rules.tables.table_set import load_tables

TABLES = load_tables(PACKAGE)
CHARTS = read_toml(PACKAGE, "data/charts.toml")


class Answer(Row):
    """A row of a table that settles a question."""

    yes: bool


def with_dice_rolled(text: str, dice: Dice) -> str:
    """A line of a result key, with its dice rolled."""
    return "".join(
        str(throw(piece.expression, dice).total if isinstance(piece, Throw) else piece)
        for piece in pieces(text, own=False)
    )
