"""A bestiary: a spreadsheet of characters, which may also say what each carries."""

import re
from collections.abc import Sequence

from rules.errors import Refusal
from rules.names import checked_name, fold
from rules.plugin.contract.game import Game
from rules.plugin.model.sheet import ItemKind, Sheet
from rules.plugin.parsing.pairs import read_pairs
from rules.referee.transfer.documents import blaming
from rules.referee.transfer.sheet_files import check_sheet, read_found
from rules.referee.transfer.sheet_grid import Cell, find_characters
from rules.uploads.grid import Grid

MAX_NPCS = 200

_CARRIED: dict[str, ItemKind | None] = {
    "weapon": "weapon",
    "weapons": "weapon",
    "armour": "armour",
    "armor": "armour",
    "gear": None,
    "equipment": None,
}
_TYPED_STATS = ("numbers", "stats")
_NOTES = ("about", "description")


def is_bestiary(game: Game, grid: Grid, rule_headings: Sequence[str]) -> bool:
    """Whether one of the first rows, or the first columns, is headed by two of the game's stats."""
    lines = [*grid[:30], *([] if rule_headings else list(zip(*grid, strict=True))[:3])]
    named = ({fold(cell) for cell in line if cell and game.sheet.stats.exact(cell)} for line in lines)
    return any(len(stats - set(rule_headings)) > 1 for stats in named)


def read_bestiary(game: Game, grid: Grid) -> tuple[list[Sheet], list[str]]:
    """The NPCs, and what was not read. The campaign's house rules must be in force."""
    found = find_characters(grid)
    if len(found.characters) > MAX_NPCS:
        raise Refusal(f"That bestiary has {len(found.characters):,} NPCs. Send {MAX_NPCS} at a time.")
    extras = [[cell for cell in cells if _is_extra(game, cell)] for cells in found.characters]
    for cells, own in zip(found.characters, extras, strict=True):
        cells[:] = [cell for cell in cells if cell not in own]
    party = read_found(found, game.id, game.id)
    for sheet, cells in zip(party.sheets, extras, strict=True):
        for cell in cells:
            with blaming(f"Row {cell.row}"):
                _apply(game, sheet, cell)
                check_sheet(sheet)
    return party.sheets, party.ignored


def _is_extra(game: Game, cell: Cell) -> bool:
    """Where Armour is a stat, a figure under it is that stat, and a name is something worn."""
    label = fold(cell.label)
    if label in _CARRIED and game.sheet.stats.exact(label):
        return game.sheet.gear.exact(cell.value) is not None
    return label in (*_CARRIED, *_TYPED_STATS, *_NOTES, "kind")


def _apply(game: Game, sheet: Sheet, cell: Cell) -> None:
    label = fold(cell.label)
    if label in _TYPED_STATS:
        game.sheet.set(sheet, read_pairs(cell.value))
    elif label in _NOTES:
        sheet.notes = f"{sheet.notes}\n{cell.value}".lstrip()
    elif label in _CARRIED:
        for name in filter(str.strip, re.split("[,;]", cell.value)):
            sheet.gear.append(game.sheet.equip(checked_name(name, "item's name"), _CARRIED[label], {}))
