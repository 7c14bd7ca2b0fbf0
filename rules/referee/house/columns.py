"""The columns of a spreadsheet of house rules, and what a file's headings mean."""

import re
from dataclasses import dataclass, field

from rules.data import NamedRow
from rules.errors import Refusal
from rules.names import Catalog, fold
from rules.plugin.contract.game import Game
from rules.referee.house.drafting import by_field
from rules.referee.house.kinds import TABLE, model_of
from rules.referee.house.records import KINDS, Kind
from rules.text import quote
from rules.uploads.grid import Grid

KIND, NAME, UP_TO, MODIFIER, NUMBERS, ABOUT = "kind", "name", "up to", "modifier", "numbers", "about"
NPC = "npc"

_SYNONYMS = {
    "category": KIND,
    "rule name": NAME,
    "max range": UP_TO,
    "distance": UP_TO,
    "value": MODIFIER,
    "range table": TABLE,
    "notes": ABOUT,
    "note": ABOUT,
    "description": ABOUT,
}
_KINDS = {kind: kind for kind in (*KINDS, NPC)} | {
    "gun": "weapon",
    "armor": "armour",
    "range table": "range",
    "creature": NPC,
    "monster": NPC,
}
_WITH_UNIT = re.compile(r"(.+?)\s*[(\[](.+)[)\]]")
_NEAR_MISS = 80


@dataclass
class Headings:
    row: int
    """Its index in the grid."""
    names: list[str] = field(default_factory=list)
    """What each column holds, or "" for one that is not read."""
    unit: str = ""
    """What a bare length under `up to` is in, if its heading says."""
    usual_kind: str = ""
    """Where the names are headed Weapon or the like."""


def kinds_of(game: Game) -> list[Kind]:
    geared = [armoury.kind for armoury in game.sheet.armouries]
    return [kind for kind in KINDS if kind not in ("weapon", "armour") or kind in geared]


def fields_of(game: Game, kind: Kind) -> list[str]:
    """The headings of the numbers that a kind takes."""
    if kind == "range":
        return [UP_TO, MODIFIER]
    names = [name for name in model_of(game, kind).model_fields if name not in game.house.gear_state]
    return [name.replace("_", " ") for name in names] + ([TABLE] if kind == "weapon" else [])


def template(game: Game) -> list[str]:
    numbers = (heading for kind in kinds_of(game) for heading in fields_of(game, kind))
    return list(dict.fromkeys([KIND, NAME, "like", MODIFIER, UP_TO, *numbers, NUMBERS, ABOUT]))


def kind_called(word: str) -> str | None:
    return _KINDS.get(fold(word)) or _KINDS.get(fold(word).removesuffix("s"))


def takes(game: Game, kind: Kind, heading: str) -> bool:
    """Whether a heading is one of this kind's numbers, under any of its names."""
    if kind == "range":
        return heading in (UP_TO, MODIFIER)
    [(name, value)] = by_field(game, kind, {heading: 0}).items()
    return value == 0 and (name in model_of(game, kind).model_fields or (kind, name) == ("weapon", TABLE))


def find_headings(game: Game, grid: Grid) -> Headings | None:
    """The first row that has a heading for names and another that house rules use."""
    for at, row in enumerate(grid[:30]):
        headings = _read(game, grid, at) if sum(map(bool, row)) > 1 else None
        if headings and NAME in headings.names and sum(map(bool, headings.names)) > 1:
            return headings
    return None


def check_headings(game: Game, headings: Headings, row: list[str]) -> None:
    """Refuse a heading that is there twice, or is so near to one of ours that its column was surely meant."""
    known = Catalog("column", [NamedRow(name=name) for name in template(game)])
    for typed, name in zip(row, headings.names, strict=True):
        if name and headings.names.count(name) > 1:
            raise Refusal(f"There are two columns for {name}. Keep one.")
        if typed and not name and not game.sheet.stats.exact(typed):
            near = known.exact(re.split(r"[(\[]", typed)[0]) or next(iter(known.nearest(typed, 1, _NEAR_MISS)), None)
            if near:
                raise Refusal(f"There is no column called {quote(typed)}. If it is {near.name}, head it so.")


def _read(game: Game, grid: Grid, at: int) -> Headings:
    headings = Headings(at)
    folded = [_SYNONYMS.get(fold(cell), fold(cell)) for cell in grid[at]]
    for column, (cell, name) in enumerate(zip(grid[at], folded, strict=True)):
        below = (row[column] for row in grid[at + 1 :] if row[column])
        if (unit := _WITH_UNIT.fullmatch(cell)) and _SYNONYMS.get(fold(unit[1]), fold(unit[1])) == UP_TO:
            name, headings.unit = UP_TO, unit[2]
        elif name == "type" and KIND not in folded and kind_called(next(below, "")):
            name = KIND
        elif NAME not in (*folded, *headings.names) and (kind := kind_called(name.removesuffix(" name"))):
            name, headings.usual_kind = NAME, kind
        known = name in (KIND, NAME, NUMBERS, ABOUT) or any(takes(game, kind, name) for kind in kinds_of(game))
        headings.names.append(name if known else "")
    return headings
