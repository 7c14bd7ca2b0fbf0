"""Infected wounds, and gangrene."""

from rules.games.aftermath.checks.rolls import Rolls
from rules.games.aftermath.health.harm import kill
from rules.games.aftermath.health.impairments import known_drt
from rules.games.aftermath.health.numbers import Given
from rules.games.aftermath.state import Body, in_play
from rules.plugin.contract.conditions import DAY, Affliction
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Condition, Sheet, Value
from rules.report import Report
from rules.text import veil

GANGRENE_AT = 19
"""Ruling: the book gives gangrene's critical damage no location, so it goes to a foot unless one is named."""


def _dirty_wound(sheet: Sheet) -> Condition:
    """Its save falls a moment before the day's healing, which a failure prevents."""
    return Condition(kind="Dirty wound", every=max(1, DAY - sheet.clocks.get("lethal", 0) - 1), note="may turn bad")


def unsettled_wounds(sheet: Sheet) -> list[Condition]:
    """Dirty wounds whose save is yet to come."""
    return [wound for wound in sheet.running("Dirty wound") if not wound.steps]


def is_infected(sheet: Sheet) -> bool:
    festering = any(wound.number("infected") for wound in sheet.running("Dirty wound"))
    return festering or bool(sheet.running("Infection", "Gangrene"))


def expose(rolls: Rolls, sheet: Sheet) -> None:
    if not unsettled_wounds(sheet) and not sheet.running("Infection", "Gangrene"):
        sheet.conditions.append(_dirty_wound(sheet))
        rolls.say(f"{sheet.name}'s wound may become infected.")


def _fester(scene: Scene, sheet: Sheet, wound: Condition, report: Report) -> bool:
    """The save is secret, so the wound looks the same either way until symptoms appear a day later."""
    if wound.steps == 1:
        secretly = Rolls(scene, report).quietly()
        wound.numbers["infected"] = int(not secretly.save(sheet, "HLH", "against infection"))
        wound.every = DAY + 1  # so that later saves come just after each day's healing
        report.say(*(veil(line, "") for line in secretly.report.lines))
        return True
    if wound.number("infected") and not sheet.running("Infection", "Gangrene"):
        sheet.conditions.append(infection := _infection())
        infection.steps = 1
        _show_symptoms(sheet, report)
    return False


def _show_symptoms(sheet: Sheet, report: Report) -> None:
    report.say(f"{sheet.name}'s wound is plainly infected.")


def _infection() -> Condition:
    return Condition(kind="Infection", every=DAY, note="no healing")


def _fight_infection(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
    if condition.steps == 1:
        condition.every = DAY
        _show_symptoms(sheet, report)
        return True
    throw = Rolls(scene, report).save(sheet, "HLH", "to throw off infection")
    if throw.roll == 20 and in_play(scene, "gangrene"):
        sheet.conditions.append(_gangrene(GANGRENE_AT))
        report.say("Gangrene sets in.")
        return False
    return not throw


def _gangrene(location: int) -> Condition:
    return Condition(kind="Gangrene", every=DAY, note="spreading", numbers={"virulence": 1, "location": location})


def _spread(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
    rolls = Rolls(scene, report)
    advance = condition.number("rot") + rolls.effect(f"{sheet.name}'s gangrene", condition.number("virulence"))
    condition.numbers |= {"rot": advance, "virulence": condition.number("virulence") + 1}
    if advance > (known_drt(sheet) or advance):
        kill(rolls, sheet, "gangrene")
    return sheet.part(Body).state != "dead"


def _start_dirty(scene: Scene, sheet: Sheet, typed: dict[str, Value], report: Report) -> Condition:
    Given(typed)
    return _dirty_wound(sheet)


def _start_infection(scene: Scene, sheet: Sheet, typed: dict[str, Value], report: Report) -> Condition:
    Given(typed)
    return _infection()


def _start_gangrene(scene: Scene, sheet: Sheet, typed: dict[str, Value], report: Report) -> Condition:
    return _gangrene(Given(typed, "location").number("location", GANGRENE_AT, high=30))


INFECTIONS = (
    Affliction("Dirty wound", "A Health AST within the day decides whether it is infected", "", _start_dirty, _fester),
    Affliction("Infection", "Nothing heals until a daily Health AST is made", "", _start_infection, _fight_infection),
    Affliction("Gangrene", "Grows daily, and kills on passing the DRT", "location 19", _start_gangrene, _spread),
)
