"""The sentence that a check or an attack leads with. A game adds its own words with `Report.lead`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from rules.plugin.contract.game import Game
from rules.plugin.model.explanations import wording
from rules.plugin.model.sheet import Sheet
from rules.report import Report
from rules.text import is_veiled

_CHECKS = {
    "critical success": ("{} succeeds brilliantly.", "A brilliant success."),
    "average success": ("{} succeeds.", "Success."),
    "success": ("{} succeeds.", "Success."),
    "marginal success": ("{} just succeeds.", "A narrow success."),
    "stand-off": ("A stand-off: {} neither wins nor loses.", "A stand-off: neither side wins."),
    "failure": ("{} fails.", "Failure."),
    "critical failure": ("{} fails badly.", "A bad failure."),
}
"""For each outcome, the words with a name and without."""
_ATTACKS = {
    "critical success": "{attacker} lands a critical hit on {target}",
    "average success": "{attacker} hits {target}",
    "success": "{attacker} hits {target}",
    "marginal success": "{attacker} hits {target}",
    "stand-off": "{attacker} gains nothing on {target}",
    "failure": "{attacker} misses {target}",
    "critical failure": "{attacker} misses {target} badly",
}


def lead_check(report: Report, sheet: Sheet | None) -> None:
    """Put how the roll went before whatever the game has said of it."""
    if report.outcome in _CHECKS:
        named, nameless = _CHECKS[report.outcome]
        report.headline = f"{named.format(sheet.name) if sheet else nameless} {report.headline}".strip()


@dataclass(frozen=True)
class Before:
    """How someone was before an attack."""

    sheet: Sheet
    status: str

    @classmethod
    def of(cls, game: Game, sheet: Sheet) -> Self:
        return cls(sheet, game.sheet.status_text(sheet))


def lead_attack(report: Report, game: Game, attacker: Sheet, targets: Sequence[Before]) -> None:
    """Say who hit whom, unless the game has said it, and then how it leaves each target whom it changed."""
    changed = [each.sheet for each in targets if game.sheet.status_text(each.sheet) != each.status]
    if not report.headline and report.outcome in _ATTACKS:
        whom = targets[0].sheet.name if len(targets) == 1 else "the group"
        deed = _ATTACKS[report.outcome].format(attacker=attacker.name, target=whom)
        report.lead(f"{deed}{_damage(report, game, harmed=bool(changed)) if len(targets) == 1 else ''}.")
    if wording(game.package).tells_condition:
        report.lead(*(f"{sheet.name} is {game.sheet.status(sheet).condition}." for sheet in changed))


def _damage(report: Report, game: Game, *, harmed: bool) -> str:
    """The `Damage` field without its asides, as the end of a sentence."""
    shown = report.fields.get("Damage", "")
    if not shown or "\n" in shown or is_veiled(shown):
        return ""
    if shown.startswith("0"):
        return "" if harmed else ", but does no damage"
    return f" for {wording(game.package).damage.format(shown.partition(' (')[0])}"
