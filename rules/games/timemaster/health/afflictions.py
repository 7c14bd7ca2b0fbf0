"""Conditions that run over time."""

from typing import Any, Literal

from pydantic import Field, NonNegativeInt, create_model

from rules.data import NamedRow, load_rows, read_toml
from rules.games.timemaster import PACKAGE
from rules.games.timemaster.combat.attacks.defence import Defence
from rules.games.timemaster.health import body
from rules.games.timemaster.health.body import ROUND
from rules.games.timemaster.health.harm import Harm, ability_passes, die, face_death, stamina_passes, suffer
from rules.games.timemaster.health.hazards import catastrophe
from rules.names import Catalog
from rules.plugin.contract.conditions import DAY, MINUTE, Affliction, Progress
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Condition, Sheet
from rules.plugin.parsing.numbers import Numbers
from rules.report import Report
from rules.text import code, plural, veil

POISON = "Poison"
STAGES: list[str] = read_toml(PACKAGE, "data/health.toml")["stages_of_domination"]
_SECONDS = {"rounds": ROUND, "minutes": MINUTE, "days": DAY}
_FOR_GOOD = 3650 * DAY


class Listed(NamedRow):
    """A condition as the data file gives it."""

    unit: Literal["rounds", "minutes", "days"] = "rounds"
    numbers: dict[str, int] = Field(default_factory=dict)
    """Those that may be typed, with their defaults."""
    example: str = ""
    die: int = 0
    """The die that gives its length, where none is typed."""
    ending: str = ""
    wounds: int = 0
    cause: str = ""

    def start(self, scene: Scene, sheet: Sheet, typed: Numbers, report: Report) -> Condition:
        """It steps after one `unit`, or after the number of them that it takes."""
        numbers = typed.model_dump()
        count = numbers.pop(self.unit, 1) or self.numbers[self.unit] or scene.dice.die(self.die)
        if self.ending:
            report.say(veil(f"It lasts {plural(count, self.unit[:-1])}.", ""))
        note = STAGES[0] if self.name == body.DOMINATED else ""
        return Condition(kind=self.name, every=count * _SECONDS[self.unit], numbers=numbers, note=note)

    def step(self, scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
        """One with an `ending` is over. Any other deals its wounds."""
        if self.ending:
            report.say(f"{sheet.name} {self.ending}.")
            return False
        report.say(f"{sheet.name} takes {self.wounds} wounds from {self.cause}.")
        suffer(scene, sheet, Harm(wounds=self.wounds), report)
        return not body.is_dead(sheet)


class Dose(Progress):
    minutes: NonNegativeInt = 0
    wounds: NonNegativeInt = 0
    stamina: NonNegativeInt = 0


def _poison(scene: Scene, sheet: Sheet, typed: Numbers, report: Report) -> Condition | None:
    """It kills unless `wounds` or `stamina` say otherwise. The book gives no delay, so there is none unless asked."""
    dose = Dose(**typed.model_dump())
    if stamina_passes(scene, sheet, report, ("shrugs off the poison", "is poisoned")):
        return None
    poison = Condition(kind=POISON, every=max(1, dose.minutes * MINUTE), numbers=dose.stored())
    if not dose.minutes:
        _poison_works(scene, sheet, poison, report)
        return None
    report.say(f"An antidote is needed in time: {code('/timemaster treat')}.")
    return poison


def _poison_works(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
    dose = Dose.of(condition)
    harm = Harm(dose.stamina, dose.wounds)
    if harm == Harm():
        face_death(scene, sheet, report)
    else:
        report.say(f"The poison costs {sheet.name} {harm}.")
        suffer(scene, sheet, harm, report)
    return False


def _netted(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
    if condition.steps > 2:
        report.say(f"{sheet.name} is out of the net.")
        return False
    ability_passes(scene, sheet, "AGL", report, ("is upright in the net", "is on the ground in the net"))
    return True


def _afloat(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
    if condition.steps == 1:
        ability_passes(scene, sheet, "LCK", report, ("finds something to swim on with", "can only drift"))
        return True
    if ability_passes(scene, sheet, "LCK", report, ("gets out of the water", "drowns")) is False:
        die(sheet, report)
    return False


def _exposed(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
    catastrophe(scene, sheet, 99, report, Defence(5, "exposure"))
    return not body.is_dead(sheet)


def _adapting(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
    if condition.steps == 1:
        condition.note = f"PER +{body.Adaptation.of(condition).bonus}"
        condition.every = _FOR_GOOD
        report.say(f"{sheet.name} has adapted: {condition.note}.")
    return True


def _dominating(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
    if 0 <= condition.steps < len(STAGES):
        condition.note = STAGES[condition.steps]
        report.say(veil(f"{sheet.name} is dominated at {condition.note}.", ""))
    else:
        condition.every = _FOR_GOOD
    return True


_OWN_STEPS = {
    "Exposure": _exposed,
    POISON: _poison_works,
    "Afloat": _afloat,
    body.NETTED: _netted,
    body.ADAPTED: _adapting,
    body.DOMINATED: _dominating,
}


def _affliction(row: Listed) -> Affliction:
    fields: dict[str, Any] = {name: (NonNegativeInt, default) for name, default in row.numbers.items()}
    numbers = create_model("Numbers", __base__=Numbers, **fields)
    start = _poison if row.name == POISON else row.start
    return Affliction(row.name, row.about, row.example, start, _OWN_STEPS.get(row.name, row.step), row.aliases, numbers)


AFFLICTIONS = Catalog("condition", map(_affliction, load_rows(PACKAGE, "data/health.toml", "condition", Listed)))
