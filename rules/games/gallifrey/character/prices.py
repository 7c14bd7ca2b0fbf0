"""Omega Points, and what growth costs in them. Ruling: the text has no prices, so these are from the game's wiki."""

from rules.errors import Refusal
from rules.games.gallifrey.character.sheet import ASPECTS, OMEGA_POINTS
from rules.games.gallifrey.state import USUAL_DEFEATS
from rules.plugin.contract.cards import DeckRules
from rules.plugin.model.sheet import Sheet, Value
from rules.report import Report
from rules.text import listing, plural

CARD = 3
EXTRAS = f"On top of that, a step up costs twice an Aspect's new score or once a Science's, and a changed card {CARD}."


def of_regenerating(sheet: Sheet) -> int:
    return max(sheet.number(aspect, 0) for aspect in ASPECTS)


def of_raising(name: str, old: Value, new: Value) -> int:
    """Each step is paid for in turn. Edges, which are words, have no price."""
    if name == OMEGA_POINTS or not (isinstance(old, int) and isinstance(new, int)):
        return 0
    return sum(range(old + 1, new + 1)) * (2 if name in ASPECTS else 1)


def charge(sheet: Sheet, bill: dict[str, int], report: Report, *, pay: bool) -> None:
    """Show a bill, and take it if asked to."""
    total = sum(bill.values())
    items = ", ".join(f"{price} for {what}" for what, price in bill.items() if price)
    report.show(
        "Price", sheet.secret(f"{plural(total, 'Omega Point')}{'' if pay else ', not taken'}: {items or 'free'}")
    )
    if pay:
        spend(sheet, total, report)


def spend(sheet: Sheet, cost: int, report: Report) -> None:
    points = sheet.number(OMEGA_POINTS, 0)
    if cost > points:
        raise Refusal(f"{sheet.name} has {plural(points, 'Omega Point')}, not {cost}. Earn more first.")
    sheet.stats[OMEGA_POINTS] = points - cost
    report.show(OMEGA_POINTS, sheet.secret(f"{points - cost} ({cost} spent)"))


class TimeDeck(DeckRules):
    def describe_threat(self, threat: str) -> str:
        return f"fights {listing(USUAL_DEFEATS[threat], 'or')}"

    def decline_insight(self, sheet: Sheet, report: Report) -> None:
        points = sheet.number(OMEGA_POINTS, 0) + 1
        sheet.stats[OMEGA_POINTS] = points
        report.say("The gamemaster declines, and pays an Omega Point.").show(OMEGA_POINTS, sheet.secret(points))
