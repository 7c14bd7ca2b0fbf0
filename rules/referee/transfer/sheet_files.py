"""Characters read from JSON, CSV or a workbook, and written as JSON."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from rules.errors import Refusal
from rules.games.registry import GAMES, game_called
from rules.names import checked_name, fold
from rules.pacing import paced
from rules.plugin.contract.conditions import HOUSE_MADE
from rules.plugin.contract.game import Game
from rules.plugin.contract.stats import MAX_STATS
from rules.plugin.model.sheet import MAX_COUNT, MAX_DESCRIPTION, MAX_GEAR, Sheet
from rules.plugin.parsing.pairs import read_value
from rules.referee.characters.descriptions import MAX_NOTES, checked_portrait
from rules.referee.characters.recovery import MAX_CONDITIONS
from rules.referee.checks.shortcuts import MAX_SAVED
from rules.referee.core.records import Character
from rules.referee.transfer.documents import FORMAT, blaming, check_format, checked_size, cleaned, dump
from rules.referee.transfer.picture_files import read_pictures, written_pictures
from rules.referee.transfer.sheet_grid import OWN_LABELS, Cell, Found, find_characters, worded_labels
from rules.text import code, plural, quote
from rules.uploads.grid import read_grid
from rules.uploads.text import ZIP, read_json, read_text

MAX_SHEET_LENGTH = 100_000

_YES = ("yes", "y", "true", "1", "x", "npc")


@dataclass
class Party:
    sheets: list[Sheet] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    """What the file held that is no part of a character."""
    pictures: list[bytes] = field(default_factory=list)
    """The uploaded portraits that the sheets name."""


def sheet_document(sheet: Sheet) -> dict[str, Any]:
    rest = sheet.model_dump(mode="json", exclude_defaults=True, include=set(Sheet.model_fields))
    return {"game": sheet.game, "name": sheet.name, "stats": sheet.stats, **rest}


def write_sheet(sheet: Sheet, pictures: Sequence[bytes] = ()) -> bytes:
    return dump(sheet_document(sheet) | ({"pictures": written_pictures(pictures)} if pictures else {}))


def read_party(data: bytes, chosen: str | None, usual: str | None) -> Party:
    """`chosen` is the game option, and `usual` the campaign's game."""
    text = "" if data.startswith(ZIP) else read_text(data).lstrip()
    if not text.startswith(("{", "[")):
        return read_found(find_characters(read_grid(data)), chosen, usual)
    reader = _Reader(chosen, usual)
    document = read_json(text)
    documents = document if isinstance(document, list) else [document]
    _check_count(len(documents))
    for number, each in enumerate(paced(documents), 1):
        reader.from_json(each, f"Character {number}" if len(documents) > 1 else "That file")
    return reader.party


def read_found(found: Found, chosen: str | None, usual: str | None) -> Party:
    """The characters that were found in a spreadsheet, in their order."""
    reader = _Reader(chosen, usual)
    _check_count(len(found.characters))
    reader.party.ignored += found.ignored
    worded = worded_labels(found.characters)
    for cells in paced(found.characters):
        reader.from_cells(cells, worded)
    return reader.party


def check_sheet(sheet: Sheet) -> None:
    """Refuse a sheet from a file that no run of commands could have made."""
    game = game_called(sheet.game)
    sheet.name, sheet.game = checked_name(sheet.name), game.id
    checked_portrait(sheet.portrait)
    held = (
        (sheet.stats, MAX_STATS, "stat"),
        (sheet.gear, MAX_GEAR, "item"),
        (sheet.rolls, MAX_SAVED, "saved roll"),
        (sheet.conditions, MAX_CONDITIONS, "condition"),
        (sheet.notes, MAX_NOTES, "note character"),
        (sheet.description, MAX_DESCRIPTION, "description character"),
    )
    for things, limit, noun in held:
        if len(things) > limit:
            raise Refusal(f"A sheet holds {plural(limit, noun)}, and this has {len(things):,}. Remove some.")
    checked_size(sheet, MAX_SHEET_LENGTH)
    for name in (*sheet.stats, *sheet.rolls, *(item.name for item in sheet.gear)):
        checked_name(name)
    for item in sheet.gear:
        game.sheet.equip(item.name, item.kind, item.all_numbers())
        if not 0 <= item.count <= MAX_COUNT:
            raise Refusal(f"{item.name} has a count of {item.count}. Give one from 0 to {MAX_COUNT:,}.")
    for condition in sheet.conditions:
        if HOUSE_MADE not in condition.numbers:
            condition.kind = game.afflictions.find(condition.kind).name


