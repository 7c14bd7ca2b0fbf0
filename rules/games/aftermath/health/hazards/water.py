"""Rough water, seasickness, held breath and drowning."""

from rules.games.aftermath.character.abilities import healing_rate, helpless
from rules.games.aftermath.checks.arithmetic import TURN, Handful, effect_die
from rules.games.aftermath.checks.rolls import Rolls
from rules.games.aftermath.health.harm import hurt, is_dead, kill
from rules.games.aftermath.health.impairments import effective_group, known_drt
from rules.games.aftermath.health.numbers import Given
from rules.plugin.contract.conditions import DAY, Affliction
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Condition, Sheet, Value
from rules.report import Report


def go_under(rolls: Rolls, sheet: Sheet) -> None:
    rolls.say(f"{sheet.name} goes under.")
    throw = rolls.save(sheet, "HLH", "not to swallow water")
    if not throw:
        hurt(rolls, sheet, rolls.total("Subdual damage", Handful(2, 6)), "S")
    if (throw.roll == 20 or helpless(sheet)) and not is_dead(sheet):
        _start_to_drown(rolls.report, sheet)


def _start_to_drown(report: Report, sheet: Sheet) -> None:
    sheet.impose(Condition(kind="Drowning", every=TURN, note="until pulled out", numbers={"out": "unconscious"}))
    report.say(f"{sheet.name} is unconscious and drowning.")


def _sink(scene: Scene, sheet: Sheet, typed: dict[str, Value], report: Report) -> None:
    Given(typed)
    _start_to_drown(report, sheet)


def _drown(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
    rolls = Rolls(scene, report)
    points = rolls.total(f"{sheet.name} drowns, for subdual damage", Handful(2, 6))
    condition.numbers["water"] = water = condition.number("water") + points
    hurt(rolls, sheet, points, "S")
    if water > (known_drt(sheet) or water) and not is_dead(sheet):
        kill(rolls, sheet, "drowning")
    return not is_dead(sheet)


def _hold_breath(scene: Scene, sheet: Sheet, typed: dict[str, Value], report: Report) -> Condition | None:
    """Given again, it changes how fast the same breath is used."""
    active = Given(typed, "active").word("active", "yes", "no") == "yes"
    note = "active" if active else "keeping still"
    for held in sheet.running("Held breath"):
        held.numbers["rate"], held.note = 1 + active, note
        report.say(f"{sheet.name} is now {note}.")
        return None
    sure = 6 * healing_rate(sheet)
    more = Rolls(scene, report).total("Further turns", effect_die(effective_group(sheet, "WL")), secret=True)
    report.say(sheet.secret(f"{sheet.name} has air for over {sure} turns, or half that if active.", ""))
    return Condition(kind="Held breath", every=TURN, note=note, numbers={"air": sure + more, "rate": 1 + active})


def _use_air(scene: Scene, sheet: Sheet, held: Condition, report: Report) -> bool:
    held.numbers["air"] = air = held.number("air") - held.number("rate")
    if air < 0:
        _start_to_drown(report, sheet)
    return air >= 0


def _put_to_sea(scene: Scene, sheet: Sheet, typed: dict[str, Value], report: Report) -> Condition:
    deck = Condition(kind="Rough water", every=max(1, Given(typed, "cycle").span("cycle", 1, TURN).seconds))
    _find_feet(scene, sheet, deck, report)
    return deck


def _find_feet(scene: Scene, sheet: Sheet, deck: Condition, report: Report) -> bool:
    working = Report("")
    throw = Rolls(scene, working).skill(sheet, "Seamanship")
    cut = 0 if throw else 50 if throw.roll == 20 else 25
    deck.note = f"bad footing, Deftness and Speed down {cut}%" if cut else "steady"
    if cut != deck.numbers.get("cut") and (scene.fight or not deck.steps):  # A rest would list thousands.
        report.say(*working.lines, f"{sheet.name}: {deck.note}.")
    deck.numbers = {"targets": "DFT+SPD", "cut": cut}
    return True


def _sicken(scene: Scene, sheet: Sheet, typed: dict[str, Value], report: Report) -> Condition | None:
    Given(typed)
    grade = "critical" if sheet.number("Seamanship", 0) else Rolls(scene, report).graded(sheet, "HLH", "at sea")
    if grade == "critical":
        report.say(f"{sheet.name} is not seasick.")
        return None
    level = 1 if grade == "ability" else 2
    numbers: dict[str, Value] = {"targets": "WT+WL+DFT+SPD", "cut": 25 * level, "bcs": -2 * level}
    numbers |= {"out": "helpless"} if grade == "disaster" else {}
    return Condition(kind="Seasickness", every=DAY, note=f"BCS -{2 * level} until the water calms", numbers=numbers)


WATER = (
    Affliction("Drowning", "2d6 a turn, and death once that passes the DRT", "", _sink, _drown),
    Affliction("Held breath", "Counts the air down, and ends in drowning", "active yes", _hold_breath, _use_air),
    Affliction("Rough water", "A Seamanship roll each cycle, or lose footing", "cycle 1 turn", _put_to_sea, _find_feet),
    Affliction("Seasickness", "Strikes those without Seamanship", "", _sicken, lambda *_: True),
)
