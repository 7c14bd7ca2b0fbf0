"""The random tables, and what the rules read from their rows."""

from rules.data import Row, read_toml
from rules.games.aftermath import PACKAGE
from rules.tables.table_set import load_tables

TABLES = load_tables(PACKAGE)
CHARTS = read_toml(PACKAGE, "data/charts.toml")


class Outcome(Row):
    effects: tuple[str, ...] = ()
    value: int = 0
    at: tuple[int, ...] = ()
    answer: str = ""
    """What the oracle makes of a reaction."""
