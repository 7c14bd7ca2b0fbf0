"""A character's endurance, and what has happened to it."""

from typing import ClassVar

from pydantic import Field, field_validator

from rules.games.fasa.character.skills import has_power
from rules.games.fasa.checks.levels import level_of
from rules.names import fold
from rules.plugin.combat.vitals import Status, Vitals
from rules.plugin.contract.conditions import Progress
from rules.plugin.model.parts import Part
from rules.plugin.model.sheet import Sheet

INACT_SAVE, UNC_THRESH = 12, 6
BEYOND_AID = -31
REGENERATIONS = 12
MOST_TEMPORARY = 5000


class Body(Part):
    key: ClassVar[str] = "fasa.body"
    wounds: int = Field(default=0, ge=0)
    temporary: int = Field(default=0, ge=0)
    stun: int = Field(default=0, ge=0)
    """The share of the temporary damage that goes on waking."""
    unconscious: bool = False
    wakes_in: int = Field(default=0, ge=0)
    """Seconds, or 0 while the count has not begun."""
    dying_for: int = Field(default=0, ge=0)
    """Seconds since MAX OP END reached zero."""
    dead: bool = False
    declined: bool = False
    """Whether a Time Lord has chosen not to regenerate from these wounds."""
    stance: str = Field(default="", pattern="^(dodge|parry|duck|)$")
    timers: dict[str, int] = Field(default_factory=dict)
    """Seconds left of things that pass by themselves, such as a doctor's care."""
    treatments: int = 0
    """Failed attempts at medical treatment since the last wound."""
    treated: bool = False
    faults: dict[str, int] = Field(default_factory=dict)
    """A K-9 unit's failed systems: 1 for a minor failure, 2 for a major one."""

    def collapse(self) -> None:
        """Fall unconscious, with no time set for waking."""
        self.unconscious = True
        self.wakes_in = 0

    @field_validator("temporary")
    @classmethod
    def _within_reason(cls, points: int) -> int:
        """An edited file may hold any number, and a sleeper's rest goes half an hour at a time."""
        return min(points, MOST_TEMPORARY)


class Drug(Progress):
    endurance: int = 0
    """What it adds to CURR OP END."""
    dose: str | None = None


class Air(Progress):
    breathless: int = 0
    """How much lower MAX OP END counts in an END save."""


class Vault(Progress):
    inside: bool = False


def max_op_end(sheet: Sheet) -> int:
    return 2 * sheet.number("END") - sheet.part(Body).wounds


def curr_op_end(sheet: Sheet) -> int:
    drugs = sum(Drug.of(condition).endurance for condition in sheet.conditions)
    return max_op_end(sheet) - sheet.part(Body).temporary + drugs


def op_end_level(score: int) -> int:
    """Operating endurance is on twice the scale of an attribute: the book has 12 as level III and 6 as level II."""
    return level_of(score // 2)


def heal_rate(sheet: Sheet) -> int:
    """Points of wounds in a day, and of fatigue in half an hour."""
    enhanced = any(has_power(sheet, name) for name in ("Enhanced END", "Unusual END"))
    return level_of(sheet.number("END")) * (4 if has_power(sheet, "Healing") else 1) * (2 if enhanced else 1)


def action_points(sheet: Sheet) -> int:
    return sheet.number("DEX") // 3 + 4


def _race(sheet: Sheet) -> str:
    return fold(str(sheet.stats.get("Race", ""))).replace(" ", "")


def is_gallifreyan(sheet: Sheet) -> bool:
    return _race(sheet) in ("gallifreyan", "timelord", "timelady") or "Regenerations Used" in sheet.stats


def differ_in_race(one: Sheet, other: Sheet) -> bool:
    """False where either sheet does not say."""
    races = {"gallifreyan" if is_gallifreyan(each) else _race(each) for each in (one, other)}
    return len(races) > 1 and "" not in races


def is_k9(sheet: Sheet) -> bool:
    return _race(sheet) == "k9"


def is_machine(sheet: Sheet) -> bool:
    return is_k9(sheet) or _race(sheet) == "robot"


def is_immobile(sheet: Sheet) -> bool:
    return "Mobility" in sheet.part(Body).faults


def can_regenerate(sheet: Sheet) -> bool:
    spent = sheet.number("Regenerations Used", 0) >= REGENERATIONS
    return is_gallifreyan(sheet) and not spent and not sheet.part(Body).declined


def is_failing(sheet: Sheet) -> bool:
    """Whether harm has brought them under the INACT SAVE, so that any action needs a save."""
    if "END" not in sheet.stats or is_machine(sheet):
        return False
    return min(max_op_end(sheet), curr_op_end(sheet)) < min(INACT_SAVE, 2 * sheet.number("END"))


def is_regenerating(sheet: Sheet) -> bool:
    body = sheet.part(Body)
    return bool(body.wounds) and not body.dead and max_op_end(sheet) <= 1 and can_regenerate(sheet)


def is_dying(sheet: Sheet) -> bool:
    if not sheet.part(Body).wounds or sheet.part(Body).dead or is_machine(sheet) or "END" not in sheet.stats:
        return False
    return max_op_end(sheet) <= 0 and not is_regenerating(sheet)


def status(sheet: Sheet) -> Status:
    body = sheet.part(Body)
    if not isinstance(sheet.stats.get("END"), int):
        return Status("dead" if body.dead else "unhurt", out=body.dead, dead=body.dead)
    most = max_op_end(sheet)
    figures = f"OP END {curr_op_end(sheet)}/{2 * sheet.number('END')}"
    if body.wounds and body.temporary:
        figures += f" ({most} when rested)"
    if body.dead:
        return Status("dead", figures, out=True, dead=True)
    if is_regenerating(sheet):
        return Status("regenerating", figures, out=True)
    if most <= 0:
        return Status("shut down" if is_machine(sheet) else "dying", figures, out=True)
    if body.unconscious:
        return Status("unconscious", figures, out=True)
    if is_failing(sheet):
        return Status("badly wounded" if body.wounds and most < INACT_SAVE else "exhausted", figures, hurt=True)
    if body.wounds:
        return Status("damaged" if is_machine(sheet) else "wounded", figures, hurt=True)
    return Status("tired" if body.temporary else "unhurt", figures)


VITALS = Vitals(status)
