"""The abilities that follow from a character's attributes."""

from fractions import Fraction
from math import floor

from rules.games.aftermath.character.build import personal_encumbrance
from rules.games.aftermath.character.encumbrance import carried
from rules.games.aftermath.checks.arithmetic import nearest
from rules.games.aftermath.health.conditions import reading
from rules.games.aftermath.health.impairments import effective, effective_group, impairments
from rules.games.aftermath.health.locations import is_vital
from rules.games.aftermath.state import Body, Stance
from rules.plugin.model.sheet import Sheet

HUMAN_SHOCK_FACTOR = 10


def bap(sheet: Sheet) -> int:
    return effective(sheet, "SPD") // 2


def mna(sheet: Sheet) -> int:
    return effective_group(sheet, "DFT")


def phases_consumed(base_phase: int, actions: int) -> int:
    """Ruling: an action takes at least one phase."""
    return max(1, base_phase // actions if actions else 2 * base_phase)


def pca(sheet: Sheet) -> int:
    return phases_consumed(bap(sheet), mna(sheet))


def cda(sheet: Sheet) -> int:
    return nearest(effective(sheet, "DFT") + effective(sheet, "SPD"), 20)


def bma(sheet: Sheet) -> Fraction:
    stiff = max((each.cut for each in impairments(sheet) if "BMA" in each.targets), default=0)
    return Fraction(100 - stiff, 100 if mna(sheet) else 200)


def healing_rate(sheet: Sheet) -> int:
    return effective_group(sheet, "HLH")


def learning_rate(sheet: Sheet) -> int:
    return effective_group(sheet, "WT")


def skill_quota(sheet: Sheet) -> int:
    return sheet.number("WT") + sheet.number("WL")


def is_personality(sheet: Sheet) -> bool:
    return not sheet.npc or bool(sheet.number("Personality", 0))


def shock_factor(sheet: Sheet) -> int:
    base = sheet.number("Given SF", HUMAN_SHOCK_FACTOR)
    return base + healing_rate(sheet) if is_personality(sheet) and "HLH" in sheet.stats else base


def helpless(sheet: Sheet) -> str:
    """Why the character cannot act, in a word, or nothing if they can."""
    body = sheet.part(Body)
    if body.state != "dead" and any(is_vital(sheet, location) for location in body.critical):
        return "comatose"
    return body.state or next((each.out for each in map(reading, sheet.conditions) if each.out), "")


def is_limp(sheet: Sheet) -> bool:
    return helpless(sheet) in ("unconscious", "comatose", "dead")


def posture(sheet: Sheet) -> str:
    """Ruling: the unconscious lie prone."""
    return "prone" if is_limp(sheet) else sheet.part(Stance).posture


def mass(sheet: Sheet, *, charging: bool = False, struggling: bool = False) -> int:
    own = sheet.number("Given Mass", 0) or personal_encumbrance(sheet)
    awake = 2 if struggling else 1
    total = floor(own * (Fraction(3, 2) if is_limp(sheet) else awake) + carried(sheet) / 3)
    return total * 3 // 2 if charging else total


def daily_travel(sheet: Sheet) -> int:
    return 10 + effective(sheet, "SPD")
