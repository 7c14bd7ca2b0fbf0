"""Rough water, seasickness, held breath and drowning."""

from rules.games.aftermath.character.abilities import healing_rate, helpless
from rules.games.aftermath.character.lists import MENTAL
from rules.games.aftermath.checks.arithmetic import TURN, Handful, effect_die
from rules.games.aftermath.checks.rolls import Rolls
from rules.games.aftermath.health.conditions import Effect, InTurns, Span
from rules.games.aftermath.health.harm import hurt, is_dead, suffocate
from rules.games.aftermath.health.impairments import NIMBLE, effective_group
from rules.plugin.contract.conditions import DAY
from rules.plugin.model.sheet import Condition, Sheet
from rules.plugin.parsing.numbers import Numbers

_CLOSELY_WATCHED = 10
"""The cycles of rough water that are each rolled outside a fight."""


class Dive(Numbers):
    active: bool = True


class Swell(Numbers):
    cycle: InTurns = Span(1, TURN)


class Lungs(Effect):
    air: int = 0
    """Turns' worth, of which `rate` is used each turn."""
    rate: int = 0
    water: int = 0


class Deck(Effect):
    cycle: int = 0
    """Seconds between rolls in a fight."""


def go_under(rolls: Rolls, sheet: Sheet) -> None:
    rolls.say(f"{sheet.name} goes under.")
    throw = rolls.save(sheet, "HLH", "not to swallow water")
    if not throw:
        hurt(rolls, sheet, rolls.total("Subdual damage", Handful(2, 6)), "S")
    if (throw.roll == 20 or helpless(sheet)) and not is_dead(sheet):
        start_to_drown(rolls, sheet)


def start_to_drown(rolls: Rolls, sheet: Sheet) -> None:
    sheet.impose(Effect(out="unconscious").lasting("Drowning", TURN, "until pulled out"))
    rolls.say(f"{sheet.name} is unconscious and drowning.")


def drown(rolls: Rolls, sheet: Sheet, condition: Condition) -> bool:
    lungs = Lungs.of(condition)
    points = rolls.total(f"{sheet.name} drowns, for subdual damage", Handful(2, 6))
    lungs.water += points
    return suffocate(rolls, sheet, points, lungs.water, "drowning")


def hold_breath(rolls: Rolls, sheet: Sheet, dive: Dive) -> Condition | None:
    """Given again, it changes how fast the same breath is used."""
    rate, note = (2, "active") if dive.active else (1, "keeping still")
    if held := sheet.condition("Held breath"):
        Lungs.of(held).rate, held.note = rate, note
        rolls.say(f"{sheet.name} is now {note}.")
        return None
    sure = 6 * healing_rate(sheet)
    more = rolls.total("Further turns", effect_die(effective_group(sheet, "WL")), secret=True)
    rolls.say(sheet.secret(f"{sheet.name} has air for over {sure} turns, or half that if active.", ""))
    return Lungs(air=sure + more, rate=rate).lasting("Held breath", TURN, note)


def use_air(rolls: Rolls, sheet: Sheet, held: Condition) -> bool:
    lungs = Lungs.of(held)
    lungs.air -= lungs.rate
    if lungs.air < 0:
        start_to_drown(rolls, sheet)
    return lungs.air >= 0


def put_to_sea(rolls: Rolls, sheet: Sheet, swell: Swell) -> Condition:
    deck = Deck(targets=NIMBLE).lasting("Rough water", swell.cycle.seconds)
    keep_footing(rolls, sheet, deck)
    return deck


def keep_footing(rolls: Rolls, sheet: Sheet, deck: Condition) -> bool:
    quiet = rolls.quietly()
    footing = Deck.of(deck)
    throw = quiet.skill(sheet, "Seamanship")
    cut = 0
    if not throw:
        cut = 50 if throw.roll == 20 else 25
    deck.note = f"bad footing, Deftness and Speed down {cut}%" if cut else "steady"
    if not deck.steps or (rolls.scene.fight and cut != footing.cut):  # A rest would list thousands.
        rolls.say(*quiet.report.lines, f"{sheet.name}: {deck.note}.")
    footing.cut = cut
    if deck.steps >= _CLOSELY_WATCHED and not rolls.scene.fight:
        footing.cycle = footing.cycle or deck.every
        deck.every = max(DAY, footing.cycle)
    return True


def watch_footing(sheet: Sheet) -> None:
    """Ruling: on a long voyage footing is rolled once a day, and in a fight once a cycle again."""
    for deck in sheet.running("Rough water"):
        if cycle := Deck.of(deck).cycle:
            deck.every = cycle
            deck.waited = 0


def sicken(rolls: Rolls, sheet: Sheet) -> Condition | None:
    grade = "critical" if sheet.number("Seamanship", 0) else rolls.graded(sheet, "HLH", "at sea")
    if grade == "critical":
        rolls.say(f"{sheet.name} is not seasick.")
        return None
    level = 1 if grade == "ability" else 2
    out = "helpless" if grade == "disaster" else ""
    sickness = Effect(targets=(*MENTAL, *NIMBLE), cut=25 * level, bcs=-2 * level, out=out)
    return sickness.lasting("Seasickness", DAY, f"BCS {sickness.bcs} until the water calms")
