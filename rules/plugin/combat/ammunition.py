"""Carried ammunition: gear whose name says that a weapon fires it. Its count includes what is loaded.

A weapon with none on the sheet is never short. A pile that runs out stays there at 0, so that its weapon is.
"""

from collections.abc import Iterable
from typing import NamedTuple

from rules.names import fold
from rules.plugin.combat.armoury import Armoury, Gear
from rules.plugin.model.sheet import Item, Sheet
from rules.report import Report

_ANY = {"ammo", "ammunition"}
_BULLETS = {"bullet", "round", "cartridge", "ball", "shot", "shell"} | _ANY
_FIRED_BY = (
    ({"crossbow"}, {"bolt", "quarrel"}),
    ({"bow", "longbow", "shortbow"}, {"arrow"}),
    ({"sling"}, {"stone", "slingstone"}),
    ({"blowgun", "blow"}, {"dart"}),
    ({"shotgun", "blunderbuss"}, _BULLETS - {"bullet"}),
    ({"laser", "blaster", "staser", "stun", "stunner", "disruptor", "photon", "beam"}, {"charge"}),
)
"""Words in a weapon's name, with what it fires. Any other fires bullets."""
_UNMISTAKABLE = {"bullet", "round", "arrow", "quarrel"} | _ANY
"""Silver bullets are ammunition, and sea shells are not."""
_GUNS = {"pistol", "revolver", "rifle", "carbine", "musket", "smg"}.union(*(words for words, _ in _FIRED_BY))
_FILLERS = {"for", "of", "the", "mm", "gauge", "bore", "cal", "calibre", "caliber", "spare", "box"}


class _Name(NamedTuple):
    """An item's name, as it bears on one weapon."""

    fired: set[str]
    """Its words for what that weapon fires."""
    rest: set[str]


def supply(sheet: Sheet, weapon: Gear) -> list[Item]:
    """The piles that a weapon draws on, those that name it first."""
    own = _words(f"{weapon.name} {weapon.book_name}")
    own |= {"pistol"} if "revolver" in own else set()
    fires = next((fired for words, fired in _FIRED_BY if words & own), _BULLETS)
    others = _GUNS.union(*(_words(item.name) for item in sheet.carried("weapon"))) - own
    named, general = [], []
    for item in sheet.carried("gear"):
        name = _read(item.name, fires | _ANY)
        if not name.fired or name.rest & others:
            continue
        if name.rest & own:
            named.append(item)
        elif name.fired & fires and (name.fired & _UNMISTAKABLE or all(word[0].isdigit() for word in name.rest)):
            general.append(item)
    return named + general


def is_drawn_on(sheet: Sheet, pile: Item, armouries: Iterable[Armoury[Gear]]) -> bool:
    """Whether it is ammunition for a missile weapon on the sheet."""
    weapons = (gear for armoury in armouries for gear in armoury.carried(sheet) if armoury.classes(gear))
    return any(each is pile for weapon in weapons for each in supply(sheet, weapon))


def within_supply(sheet: Sheet, weapon: Gear, shots: int) -> int:
    """So many shots, or as many as there is ammunition for."""
    piles = supply(sheet, weapon)
    return min(shots, sum(pile.count for pile in piles)) if piles else shots


def shortage(sheet: Sheet, weapon: Gear, rounds: int = 1) -> str:
    """Why so many rounds cannot be fired, or nothing if they can."""
    left = within_supply(sheet, weapon, rounds)
    if left >= rounds:
        return ""
    lack = "too little" if left else "no"
    return f"{sheet.name} has {lack} ammunition for the {weapon.name}."


def draw_ammunition(sheet: Sheet, weapon: Gear, rounds: int, report: Report) -> None:
    """Take what is fired off the sheet, as far as it goes, and say what is left."""
    for pile in supply(sheet, weapon):
        if drawn := min(rounds, pile.count):
            pile.count -= drawn
            rounds -= drawn
            report.say(sheet.secret(f"{pile.name}: {pile.count:,} left.", ""))


def _words(name: str) -> set[str]:
    return (
        {word.removesuffix("s") if not word.endswith("ss") else word for word in fold(name).split()} - _FILLERS - {""}
    )


def _read(name: str, nouns: set[str]) -> _Name:
    """The noun ends the name, or comes before a bracket, a comma, `for` or `of`: a bolt cutter is no bolt."""
    head = fold(name.replace("(", " for ").replace(",", " for ")).replace(" of ", " for ").split(" for ")
    fired = _words(" ".join(part.split()[-1] for part in head if part.split())) & nouns
    return _Name(fired, _words(name) - nouns)
