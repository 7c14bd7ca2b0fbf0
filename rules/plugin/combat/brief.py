"""One report told inside another."""

from rules.report import Report
from rules.text import for_players, veil


def fields_in_a_line(report: Report, *without: str) -> str:
    """Players miss the name of a field along with its value, if that is all veiled."""
    line = ""
    for name, value in report.fields.items():
        if name not in ("Chance", *without):
            piece = f"{' · ' if line else ''}{name} {value}"
            line += piece if for_players(value) else veil(piece, "")
    return line
