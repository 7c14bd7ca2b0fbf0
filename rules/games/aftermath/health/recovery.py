"""Healing with time."""

from rules.data import load_catalog
from rules.games.aftermath import PACKAGE
from rules.games.aftermath.character.abilities import healing_rate
from rules.games.aftermath.combat.weapons import pick_up
from rules.games.aftermath.health.conditions import Effect
from rules.games.aftermath.health.harm import is_dead, mend
from rules.games.aftermath.health.hazards.fire import flames
from rules.games.aftermath.health.hazards.infection import is_infected
from rules.games.aftermath.state import Body, Stance
from rules.plugin.contract.conditions import DAY, HOUR, MINUTE, WEEK
from rules.plugin.contract.recovery import RecoveryRules
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier, NamedModifier, implied_modifier, named, total
from rules.report import Report
from rules.text import code, listing

_FIRST_AID_WITHIN = HOUR
"""Ruling: first aid is immediate if no rest of an hour has come between."""


class Recovery(RecoveryRules):
    care = load_catalog(PACKAGE, "data/circumstances.toml", "kind_of_care", NamedModifier)

    def held_back(self, sheet: Sheet) -> str:
        """What kills within minutes is not left to a day's rest that nobody spelt out."""
        smoke = [each for each in sheet.running("Smoke") if Effect.of(each).gloom]
        urgent = [
            *sheet.running("Bleeding", "Drowning", "Held breath"),
            *(fire.condition for fire in flames(sheet)),
            *smoke,
        ]
        if not urgent:
            return ""
        return (
            f"{urgent[0].kind} would kill {sheet.name}, so no time passes for them. "
            f"Use {code('/aftermath treat')} or {code('/condition remove')}. To let it run, give a time."
        )

    def rest(self, scene: Scene, sheet: Sheet, seconds: int, care: tuple[Modifier, ...], report: Report) -> None:
        body = sheet.part(Body)
        if is_dead(sheet):
            return
        sheet.part(Stance).posture = "standing"
        pick_up(sheet)
        if not (body.total or body.critical or body.lost):
            sheet.clocks.clear()
            body.fought = False
            return
        if seconds >= _FIRST_AID_WITHIN:
            body.fresh = 0
        if "HLH" not in sheet.stats:
            report.say(f"{sheet.name} needs a HLH score to heal.")
            return
        # Ruling: someone whose Health is gone still heals as the feeblest of the living do.
        rate = max(1, healing_rate(sheet))
        active = any(each.kind == "activity" for each in care)
        bruises = mend(sheet, subdual=rate * sheet.periods("subdual", seconds, HOUR if active else 10 * MINUTE))
        healed = [f"{bruises} subdual"] if bruises else []
        days, weeks = sheet.periods("lethal", seconds, DAY), sheet.periods("attributes", seconds, WEEK)
        if not is_infected(sheet):
            healed += self._heal_by_day(sheet, days, rate, care, report)
        body.fought = body.fought and not days
        if not sheet.running("Disease", "Poison"):
            healed += _regain(body, weeks * (max(0, rate + total(care, "", "activity", "care", "therapy")) // 2))
        if healed:
            report.say(f"{sheet.name} recovers{sheet.secret(f' {listing(healed)}', '')}.")

    def _heal_by_day(self, sheet: Sheet, days: int, rate: int, care: tuple[Modifier, ...], report: Report) -> list[str]:
        """A day on which they fought heals less, whether or not anyone says so."""
        fought = days and sheet.part(Body).fought and not named(care, "combat")
        first_day = (*care, implied_modifier(self.care, "combat")) if fought else care
        if fought:
            report.say(f"{sheet.name} has fought, so the first day heals 1 less.")
        rates = [max(0, rate + total(each, "", "activity", "care", "wounds")) for each in (first_day, care)]
        return _heal_wounds(sheet, days, *rates)


def _heal_wounds(sheet: Sheet, days: int, first_rate: int, later_rate: int) -> list[str]:
    """Lethal and critical damage share the rate, and an odd point is lost."""
    body = sheet.part(Body)
    lethal = 0
    critical = 0
    for day in range(days):
        rate = later_rate if day else first_rate
        share = rate // 2 if body.lethal and body.critical else rate
        if (day and not share) or not (body.lethal or body.critical):
            break
        lethal += mend(sheet, lethal=share)
        critical += mend(sheet, critical=share)
    return [f"{points} {kind}" for kind, points in (("lethal", lethal), ("critical", critical)) if points]


def _regain(body: Body, points: int) -> list[str]:
    """Ruling: each attribute recovers at the full weekly rate."""
    regained = [f"{min(points, lost)} {name}" for name, lost in body.lost.items() if points]
    body.lost = {name: lost - points for name, lost in body.lost.items() if lost > points}
    return regained
