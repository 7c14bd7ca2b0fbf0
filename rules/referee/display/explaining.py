"""A roll, step by step. It is rebuilt from the logged report and the game's wording, so none of it is stored."""

from dataclasses import replace

from rules.games.registry import GAMES, game_called
from rules.plugin.contract.game import Game
from rules.plugin.model.explanations import PROCEDURE, wording
from rules.referee.display.terms import terms_in
from rules.report import Report
from rules.text import bold

_IN_STEPS = ("Target", "Roll", "Result", "Damage")


def game_of(report: Report) -> Game | None:
    """The game that rolled it, if it is a check or an attack."""
    game_id = report.method.partition("/")[0]
    return game_called(game_id) if game_id in GAMES else None


def method_of(report: Report) -> str:
    return report.method.partition("/")[2]


def explained(report: Report, *, gm: bool) -> Report:
    """What this reader may see of the report, set among its rules. With no figures, the rules alone."""
    game = game_of(report)
    if game is None:
        return report
    if method_of(report) == PROCEDURE:
        return _with_meanings(replace(report.view(gm=gm), method=""), game)
    words = wording(game.package)
    method = words.method(method_of(report))
    before, after = report.lines[: report.rolled_at], report.lines[report.rolled_at :]
    steps = [
        ("Target", "What was needed", [method.target, *before]),
        ("Roll", "The roll" if words.dice else "The score", [method.roll]),
        ("Result", "The result", [method.result]),
    ]
    if "Damage" in report.fields:
        steps.append(("Damage", "The damage", [method.damage]))
    told = Report(report.title, footer=report.footer, tone=report.tone, headline=report.headline)
    for number, (field, heading, lines) in enumerate(steps, 1):
        figure = f": {'; '.join(report.fields[field].splitlines())}" if field in report.fields else ""
        told.say("", bold(f"{number}. {heading}{figure}"), *filter(None, lines))
    told.say(*after)
    if gm:
        told.fields = report.fields
    else:
        told.say(*(f"{name}: {value}" for name, value in report.fields.items() if name not in _IN_STEPS))
    return _with_meanings(told.view(gm=gm), game)


def _with_meanings(report: Report, game: Game) -> Report:
    if terms := terms_in(report, game):
        report.say("", bold("The book's terms"), *(f"{term.spelt_out}: {term.about}" for term in terms))
    return report
