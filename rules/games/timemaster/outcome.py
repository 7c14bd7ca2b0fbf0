"""The `Damage` and `Status` fields, for one victim or several."""

from collections.abc import Sequence

from rules.games.timemaster.counters import counter
from rules.games.timemaster.harm import Harm
from rules.games.timemaster.sheet import SHEET
from rules.plugin.sheet import Sheet
from rules.report import Report


def show_harm(report: Report, victims: Sequence[tuple[Sheet, Harm]]) -> Report:
    def tagged(text: object, sheet: Sheet) -> str:
        return f"{text} ({sheet.name})" if len(victims) > 1 else str(text)

    if people := [tagged(harm, sheet) for sheet, harm in victims if not counter(sheet)]:
        report.show("Damage", "\n".join(people))
    if victims:
        report.show("Status", "\n".join(tagged(SHEET.status_text(sheet), sheet) for sheet, _ in victims))
    return report


def show_results(report: Report, results: Sequence[str]) -> None:
    if results:
        report.show("Result", f"success ({', '.join(results)})")
