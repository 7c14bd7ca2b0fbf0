"""Which location a blow strikes."""

from collections.abc import Sequence

from rules.games.aftermath.checks.rolls import Rolls
from rules.games.aftermath.health import locations
from rules.games.aftermath.health.locations import LEFT, RIGHT, favoured_side, place
from rules.games.aftermath.state import Stance
from rules.games.aftermath.tables import CHARTS, TABLES, Outcome
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier, named


def locate(rolls: Rolls, sheet: Sheet, modifiers: Sequence[Modifier] = (), aim: int = 0) -> int:
    if given := named(modifiers, "location"):
        rolls.say(f"Strikes {place(sheet, locations.checked_location(given.amount))}")
        return given.amount
    beast = locations.is_quadruped(sheet)
    shift = sum(CHARTS["shifts"]["quadruped" if beast else "biped"].get(each.name, 0) for each in modifiers)
    drawn = TABLES.roll("quadruped-location" if beast else "hit-location", rolls.scene.dice, shift)
    choices = drawn.read(Outcome).at
    working = f"d100 {drawn.number}"
    location = choices[0]
    if len(choices) > 1:
        roll = rolls.scene.dice.die(100)
        location = choices[_side(roll, len(choices), _nearest_side(sheet, modifiers))]
        working += f", side {roll}"
    if (goal := named(modifiers, "aim at")) and aim and not beast:
        working += f", aimed from {location}"
        location = locations.aimed(location, goal.amount, aim)
    rolls.say(f"{place(sheet, location).capitalize()}: {working}")
    return location


def _nearest_side(sheet: Sheet, modifiers: Sequence[Modifier]) -> int | None:
    """Someone who stands in profile offers a side to the front, and neither to the flank."""
    flank = LEFT if named(modifiers, "from the side") else RIGHT if named(modifiers, "from the right") else None
    positioning = sheet.part(Stance).positioning
    if positioning == "frontal":
        return flank
    if flank is not None:
        return None
    weapon_side_first = (positioning == "presented") != bool(named(modifiers, "from the rear"))
    return favoured_side(sheet) if weapon_side_first else 1 - favoured_side(sheet)


def _side(roll: int, choices: int, nearest: int | None) -> int:
    """An index into the row's locations, of which a third is the underbelly."""
    if nearest is None:
        first, second = (50, 100) if choices == 2 else (40, 80)
    else:
        first, second = (70, 100) if choices == 2 else (60, 70)
    if roll > second:
        return 2
    return (nearest or RIGHT) if roll <= first else 1 - (nearest or RIGHT)