class _Reader:
    def __init__(self, chosen: str | None, usual: str | None) -> None:
        self.party = Party()
        self._chosen = chosen
        self._usual = usual
        self._names: set[str] = set()

    def from_json(self, document: Any, place: str) -> None:
        with blaming(place):
            if not isinstance(document, dict):
                raise Refusal(f"It holds no character. Start from a {code('/character export')}.")
            given = {
                key.strip().lower(): value
                for key, value in cleaned(document, Character.most_items).items()
                if value is not None
            }
            check_format(given.pop("format", FORMAT))
            if "campaign" in given:
                raise Refusal(f"It is a whole campaign. Use {code('/campaign import')}.")
            stats = given.pop("stats", None)
            if not isinstance(stats, dict):
                raise Refusal('It needs "stats", as names with values: {"STR": 10}.')
            pictures = given.pop("pictures", [])
            self.party.pictures += read_pictures(pictures if isinstance(pictures, list) else [pictures], "character")
            self.party.ignored += [quote(key) for key in given if key not in Sheet.model_fields]
            game = self._game(str(given.get("game", "")))
            kept = {key: value for key, value in given.items() if key in Sheet.model_fields}
            sheet = Sheet.model_validate({**kept, "game": game.id})
            values = {name: value for name, value in stats.items() if value not in (None, "")}
            if len(values) > MAX_STATS:
                raise Refusal(f"A sheet holds {MAX_STATS} stats, and this has {len(values):,}. Remove some.")
            game.sheet.set(sheet, [(checked_name(name), read_value(str(value))) for name, value in values.items()])
            self._add(sheet)

    def from_cells(self, cells: list[Cell], worded: set[str]) -> None:
        name, *rest = cells
        own = {fold(cell.label): cell for cell in rest if fold(cell.label) in OWN_LABELS}
        text = {label: own[label].value if label in own else "" for label in OWN_LABELS}
        with blaming(f"Row {own.get('game', name).row}"):
            game = self._game(text["game"])
        sheet = Sheet(name=name.value, game=game.id, npc=fold(text["npc"]) in _YES, notes=text["notes"])
        for cell in rest:
            with blaming(f"Row {cell.row}"):
                if fold(cell.label) == "portrait":
                    sheet.portrait = checked_portrait(cell.value)
                elif game.sheet.derived_figures.exact(cell.label) and not game.sheet.stats.exact(cell.label):
                    self.party.ignored.append(f"{cell.label}, which is worked out")
                elif cell.label in worded and not _is_stat(game, cell):
                    sheet.notes = f"{sheet.notes}\n{cell.label}: {cell.value}".lstrip()
                    self.party.ignored.append(f"{cell.label}, which is no number and went in the notes")
                elif fold(cell.label) not in OWN_LABELS:
                    _set(game, sheet, cell)
        with blaming(f"Row {name.row}"):
            self._add(sheet)

    def _game(self, text: str) -> Game:
        titled = next((game.id for game in GAMES.values() if fold(text) in (game.id, fold(game.name))), text)
        if not (named := titled or self._chosen or self._usual):
            raise Refusal(f"Nothing says which game it is for. Add {code('game:')} to the command.")
        game = game_called(named)
        if self._chosen and game.id != self._chosen:
            raise Refusal(f"It is for {game.id}, and you asked for {self._chosen}. Leave out {code('game:')}.")
        return game

    def _add(self, sheet: Sheet) -> None:
        check_sheet(sheet)
        if fold(sheet.name) in self._names:
            raise Refusal(f"{sheet.name} is in the file twice. Rename or remove one.")
        self._names.add(fold(sheet.name))
        self.party.sheets.append(sheet)


def _is_stat(game: Game, cell: Cell) -> bool:
    with suppress(Refusal):
        return bool(game.sheet.read(cell.label, cell.value))
    return False


def _set(game: Game, sheet: Sheet, cell: Cell) -> None:
    name, value = game.sheet.read(checked_name(cell.label.rstrip(":")), read_value(cell.value))
    if sheet.stats.setdefault(name, value) != value:
        raise Refusal(f"{name} is given twice, with different values. Keep one.")
    if len(sheet.stats) > MAX_STATS:
        raise Refusal(f"A sheet holds {MAX_STATS} stats. Remove some.")


def _check_count(characters: int) -> None:
    if not 0 < characters <= Character.share:
        raise Refusal(f"That file has {characters:,} characters with figures. Send from 1 to {Character.share:,}.")
