"""Common and special abilities, and how they add up."""

from collections.abc import Iterable

from rules.data import load_catalog
from rules.games.timelord import PACKAGE
from rules.games.timelord.checks.difference import Sum
from rules.names import fold
from rules.plugin.contract.stats import Stat
from rules.plugin.model.sheet import Sheet

SPECIAL = "Special abilities"


class Ability(Stat):
    group: str = SPECIAL
    high: int = 100
    parent: str = ""
    """The common ability that a special one adds to."""
    human: int | None = None
    """What the book assumes of a person."""
    opposed: str = ""
    """What an opponent meets it with, if not the same ability."""
    gadgets: bool = False
    """Whether it makes or mends things, so that Bench-thumping may follow a failure."""


ABILITIES = load_catalog(PACKAGE, "data/abilities.toml", "ability", Ability)
COMMON = {row.name: row for row in ABILITIES if row.group == "Common abilities"}


def common(sheet: Sheet, name: str) -> int:
    return sheet.number(name, COMMON[name].human)


def special(sheet: Sheet, name: str) -> int:
    return sheet.number(name, 0)


def best(sheet: Sheet, names: Iterable[str]) -> str:
    """Whichever of these special abilities the character is best at."""
    return max(names, key=lambda name: special(sheet, name), default="")


def parent_of(name: str) -> str:
    """An ability of one's own names its parent, as `Fencing (Control)`, or narrows one, as `Sports (cricket)`."""
    if row := ABILITIES.exact(name):
        return row.parent
    words = fold(name).replace("[", " ").replace("]", " ").split()
    if words and words[-1].title() in COMMON:
        return words[-1].title()
    row = ABILITIES.exact(name.partition("(")[0])
    return row.parent if row else ""


def total_ability(sheet: Sheet, name: str, title: str = "Ability") -> Sum:
    """A common ability alone, or a special ability with its parent."""
    if name in COMMON:
        return Sum(title).add(name, common(sheet, name), sheet)
    if parent := parent_of(name):
        return with_special(Sum(title).add(parent, common(sheet, parent), sheet), sheet, name)
    return Sum(title).add(name, sheet.number(name), sheet)


def with_special(total: Sum, sheet: Sheet, name: str) -> Sum:
    return total.add(name, value, sheet) if (value := special(sheet, name)) else total


def strength(sheet: Sheet, *helped_by: str) -> int:
    return common(sheet, "Strength") + sum(special(sheet, name) for name in helped_by)
