"""Infected wounds, and gangrene."""

from rules.games.aftermath.checks.rolls import Rolls
from rules.games.aftermath.health.conditions import Wound
from rules.games.aftermath.health.harm import is_dead, kill
from rules.games.aftermath.health.impairments import known_drt
from rules.games.aftermath.state import Location, in_play
from rules.plugin.contract.conditions import DAY
from rules.plugin.model.sheet import Condition, Sheet
from rules.plugin.parsing.numbers import Numbers
from rules.text import veil


class Site(Numbers):
    location: Location = 19
    """Ruling: the book gives gangrene's critical damage no location, so it goes to a foot unless one is named."""


def dirty_wound(rolls: Rolls, sheet: Sheet) -> Condition:
    """Its save falls a moment before the day's healing, which a failure prevents."""
    rolls.say(f"{sheet.name}'s wound may become infected.")
    return Wound().lasting("Dirty wound", DAY - sheet.clocks.get("lethal", 0) - 1, "may turn bad")


def unsettled_wounds(sheet: Sheet) -> list[Condition]:
    """Dirty wounds whose save is yet to come."""
    return [wound for wound in sheet.running("Dirty wound") if not wound.steps]


def is_infected(sheet: Sheet) -> bool:
    festering = any(Wound.of(wound).infected for wound in sheet.running("Dirty wound"))
    return festering or bool(sheet.running("Infection", "Gangrene"))


def risk_infection(rolls: Rolls, sheet: Sheet) -> None:
    if not unsettled_wounds(sheet) and not sheet.running("Infection", "Gangrene"):
        sheet.conditions.append(dirty_wound(rolls, sheet))


def fester(rolls: Rolls, sheet: Sheet, wound: Condition) -> bool:
    """The save is secret, so the wound looks the same either way until symptoms appear a day later."""
    if wound.steps == 1:
        secretly = rolls.quietly()
        Wound.of(wound).infected = not secretly.save(sheet, "HLH", "against infection")
        wound.every = DAY + 1  # so that later saves come just after each day's healing
        rolls.say(*(veil(line, "") for line in secretly.report.lines))
        return True
    if Wound.of(wound).infected and not sheet.running("Infection", "Gangrene"):
        sheet.conditions.append(infection(rolls, sheet))
    return False


def infection(rolls: Rolls, sheet: Sheet) -> Condition:
    rolls.say(f"{sheet.name}'s wound is plainly infected.")
    return Wound().lasting("Infection", DAY, "no healing")


def fight_infection(rolls: Rolls, sheet: Sheet, condition: Condition) -> bool:
    throw = rolls.save(sheet, "HLH", "to throw off infection")
    if throw.roll == 20 and in_play(rolls.scene, "gangrene"):
        sheet.conditions.append(gangrene(rolls, sheet, Site()))
        return False
    return not throw


def gangrene(rolls: Rolls, sheet: Sheet, site: Site) -> Condition:
    rolls.say("Gangrene sets in.")
    return Wound(virulence=1, location=site.location).lasting("Gangrene", DAY, "spreading")


def spread(rolls: Rolls, sheet: Sheet, condition: Condition) -> bool:
    wound = Wound.of(condition)
    wound.rot += rolls.effect(f"{sheet.name}'s gangrene", wound.virulence)
    wound.virulence += 1
    if wound.rot > (known_drt(sheet) or wound.rot):
        kill(rolls, sheet, "gangrene")
    return not is_dead(sheet)
