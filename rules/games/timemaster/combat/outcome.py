"""The `Damage` and `Status` fields, for one victim or several."""

from collections.abc import Sequence

from rules.games.timemaster.character.sheet import SHEET
from rules.games.timemaster.combat.battle.counters import counter
from rules.games.timemaster.health.harm import Harm
from rules.plugin.model.results import Grade
from rules.plugin.model.sheet import Sheet
from rules.report import Report


def show_harm(report: Report, victims: Sequence[tuple[Sheet, Harm]]) -> Report:
    return SHEET.show_harm(report, [(sheet, None if counter(sheet) else harm) for sheet, harm in victims])


def show_results(report: Report, results: Sequence[str]) -> None:
    if results:
        report.show("Result", Grade(True, letters=", ".join(results)))
