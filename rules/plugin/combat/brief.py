"""A report's fields as one line, for quoting in another report."""

from rules.report import Report
from rules.text import for_players, veil


def fields_in_a_line(report: Report, *without: str) -> str:
    """All but `Chance` and those in `without`. A wholly veiled value veils its field's name too."""
    line = ""
    for name, value in report.fields.items():
        if name not in ("Chance", *without):
            piece = f"{' · ' if line else ''}{name} {value}"
            line += piece if for_players(value) else veil(piece, "")
    return line
