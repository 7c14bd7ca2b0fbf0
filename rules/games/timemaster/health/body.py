"""A character's wounds, Stamina and Willpower as they stand."""

from typing import ClassVar

from pydantic import NonNegativeInt

from rules.games.timemaster.character.abilities import ability, has, wound_boxes
from rules.plugin.combat.vitals import Status
from rules.plugin.contract.conditions import Progress
from rules.plugin.model.parts import Part
from rules.plugin.model.sheet import Condition, Sheet, Value

UNCONSCIOUS, COMA, ASLEEP = "Unconscious", "Coma", "Asleep"
ENTANGLED, NETTED, SLOWED, BURNING = "Entangled", "Netted", "Slowed", "Burning"
PAINLESS, ADAPTED, SHIELDED, DOMINATED = "Ignoring pain", "Adaptation", "Shielded", "Dominated"

BLOWN, WINDED = "Horse blown", "Horse winded"

ROUND = 5
CRITICAL_BOXES = 3
BROKEN_WILL = 20


class Body(Part):
    key: ClassVar[str] = "timemaster.body"
    wounds: NonNegativeInt = 0
    stamina_lost: NonNegativeInt = 0
    willpower_lost: NonNegativeInt = 0
    treated: bool = False
    """A doctor has dulled the pain of a critical wound or a crippled arm."""
    crippled: bool = False
    """The weapon arm or hand has taken a crippling wound."""


class Adaptation(Progress):
    bonus: int = 0


def impose(sheet: Sheet, kind: str, seconds: int, **numbers: Value) -> None:
    sheet.impose(Condition(kind=kind, every=seconds, numbers=numbers))


def has_boxes(sheet: Sheet) -> bool:
    return has(sheet, "STA") or "Boxes" in sheet.stats


def boxes_left(sheet: Sheet) -> int:
    return wound_boxes(sheet) - sheet.part(Body).wounds


def is_dead(sheet: Sheet) -> bool:
    return has_boxes(sheet) and boxes_left(sheet) <= 0


def is_critical(sheet: Sheet) -> bool:
    return has_boxes(sheet) and sheet.part(Body).wounds > 0 and boxes_left(sheet) <= CRITICAL_BOXES


def is_collapsed(sheet: Sheet) -> bool:
    return is_dead(sheet) or sheet.condition(UNCONSCIOUS, COMA) is not None


def is_senseless(sheet: Sheet) -> bool:
    return is_collapsed(sheet) or sheet.condition(ASLEEP) is not None


def is_helpless(sheet: Sheet) -> bool:
    return is_senseless(sheet) or sheet.condition(ENTANGLED) is not None


def feels_pain(sheet: Sheet) -> bool:
    return not sheet.part(Body).treated and sheet.condition(PAINLESS) is None


def stamina(sheet: Sheet) -> int:
    """Whoever comes round has at least 1 point, however they were woken."""
    return max(ability(sheet, "STA") - sheet.part(Body).stamina_lost, 0 if is_collapsed(sheet) else 1)


def set_stamina(sheet: Sheet, points: int) -> None:
    sheet.part(Body).stamina_lost = max(0, ability(sheet, "STA") - max(0, points))


def willpower(sheet: Sheet) -> int:
    return max(0, ability(sheet, "WPR") - sheet.part(Body).willpower_lost)


def set_willpower(sheet: Sheet, points: int) -> None:
    sheet.part(Body).willpower_lost = max(0, ability(sheet, "WPR") - max(0, points))


def is_broken(sheet: Sheet) -> bool:
    """Willpower has dropped so far that the character will not fight."""
    return sheet.part(Body).willpower_lost > 0 and has(sheet, "WPR") and willpower(sheet) <= BROKEN_WILL


def status(sheet: Sheet) -> Status:
    if is_dead(sheet):
        return Status("dead", _figures(sheet), out=True, dead=True)
    if is_senseless(sheet):
        return Status("unconscious", _figures(sheet), out=True)
    body = sheet.part(Body)
    if is_critical(sheet):
        words = "critically wounded"
    elif body.wounds:
        words = "wounded"
    else:
        words = "battered" if body.stamina_lost else "unhurt"
    if is_broken(sheet):
        words += ", fleeing" if willpower(sheet) else ", confused"
    return Status(words, _figures(sheet), hurt=bool(body.wounds or body.stamina_lost))


def _figures(sheet: Sheet) -> str:
    """Only what is below its best, to keep the tracker's lines short."""
    body = sheet.part(Body)
    figures = []
    if body.stamina_lost and has(sheet, "STA"):
        figures.append(f"STA {stamina(sheet)}/{ability(sheet, 'STA')}")
    if body.wounds and has_boxes(sheet):
        figures.append(f"wounds {body.wounds}/{wound_boxes(sheet)}")
    if body.willpower_lost and has(sheet, "WPR"):
        figures.append(f"WPR {willpower(sheet)}/{ability(sheet, 'WPR')}")
    return ", ".join(figures)


def personality(sheet: Sheet) -> int:
    """PER with any Adaptation that has taken hold. Skills and talents do not feel it."""
    adapted = sheet.condition(ADAPTED)
    return ability(sheet, "PER") + (Adaptation.of(adapted).bonus if adapted and adapted.steps else 0)
