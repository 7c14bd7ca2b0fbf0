"""What protects each location."""

from rules.games.aftermath.character.gear import numbers
from rules.games.aftermath.checks.arithmetic import nearest
from rules.games.aftermath.health.locations import LOCATIONS, usable_arms
from rules.games.aftermath.state import in_play
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Item, Sheet


def shield_of(sheet: Sheet) -> Item | None:
    """A shield counts only for someone with two arms to use."""
    shields = (item for item in sheet.carried("armour") if numbers(item).shield)
    return next(shields, None) if usable_arms(sheet) == 2 else None


def value_at(item: Item, location: int) -> int:
    lost = item.numbers.get(f"lost {location}", 0)
    return max(0, numbers(item).av - (lost if isinstance(lost, int) else 0))


def layers(sheet: Sheet, location: int) -> list[Item]:
    """The best first."""
    worn = [item for item in sheet.carried("armour") if location in numbers(item).covers]
    return sorted(worn, key=lambda item: -value_at(item, location))


def _values(sheet: Sheet, location: int) -> list[int]:
    return sorted([sheet.number("AV", 0), *(value_at(item, location) for item in layers(sheet, location))])[::-1]


def armour_value(scene: Scene, sheet: Sheet, location: int) -> int:
    best, *others = _values(sheet, location)
    return best + sum(value // 4 for value in others) if in_play(scene, "layered armour") else best


def average_armour(sheet: Sheet) -> int:
    return nearest(sum(_values(sheet, location)[0] for location in LOCATIONS), len(LOCATIONS))


def wear_away(sheet: Sheet, location: int, points: int | None = None) -> None:
    """Take points from every layer on a location, or destroy them all."""
    for item in layers(sheet, location):
        left = 0 if points is None else max(0, value_at(item, location) - points)
        item.numbers[f"lost {location}"] = numbers(item).av - left


def against_constriction(item: Item, location: int, *, first: bool) -> int:
    value = value_at(item, location)
    match numbers(item).format:
        case "R":
            return 2 * value
        case "SR" | "FH":
            return value if first else value // 2
        case _:
            return 0
