"""A bestiary: a spreadsheet of characters, which may also say what each carries."""

import re
from collections.abc import Mapping, Sequence

from rules.errors import Refusal
from rules.names import checked_name, fold
from rules.plugin.contract.game import Game
from rules.plugin.model.sheet import MAX_COUNT, Item, ItemKind, Sheet, Value
from rules.plugin.parsing.counted import spellings, with_own_count
from rules.plugin.parsing.pairs import read_keyed, read_pairs
from rules.referee.transfer.documents import blaming
from rules.referee.transfer.sheet_files import check_sheet, read_found
from rules.referee.transfer.sheet_grid import Cell, find_characters
from rules.text import quote
from rules.uploads.grid import Grid

MAX_NPCS = 200
GEAR = "gear"

_CARRIED: dict[str, ItemKind | None] = {
    "weapon": "weapon",
    "weapons": "weapon",
    "armour": "armour",
    "armor": "armour",
    GEAR: None,
    "equipment": None,
}
_TYPED_STATS = ("numbers", "stats")
_NOTES = ("about", "description")
_BETWEEN_ITEMS = re.compile(r"(?:;|,(?![0-9]{3}\b))(?![^\[\]]{0,2000}\])")
_WITH_NUMBERS = re.compile(r"([^\[\]]+)\[(.*)\]", re.DOTALL)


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
        for piece in filter(None, map(str.strip, _BETWEEN_ITEMS.split(cell.value))):
            sheet.gear.append(_item(game, piece, _CARRIED[label]))


def _item(game: Game, text: str, kind: ItemKind | None) -> Item:
    """From `Knife`, `20 bullets`, `Grenade x3` or `Claws [damage 2d6]`."""
    numbers: dict[str, Value] = {}
    if own := _WITH_NUMBERS.fullmatch(text):
        text, numbers = own[1].strip(), read_keyed(own[2])
    name, count = (None if game.sheet.gear.exact(text) else with_own_count(text)) or (text, 1)
    if not 0 <= count <= MAX_COUNT:
        raise Refusal(f"{quote(text)} has a count that no sheet can hold. Give one from 0 to {MAX_COUNT:,}.")
    name = checked_name(name, "item's name")
    if own and not numbers:
        return Item(name=name, count=count)
    if count > 1 and not game.sheet.gear.exact(name):
        name = next(filter(game.sheet.gear.exact, spellings(name)), name)
    return game.sheet.equip(name, kind, numbers).model_copy(update={"count": count})


def write_figures(values: Mapping[str, Value]) -> str:
    """As one would type them, with a colon before a value that has several words."""
    words = {name: " ".join(re.split(r"[,;\s]+", str(value))) for name, value in values.items()}
    return ", ".join(f"{name}{':' * (' ' in value)} {value}" for name, value in words.items())


def write_gear(game: Game, gear: Sequence[Item]) -> str:
    """As a bestiary's `gear` column holds it."""
    return "; ".join(_written(game, item) for item in gear)


def _written(game: Game, item: Item) -> str:
    """Empty brackets keep a plain thing from being taken for one of the book's."""
    name = " ".join(re.sub(r"[,;\[\]]", " ", item.name).split())
    listed = game.sheet.gear.get(name)
    is_mistakable = item.kind == "gear" and listed and (listed.name, listed.kind) != (item.name, "gear")
    count = f" x{item.count}" if item.count != 1 or with_own_count(name) else ""
    numbers = write_figures(game.sheet.own_numbers(item))
    return name + count + (f" [{numbers}]" if numbers or is_mistakable else "")
