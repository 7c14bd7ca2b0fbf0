"""Every condition that runs over time, and the rules for strange air, gravity, radiation and cybermats."""

from functools import partial

from rules.games.fasa.checks.ratings import save
from rules.games.fasa.health.body import VITALS, Air, Body, Vault, is_dying, is_gallifreyan, is_regenerating, max_op_end
from rules.games.fasa.health.injury import roll_wound, save_against_fatigue
from rules.games.fasa.health.sickness import DRUGS, SICKNESSES, Timed, need_flesh
from rules.names import Catalog
from rules.plugin.contract.conditions import DAY, HOUR, Affliction
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Condition, Sheet, Value
from rules.plugin.parsing.numbers import Numbers
from rules.report import Report

BREATHLESS = 12
LINES_TOLD = 20


class Exposure(Numbers):
    damage: Value = ""


def _breathe(kind: str, scene: Scene, sheet: Sheet, numbers: Numbers, report: Report) -> Condition | None:
    need_flesh(sheet)
    if is_gallifreyan(sheet):
        report.say(f"{sheet.name} has a respiratory bypass, and is not troubled.")
        return None
    report.say(f"An END save every two hours, and every END save as if MAX OP END were {BREATHLESS} lower.")
    return Condition(kind=kind, every=2 * HOUR, numbers=Air(breathless=BREATHLESS).stored())


def _weigh(kind: str, scene: Scene, sheet: Sheet, numbers: Timed, report: Report) -> Condition:
    """The book says only that saves come more often. Without a time they come every two hours, as for air."""
    return Condition(kind=kind, every=numbers.seconds or 2 * HOUR)


def _if_room(report: Report) -> Report:
    """A long rest makes many saves, and only the first are worth reading."""
    return report if len(report.lines) < LINES_TOLD else Report("")


def _labour(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
    if VITALS.can_act(sheet):
        save_against_fatigue(scene, sheet, f"in {condition.kind.lower()}", _if_room(report))
    return True


def _stumble(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
    if "DEX" in sheet.stats and VITALS.can_act(sheet):
        save(scene, sheet, "DEX", "to keep their footing", _if_room(report))
    return True


def _irradiate(scene: Scene, sheet: Sheet, numbers: Exposure, report: Report) -> Condition:
    need_flesh(sheet)
    if numbers.damage != "":
        roll_wound(scene, sheet, str(numbers.damage), report)
    report.say("Wounds will heal only in the cell regeneration vault.")
    return Condition(kind="Radiation", every=DAY)


def _hurts(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
    return sheet.part(Body).wounds > 0


def _enter(scene: Scene, sheet: Sheet, numbers: Numbers, report: Report) -> Condition:
    need_flesh(sheet)
    sheet.number("END")
    report.say("An END save every twelve hours, to bear the pain.")
    return Condition(kind="Cell vault", every=12 * HOUR, note="inside", numbers=Vault(inside=True).stored())


def _bear_vault(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
    """A failure inside means twelve hours out, and each failure outside six more."""
    if not sheet.part(Body).wounds:
        return False
    inside = save(scene, sheet, "END", "to bear the vault", _if_room(report)).passed
    condition.every = (12 if inside or Vault.of(condition).inside else 6) * HOUR
    condition.numbers = Vault(inside=bool(inside)).stored()
    condition.note = "inside" if inside else "recovering outside"
    return True


def _bite(scene: Scene, sheet: Sheet, report: Report) -> bool:
    roll_wound(scene, sheet, "1D6", report, f"A cybermat bites {sheet.name}")
    return not sheet.part(Body).dead


def _latch(scene: Scene, sheet: Sheet, numbers: Numbers, report: Report) -> Condition | None:
    return Condition(kind="Cybermat", every=10) if _bite(scene, sheet, report) else None


def _gnaw(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
    alive = is_dying(sheet) or (max_op_end(sheet) > 0 and not is_regenerating(sheet))
    return alive and _bite(scene, sheet, report)


_AIR = "An END save against fatigue every two hours, and weaker END saves"
_gravity = partial(Affliction, example="hours 2", numbers=Timed)
_plain = partial(Affliction, example="", numbers=Numbers)
_HAZARDS = [
    _plain("Thin air", _AIR, start=partial(_breathe, "Thin air"), step=_labour),
    _plain("Thick air", _AIR, start=partial(_breathe, "Thick air"), step=_labour),
    _gravity("High gravity", "Regular END saves against fatigue", start=partial(_weigh, "High gravity"), step=_labour),
    _gravity("Low gravity", "Regular DEX saves", start=partial(_weigh, "Low gravity"), step=_stumble),
    Affliction("Radiation", "Wounds heal only in the cell vault", "damage 2D6", _irradiate, _hurts, numbers=Exposure),
    Affliction("Cell vault", "Lets radiation heal, if it can be borne", "", _enter, _bear_vault, ("vault",), Numbers),
    _plain("Cybermat", "1D6 damage each round until it is pulled off", start=_latch, step=_gnaw),
]
AFFLICTIONS = Catalog("condition", [*SICKNESSES, *DRUGS, *_HAZARDS])
