"""The eight abilities, and the figures that come straight from them or from a character's build."""

import re

from rules.arithmetic import clamp, divided_up
from rules.errors import Refusal
from rules.games.timemaster.checks.action_table import column_for
from rules.games.timemaster.tables import CHARTS
from rules.names import fold
from rules.plugin.model.sheet import Sheet
from rules.text import code

ABILITIES = ("STR", "DEX", "AGL", "PER", "PCN", "WPR", "LCK", "STA")
HIGHEST = 80
_BUILDS: list[tuple[int, str, str]] = CHARTS["builds"]
_SHORTEST = 58


def word(sheet: Sheet, stat: str) -> str:
    """A stat that holds words, ready to compare."""
    return fold(str(sheet.stats.get(stat, "")))


def is_demorean(sheet: Sheet) -> bool:
    return word(sheet, "Species") == "demorean"


def has(sheet: Sheet, name: str) -> bool:
    """Whether an ability can be read without a refusal."""
    return sheet.npc or name in sheet.stats


def ability(sheet: Sheet, name: str) -> int:
    """An NPC's missing ability is the book's figure for a minor character."""
    if not sheet.npc:
        return sheet.number(name)
    if is_demorean(sheet):
        return sheet.number(name, 70 if name == "WPR" else 40)
    return sheet.number(name, 50)


def share(sheet: Sheet, names: tuple[str, ...], by: int = 0) -> int:
    """Abilities added and divided, by their number unless `by` says otherwise. Fractions round up."""
    return divided_up(sum(ability(sheet, name) for name in names), by or len(names))


def unskilled_melee(sheet: Sheet) -> int:
    return share(sheet, ("STR", "AGL"))


def penetration_bonus(sheet: Sheet) -> int:
    return 5 * max(0, min(ability(sheet, "STR"), HIGHEST) // 10 - 4)


def recovery_rate(sheet: Sheet) -> int:
    return column_for(ability(sheet, "STA"))


def wound_boxes(sheet: Sheet) -> int:
    """The chart runs from STA 26 to 80; a score outside it takes the nearer end."""
    if "Boxes" in sheet.stats:
        return sheet.number("Boxes")
    return 11 + (clamp(ability(sheet, "STA"), 26, HIGHEST) - 26) // 11


def usual_weight(sheet: Sheet) -> str:
    match = re.fullmatch(r"([4-6])(?:\D+(1[01]|[0-9]))?\D*", str(sheet.stats.get("Height", "")))
    inches = 12 * int(match[1]) + int(match[2] or 0) if match else 0
    column = {"m": 1, "f": 2, "w": 2}.get(word(sheet, "Sex")[:1])
    if not column or not _SHORTEST <= inches <= _BUILDS[-1][0]:
        fix = code('/character set stats:"Height 5\'7, Sex female"')
        raise Refusal(f"The chart takes a Height from 4'10 to 6'1, and a Sex of male or female: {fix}.")
    return f"{next(build for build in _BUILDS if inches <= build[0])[column]} lb"
