"""The compact style: a check or an attack in four lines, counting its title. *Details* has the rest."""

from dataclasses import replace

from rules.plugin.contract.game import Game
from rules.plugin.model.explanations import wording
from rules.report import Report
from rules.text import CODE, is_stressed

_ROLL = ("Roll", "Target", "Result")
_LEFT_OUT = (*_ROLL, "Chance", "Deck", "Range")
_REMARKS = ("By the book", "Out of turn", "Card entered")


def compact(report: Report, game: Game) -> Report:
    """Give it one reader's view. Several attacks in one report keep a line each."""
    notes = [" ".join(line.split()) for line in report.lines if _must_be_seen(line)]
    figures = [_figure(name, value) for name, value in report.fields.items() if _adds_news(report, name)]
    if "Roll" in report.fields:
        lines = [_roll_line(report, game), " · ".join(filter(None, (*figures, report.footer, *notes)))]
    else:
        lines = [*notes, " · ".join(figures)]
    return replace(report, lines=[line for line in lines if line], fields={}, footer="")


def _roll_line(report: Report, game: Game) -> str:
    roll, target, result = (report.fields.get(name, "") for name in _ROLL)
    brought = f"Roll {roll}" if wording(game.package).dice else f"Score {roll.partition(' (')[0]}"
    return " · ".join(filter(None, (brought, target and f"target {target}", result)))


def _adds_news(report: Report, field: str) -> bool:
    told = field in ("Damage", "Status") and f" {report.fields[field]}" in report.headline
    return field not in _LEFT_OUT and not told


def _figure(name: str, value: str) -> str:
    return f"{name} {'; '.join(value.splitlines())}"


def _must_be_seen(line: str) -> bool:
    """What was stressed, a rule that was bent, an entered card, and a command that someone must now use."""
    return is_stressed(line) or line.startswith(_REMARKS) or f"{CODE}/" in line
