"""The compact style: a check, an attack or a procedure in four lines, counting its title. *Details* has the rest."""

from dataclasses import replace

from rules.plugin.contract.game import Game
from rules.plugin.model.explanations import PROCEDURE, wording
from rules.referee.display.explaining import method_of
from rules.report import Report
from rules.text import CODE, is_stressed

_ROLL = ("Roll", "Target", "Result")
_LEFT_OUT = (*_ROLL, "Chance", "Deck", "Range")
_REMARKS = ("By the book", "Out of turn", "Card entered")


def compact(report: Report, game: Game) -> Report:
    """Give it one reader's view. Several attacks in one report keep a line each."""
    if method_of(report) == PROCEDURE:
        return _procedure(report, game)
    notes = [_joined(line) for line in report.lines if _must_be_seen(line)]
    figures = [_figure(name, value) for name, value in report.fields.items() if _adds_news(report, name)]
    if "Roll" in report.fields:
        lines = [_roll_line(report, game), _joined(*figures, report.footer, *notes)]
    else:
        lines = [*notes, _joined(*figures)]
    return replace(report, lines=[line for line in lines if line], fields={}, footer="")


def _procedure(report: Report, game: Game) -> Report:
    """Its lines tell what came of it, so only the working before its main roll is left out."""
    has_roll = "Roll" in report.fields
    left_out = ("Chance", *(_ROLL if has_roll else ()))
    told = [line for at, line in enumerate(report.lines) if at >= report.rolled_at or _must_be_seen(line)]
    figures = [_figure(name, value) for name, value in report.fields.items() if name not in left_out]
    if has_roll:
        lines = [_roll_line(report, game), _joined(*told, *figures, report.footer)]
    else:
        lines = [_joined(*told), _joined(*figures, report.footer)]
    return replace(report, lines=[line for line in lines if line], fields={}, footer="")


def _joined(*pieces: str) -> str:
    return " · ".join(" ".join(piece.split()) for piece in pieces if piece)


def _roll_line(report: Report, game: Game) -> str:
    roll, target, result = (report.fields.get(name, "") for name in _ROLL)
    brought = f"Roll {roll}" if wording(game.package).dice else f"Score {roll.partition(' (')[0]}"
    return _joined(brought, target and f"target {target}", result)


def _adds_news(report: Report, field: str) -> bool:
    told = field in ("Damage", "Status") and f" {report.fields[field]}" in report.headline
    return field not in _LEFT_OUT and not told


def _figure(name: str, value: str) -> str:
    return f"{name} {'; '.join(value.splitlines())}"


def _must_be_seen(line: str) -> bool:
    """What was stressed, a rule that was bent, an entered card, and a command that someone must now use."""
    return is_stressed(line) or line.startswith(_REMARKS) or f"{CODE}/" in line
