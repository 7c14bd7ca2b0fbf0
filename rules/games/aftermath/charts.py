"""The random tables, and what the rules read from their rows."""

from rules.data import Row
from rules.tables.shelf import load_tables

TABLES = load_tables(__package__)


class Outcome(Row):
    effects: tuple[str, ...] = ()
    value: int = 0
    at: tuple[int, ...] = ()
