"""The sentence that a check or an attack leads with. A game adds its own words with `Report.lead`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from rules.plugin.combat.vitals import Status
from rules.plugin.contract.game import Game
from rules.plugin.model.explanations import wording
from rules.plugin.model.results import Damage, Grade
from rules.plugin.model.sheet import Sheet
from rules.report import Report


class _Words(NamedTuple):
    check: str
    nameless: str
    attack: str


_PLAINLY = {
    True: _Words("{} succeeds.", "Success.", "{attacker} hits {target}"),
    False: _Words("{} fails.", "Failure.", "{attacker} misses {target}"),
    None: _Words(
        "A stand-off: {} neither wins nor loses.",
        "A stand-off: neither side wins.",
        "{attacker} gains nothing on {target}",
    ),
}
"""By `Grade.passed`."""
_BY_DEGREE: dict[tuple[bool | None, str], _Words] = {
    (True, "critical"): _Words(
        "{} succeeds brilliantly.", "A brilliant success.", "{attacker} lands a critical hit on {target}"
    ),
    (True, "marginal"): _Words("{} just succeeds.", "A narrow success.", "{attacker} hits {target}"),
    (False, "critical"): _Words("{} fails badly.", "A bad failure.", "{attacker} misses {target} badly"),
}


def lead_check(report: Report, sheet: Sheet | None) -> None:
    """Put how the roll went before whatever the game has said of it."""
    if words := _words_for(report):
        report.headline = f"{words.check.format(sheet.name) if sheet else words.nameless} {report.headline}".strip()


@dataclass(frozen=True)
class Before:
    """How someone was before an attack."""

    sheet: Sheet
    health: tuple[Status, frozenset[str]]

    @classmethod
    def of(cls, game: Game, sheet: Sheet) -> Self:
        running = frozenset(each.kind for each in sheet.conditions if game.sheet.shows(each))
        return cls(sheet, (game.sheet.status(sheet), running))


def lead_attack(report: Report, game: Game, attacker: Sheet, targets: Sequence[Before]) -> None:
    """Say who hit whom, unless the game has said it, and then how it leaves each target whom it changed."""
    changed = [each.sheet for each in targets if Before.of(game, each.sheet).health != each.health]
    if not report.headline and (words := _words_for(report)):
        whom = targets[0].sheet.name if len(targets) == 1 else "the group"
        deed = words.attack.format(attacker=attacker.name, target=whom)
        report.lead(f"{deed}{_damage(report, game, harmed=bool(changed)) if len(targets) == 1 else ''}.")
    if wording(game.package).tells_condition:
        report.lead(*(f"{sheet.name} is {game.sheet.status(sheet).condition}." for sheet in changed))


def _words_for(report: Report) -> _Words | None:
    grade = report.value("Result", Grade)
    return _BY_DEGREE.get((grade.passed, grade.degree), _PLAINLY[grade.passed]) if grade else None


def _damage(report: Report, game: Game, *, harmed: bool) -> str:
    """As the end of a sentence."""
    damage = report.value("Damage", Damage)
    if damage is None:
        return ""
    if not damage.points:
        return "" if harmed else ", but does no damage"
    return f" for {wording(game.package).damage.format(damage.amount)}"
