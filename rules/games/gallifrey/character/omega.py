"""Omega Points, and the rest of what this game adds to the Time Deck."""

from rules.games.gallifrey.state import USUAL_DEFEATS
from rules.plugin.contract.cards import DeckRules
from rules.plugin.model.sheet import Sheet
from rules.report import Report
from rules.text import listing

OMEGA_POINTS = "Omega Points"


class TimeDeck(DeckRules):
    def describe_threat(self, threat: str) -> str:
        return f"fights {listing(USUAL_DEFEATS[threat], 'or')}"

    def decline_insight(self, sheet: Sheet, report: Report) -> None:
        points = sheet.number(OMEGA_POINTS, 0) + 1
        sheet.stats[OMEGA_POINTS] = points
        report.say("The gamemaster declines, and pays an Omega Point.").show(OMEGA_POINTS, sheet.secret(points))
