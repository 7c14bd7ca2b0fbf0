"""Encumbrance."""

from contextlib import suppress
from fractions import Fraction

from rules.errors import Refusal
from rules.games.aftermath.character.gear import numbers
from rules.games.aftermath.checks.arithmetic import group, nearest
from rules.plugin.model.sheet import Item, Sheet

LOAD_LEVELS = ("unencumbered", "partially encumbered", "fully encumbered")


def capacity(sheet: Sheet) -> int:
    """Ruling: the formula stands, though one example multiplies where it adds."""
    return sheet.number("Given ENC CAP", 0) or 3 + group(sheet.number("STR")) + group(sheet.number("DFT"))


def burden(item: Item) -> Fraction:
    """Stowed things count half, armour that is carried counts double, and a worn container not at all."""
    with suppress(Refusal):
        read = numbers(item)
        carried = 2 if read.av and item.kind != "armour" else 1
        if read.stowed:
            return read.enc * item.count * carried / 2
        return Fraction() if read.holds else read.enc * item.count * carried
    return Fraction()


def carried(sheet: Sheet) -> Fraction:
    return sum(map(burden, sheet.gear), Fraction())


def load_level(sheet: Sheet) -> int:
    """An index into `LOAD_LEVELS`."""
    with suppress(Refusal):
        total = carried(sheet)
        most = capacity(sheet)
        return (total > nearest(most, 2)) + (total > nearest(3 * most, 4))
    return 0
