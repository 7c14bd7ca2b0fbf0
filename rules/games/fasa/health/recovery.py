"""The passing of time: natural healing, waking up, and the wait for first aid."""

from rules.data import load_catalog
from rules.games.fasa import PACKAGE
from rules.games.fasa.checks.levels import IMPOSSIBLE
from rules.games.fasa.health.body import (
    VITALS,
    Body,
    Vault,
    heal_rate,
    is_dying,
    is_machine,
    is_regenerating,
    max_op_end,
)
from rules.games.fasa.health.injury import FATIGUE_CLOCK, WOUND_CLOCK, can_wake, kill, mend, start_waking, wake
from rules.games.fasa.tables import throw
from rules.plugin.contract.conditions import DAY, HOUR
from rules.plugin.contract.recovery import RecoveryRules
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier, NamedModifier, named
from rules.report import Report
from rules.text import code

HALF_HOUR, QUARTER_HOUR = HOUR // 2, HOUR // 4
TREATED, MISTREATED = "under medical treatment", "not healing"
BEST_FACILITIES = 2


def first_aid_level(sheet: Sheet) -> int:
    """The difficulty of saving a dying patient, with a level more for each quarter of an hour's wait."""
    most = max_op_end(sheet)
    level_down_to = {-6: 5, -12: 6}
    level = next((level for limit, level in level_down_to.items() if most >= limit), 7)
    return level + sheet.part(Body).dying_for // QUARTER_HOUR


def elapse(scene: Scene, sheet: Sheet, seconds: int, report: Report) -> None:
    """Time passes, with or without rest."""
    body = sheet.part(Body)
    body.timers = {name: left - seconds for name, left in body.timers.items() if left > seconds}
    if is_dying(sheet):
        body.dying_for += seconds
        # Past the matrix's last column even in a TARDIS, no roll is left to make.
        if first_aid_level(sheet) - BEST_FACILITIES > IMPOSSIBLE:
            kill(sheet)
            report.say(f"Help has come too late for {sheet.name}.")
    elif body.unconscious and can_wake(sheet):
        start_waking(scene, sheet, report)
        body.wakes_in -= seconds
        if body.wakes_in <= 0:
            wake(sheet, report)


class Recovery(RecoveryRules):
    care = load_catalog(PACKAGE, "data/care.toml", "kind_of_care", NamedModifier)

    def held_back(self, sheet: Sheet) -> str:
        """A day's rest that nobody spelt out must not kill."""
        if is_dying(sheet):
            fix = f"Use {code('/fasa medic first-aid')}. To let them die, give a time."
            return f"{sheet.name} is dying, so no time passes for them. {fix}"
        if danger := sheet.condition("Cybermat", "Poison", "Disease"):
            fix = "To let it take its course, give a time."
            return f"The {danger.kind.lower()} could kill {sheet.name} within a day, so no time passes for them. {fix}"
        return ""

    def rest(self, scene: Scene, sheet: Sheet, seconds: int, care: tuple[Modifier, ...], report: Report) -> None:
        body = sheet.part(Body)
        wounds, temporary = body.wounds, body.temporary
        while seconds:
            stretch = min(seconds, _until_something_changes(sheet))
            heals = _heals(sheet)
            rates = _rates(sheet, care) if heals else (0, 0)
            elapse(scene, sheet, stretch, report)
            if heals:
                days = sheet.periods(WOUND_CLOCK, stretch, DAY) if body.wounds else 0
                halves = sheet.periods(FATIGUE_CLOCK, stretch, HALF_HOUR) if body.temporary else 0
                mend(sheet, wounds=days * rates[0], temporary=halves * rates[1])
            seconds -= stretch
        healed = {"wound": wounds - body.wounds, "temporary": temporary - body.temporary}
        if parts := [f"{points} {kind}" for kind, points in healed.items() if points]:
            report.say(sheet.secret(f"{sheet.name} heals {' and '.join(parts)} damage.", f"{sheet.name} heals."))
            if named(care, "healing drugs"):
                report.say(f"Minutes to wake from the drugs' coma: {throw(scene.dice, '2D6')}")


def _heals(sheet: Sheet) -> bool:
    if "END" not in sheet.stats or is_machine(sheet):
        return False
    return max_op_end(sheet) > 0 and not (VITALS.is_dead(sheet) or is_regenerating(sheet))


def _rates(sheet: Sheet, care: tuple[Modifier, ...]) -> tuple[int, int]:
    """Wounds healed in a day, and fatigue in half an hour."""
    timers = sheet.part(Body).timers
    rate = heal_rate(sheet)
    drugs = 3 if named(care, "healing drugs") else 1
    wounds = rate * (2 if TREATED in timers else 1)
    if MISTREATED in timers:
        wounds = 0
    elif sheet.condition("Radiation"):
        wounds = rate if any(Vault.of(each).inside for each in sheet.conditions) else 0
    else:
        wounds *= drugs
    return wounds, rate * drugs * (2 if named(care, "Zero Room") else 1)


def _until_something_changes(sheet: Sheet) -> int:
    body = sheet.part(Body)
    waits = list(body.timers.values())
    if _heals(sheet) and body.unconscious:
        if body.temporary:
            waits.append(HALF_HOUR - sheet.clocks.get(FATIGUE_CLOCK, 0))
        elif body.wounds and not can_wake(sheet):
            waits.append(DAY - sheet.clocks.get(WOUND_CLOCK, 0))
    return max(1, min(waits, default=10**12))
