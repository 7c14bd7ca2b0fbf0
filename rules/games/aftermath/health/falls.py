"""Falling over, falling from a height, being knocked back, and one mass striking another."""

from fractions import Fraction
from math import floor

from rules.games.aftermath.character.abilities import helpless
from rules.games.aftermath.checks.arithmetic import Handful, Number
from rules.games.aftermath.checks.rolls import Rolls
from rules.games.aftermath.combat.criticals import roll_critical, suffer
from rules.games.aftermath.combat.defence import GAITS
from rules.games.aftermath.combat.hit_location import locate
from rules.games.aftermath.combat.movement import shift_ranges
from rules.games.aftermath.health.harm import check_shock
from rules.games.aftermath.health.incapacitation import daze, knocked_out
from rules.games.aftermath.state import FightState, Stance
from rules.plugin.combat.blasts import knock_back
from rules.plugin.model.positions import moved
from rules.plugin.model.sheet import Sheet


def tumble(rolls: Rolls, sheet: Sheet, bonus: int = 0) -> None:
    sheet.part(Stance).posture = "prone"
    if helpless(sheet):
        return
    rolls.say(f"{sheet.name} falls prone.")
    grade = rolls.graded(sheet, "HLH", "on landing", bonus)
    if grade == "disaster":
        sheet.impose(knocked_out(rolls, sheet))
    elif grade != "critical":  # Ruling: a plain failure has no stated result, so it dazes as the AST does.
        daze(rolls, sheet)


def fall(rolls: Rolls, sheet: Sheet, metres: int) -> int:
    """Give the damage done."""
    tumble(rolls, sheet)
    if metres <= 2:
        return 0
    points = rolls.total("Subdual damage", Handful(metres // 2, 10))
    effect = roll_critical(rolls, sheet, metres // 2) if rolls.chance("Critical", metres, 20) else ""
    location = locate(rolls, sheet) if effect in ("disable", "trauma", "lethal") else 0
    suffer(rolls, sheet, effect, location, points, "S")
    check_shock(rolls, sheet, points)
    return points


def unseat(rolls: Rolls, sheet: Sheet, metres: int) -> None:
    """The horse's metres a phase count as the height."""
    sheet.part(Stance).gait = ""
    rolls.say(f"{sheet.name} is thrown.")
    fall(rolls, sheet, metres)


def stop(rolls: Rolls, sheet: Sheet, effect: Number) -> int:
    """A Stopping result. Give the metres of knock-back."""
    if effect < 1 and not rolls.chance("Stopping", floor(Fraction(effect) * 100), 100, secret=sheet.npc):
        return 0
    metres = rolls.total(f"{sheet.name} is knocked back, in metres", Handful(2, 3))
    if rolls.scene.fight and (fighter := rolls.scene.fighter(sheet)):
        fighter.part(FightState).run_up = 0
        if rolls.scene.ground:
            moved(rolls.scene.fight, fighter)
        else:  # Ruling: with no map, they go back from every foe.
            shift_ranges(rolls.scene.fight, fighter, metres)
    knock_back(rolls.scene, sheet, metres, "1 m")
    if helpless(sheet) or sheet.part(Stance).posture == "prone":
        return metres
    if effect > 10 or not rolls.footing(sheet, "DFT", critical=effect > 5):
        tumble(rolls, sheet)
    return metres


def keep_seat(rolls: Rolls, rider: Sheet) -> None:
    gait = rider.part(Stance).gait
    if gait and not rolls.skill(rider, "Beast Riding"):
        unseat(rolls, rider, GAITS[gait])


def bash(rolls: Rolls, sheet: Sheet, difference: int, *, secret: bool) -> bool:
    """The difference in mass is both the chance in 20 and the effect number."""
    if not rolls.chance("Bash", difference, 20, secret=secret):
        return False
    if sheet.part(Stance).gait:
        keep_seat(rolls, sheet)
    else:
        stop(rolls, sheet, difference)
    return True
