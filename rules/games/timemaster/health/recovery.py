"""Getting Stamina, Willpower and wound boxes back."""

from rules.data import load_catalog
from rules.games.timemaster import PACKAGE
from rules.games.timemaster.character.abilities import has, recovery_rate, wound_boxes
from rules.games.timemaster.health import body
from rules.games.timemaster.health.body import ROUND, Body
from rules.plugin.contract.conditions import DAY, HOUR
from rules.plugin.contract.recovery import RecoveryRules
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier, NamedModifier, named
from rules.report import Report
from rules.text import listing, plural

WOUNDS_A_DAY, WILLPOWER_AN_HOUR = 2, 10


def regain_stamina(sheet: Sheet, points: int) -> int:
    """Give back up to so many points, and say how many."""
    before = body.stamina(sheet)
    body.set_stamina(sheet, before + points)
    return body.stamina(sheet) - before


def heal_wounds(sheet: Sheet, wounds: int) -> int:
    hurt = sheet.part(Body)
    if body.is_dead(sheet):
        hurt.wounds = wound_boxes(sheet)
    healed = min(hurt.wounds, wounds)
    hurt.wounds -= healed
    if healed and not body.is_critical(sheet):
        hurt.crippled = hurt.treated = False
    return healed


class Recovery(RecoveryRules):
    care = load_catalog(PACKAGE, "data/health.toml", "kind_of_care", NamedModifier)

    def rest(self, scene: Scene, sheet: Sheet, seconds: int, care: tuple[Modifier, ...], report: Report) -> None:
        hurt = sheet.part(Body)
        gains = []
        if body.is_dead(sheet):
            return
        if hurt.stamina_lost and not body.is_collapsed(sheet) and has(sheet, "STA"):
            points = regain_stamina(sheet, sheet.periods("stamina", seconds, ROUND) * recovery_rate(sheet))
            gains += [sheet.secret(f"{points} Stamina", "Stamina")] if points else []
        if hurt.willpower_lost and not named(care, "awake"):
            points = min(hurt.willpower_lost, sheet.periods("willpower", seconds, HOUR) * WILLPOWER_AN_HOUR)
            hurt.willpower_lost -= points
            gains += [sheet.secret(f"{points} Willpower", "Willpower")] if points else []
        if hurt.wounds and not named(care, "no bed"):
            rate = WOUNDS_A_DAY * (2 if named(care, "medic") else 1)
            healed = heal_wounds(sheet, sheet.periods("wounds", seconds, DAY) * rate)
            gains += [plural(healed, "wound box", "wound boxes")] if healed else []
        for clock, lost in (("wounds", hurt.wounds), ("willpower", hurt.willpower_lost)):
            if not lost:
                sheet.clocks.pop(clock, None)
        if gains:
            report.say(f"{sheet.name} regains {listing(gains)}.")
