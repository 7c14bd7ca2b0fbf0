"""Strange air, strange gravity, radiation and cybermats."""

from functools import partial

from rules.games.fasa.checks.ratings import save
from rules.games.fasa.health.body import Body, is_gallifreyan, status
from rules.games.fasa.health.injury import STRAIN, tire, wound
from rules.games.fasa.health.sickness import UNITS, given_seconds, need_flesh
from rules.games.fasa.tables import throw
from rules.plugin.contract.conditions import DAY, HOUR, Affliction
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Condition, Sheet, Value
from rules.plugin.parsing.pairs import take_only
from rules.report import Report

BREATHLESS = 12
LINES_TOLD = 20


def _breathe(kind: str, scene: Scene, sheet: Sheet, numbers: dict[str, Value], report: Report) -> Condition | None:
    need_flesh(sheet)
    take_only(numbers, [])
    if is_gallifreyan(sheet):
        report.say(f"{sheet.name} has a respiratory bypass, and is not troubled.")
        return None
    report.say(f"An END save every two hours, and every END save as if MAX OP END were {BREATHLESS} lower.")
    return Condition(kind=kind, every=2 * HOUR, numbers={"breathless": BREATHLESS})


def _weigh(kind: str, scene: Scene, sheet: Sheet, numbers: dict[str, Value], report: Report) -> Condition:
    """The book says only that saves come more often. Without a time they come every two hours, as for air."""
    take_only(numbers, [*UNITS])
    return Condition(kind=kind, every=given_seconds(numbers) or 2 * HOUR)


def _told(report: Report) -> Report:
    """A long rest makes many saves, and only the first are worth reading."""
    return report if len(report.lines) < LINES_TOLD else Report("")


def _labour(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
    report = _told(report)
    active = "END" in sheet.stats and not status(sheet).out
    if active and not save(scene, sheet, "END", f"in {condition.kind.lower()}", report).passed:
        tire(scene, sheet, STRAIN, report)
    return True


def _stumble(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
    if "DEX" in sheet.stats and not status(sheet).out:
        save(scene, sheet, "DEX", "to keep their footing", _told(report))
    return True


def _irradiate(scene: Scene, sheet: Sheet, numbers: dict[str, Value], report: Report) -> Condition:
    need_flesh(sheet)
    take_only(numbers, ["damage"])
    if "damage" in numbers:
        damage = throw(scene.dice, str(numbers["damage"]))
        wound(scene, sheet, damage.total, report.say(f"Damage: {damage}"))
    report.say("Wounds will heal only in the cell regeneration vault.")
    return Condition(kind="Radiation", every=DAY)


def _still_hurt(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
    return sheet.part(Body).wounds > 0


def _enter_vault(scene: Scene, sheet: Sheet, numbers: dict[str, Value], report: Report) -> Condition:
    need_flesh(sheet)
    take_only(numbers, [])
    sheet.number("END")
    report.say("An END save every twelve hours, to bear the pain.")
    return Condition(kind="Cell vault", every=12 * HOUR, note="inside", numbers={"inside": 1})


def _bear_vault(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
    """A failure inside means twelve hours out, and each failure outside six more."""
    if not sheet.part(Body).wounds:
        return False
    inside = save(scene, sheet, "END", "to bear the vault", _told(report)).passed
    condition.every = (12 if inside or condition.number("inside") else 6) * HOUR
    condition.numbers["inside"], condition.note = int(inside), "inside" if inside else "recovering outside"
    return True


def _bite(scene: Scene, sheet: Sheet, report: Report) -> bool:
    damage = throw(scene.dice, "1D6")
    wound(scene, sheet, damage.total, report.say(f"A cybermat bites {sheet.name}: {damage}"))
    return not sheet.part(Body).dead


def _latch(scene: Scene, sheet: Sheet, numbers: dict[str, Value], report: Report) -> Condition | None:
    take_only(numbers, [])
    return Condition(kind="Cybermat", every=10) if _bite(scene, sheet, report) else None


def _gnaw(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
    return status(sheet).condition not in ("dead", "regenerating", "shut down") and _bite(scene, sheet, report)


_AIR = "An END save against fatigue every two hours, and weaker END saves"
HAZARDS = [
    Affliction("Thin air", _AIR, "", partial(_breathe, "Thin air"), _labour),
    Affliction("Thick air", _AIR, "", partial(_breathe, "Thick air"), _labour),
    Affliction(
        "High gravity", "Regular END saves against fatigue", "hours 2", partial(_weigh, "High gravity"), _labour
    ),
    Affliction("Low gravity", "Regular DEX saves", "hours 2", partial(_weigh, "Low gravity"), _stumble),
    Affliction("Radiation", "Wounds heal only in the cell vault", "damage 2D6", _irradiate, _still_hurt),
    Affliction("Cell vault", "Lets radiation heal, if it can be borne", "", _enter_vault, _bear_vault, ("vault",)),
    Affliction("Cybermat", "1D6 damage each round until it is pulled off", "", _latch, _gnaw),
]
