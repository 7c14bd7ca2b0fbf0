"""The symptoms that strike when something else happens. Those that only lower scores are in `impairments`."""

from rules.games.aftermath.character.abilities import helpless
from rules.games.aftermath.checks.rolls import Rolls
from rules.games.aftermath.health.impairments import symptoms
from rules.games.aftermath.health.incapacitation import resist_shock, vomit
from rules.plugin.model.sheet import Condition, Sheet


def suffering(sheet: Sheet, symptom: str) -> Condition | None:
    """The disease that gives this symptom."""
    return next((condition for condition in sheet.conditions if symptom in symptoms(condition)), None)


def faint(rolls: Rolls, sheet: Sheet) -> None:
    if (disease := suffering(sheet, "fainting")) and not helpless(sheet):
        resist_shock(rolls, sheet, "against fainting", -disease.number("virulence"))


def retch(rolls: Rolls, sheet: Sheet) -> None:
    if suffering(sheet, "nausea") and not helpless(sheet) and not rolls.save(sheet, "HLH", "against nausea"):
        vomit(rolls, sheet)


def sore_at(sheet: Sheet, location: int) -> str:
    """`lesions` or `ulceration`, if a disease has left either there."""
    key = f"sore {location}"
    return next((str(each.numbers[key]) for each in sheet.conditions if key in each.numbers), "")
