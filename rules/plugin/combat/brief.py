"""A report's fields as one line, or all of it as lines, for quoting in another report."""

from rules.report import Report
from rules.text import bold, for_players, stressed, veil, veil_if


def as_lines(report: Report, *, hidden: bool) -> list[str]:
    """One attack or check among several. If it is `hidden`, players read none of it."""
    lines = [bold(report.title), stressed(report.headline), *report.lines, fields_in_a_line(report)]
    return [veil_if(hidden, line, "") for line in lines]


def fields_in_a_line(report: Report, *without: str) -> str:
    """All but `Chance` and those in `without`. A wholly veiled value veils its field's name too."""
    line = ""
    for name, value in report.fields.items():
        if name not in ("Chance", *without):
            piece = f"{' · ' if line else ''}{name} {value}"
            line += piece if for_players(value) else veil(piece, "")
    return line
