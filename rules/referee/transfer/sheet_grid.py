"""Finds the characters in a spreadsheet: one down, or a party across."""

from dataclasses import dataclass, field
from functools import cache

from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.names import UNAMENDED, amended, fold
from rules.plugin.contract.procedures import Grid
from rules.text import quote

NAME_LABELS = frozenset({"name", "character", "character name", "pc", "pc name"})
OWN_LABELS = frozenset({"game", "notes", "portrait", "npc"})

_UNWANTED = frozenset({"player", "player name", "#", "no", "id", "row", "index", "unnamed 0", "format"})
_HEADINGS = frozenset({"value", "score", "rating", "level", "amount"})
EMPTY = frozenset({"", "-", "–", "—", "n/a", "#n/a", "na", "null", "nan"})


@dataclass
class Cell:
    label: str
    value: str
    row: int


@dataclass
class Found:
    characters: list[list[Cell]] = field(default_factory=list)
    """Each starts with its name."""
    ignored: list[str] = field(default_factory=list)


def find_characters(grid: Grid) -> Found:
    """Find the cell that says Name, and read the characters below it or beside it."""
    anchors = [(r, c) for r, row in enumerate(grid) for c, cell in enumerate(row) if fold(cell) in NAME_LABELS]
    if not anchors:
        raise Refusal("No cell says Name. Head the first column Name, or start with a row such as: Name, Mira Voss.")
    # A title can say "Character" too, so take the anchor with the most labels in line with it.
    # Where no label is a book's, a row of several headings marks a party across.
    ways = []
    for index, (r, c) in enumerate(anchors[:20]):
        filled = sum(map(bool, grid[r]))
        column = [row[c] for row in grid]
        if any(column[r + 1 :]):
            ways.append((_labels(grid[r]), -index, filled > 2, True, r, c))
        if filled > 1:
            ways.append((_labels(column), -index, filled <= 2, False, r, c))
    if not ways:
        raise Refusal(f"Row {anchors[0][0] + 1} says Name, with no name beside or below it. Add one.")
    *_, across, r, c = max(ways)
    if across:
        return _across(grid, r, c)
    beside = [cell for at, cell in enumerate(grid[r]) if cell and at != c]
    alone = not _labels([row[c] for row in grid]) and not any(row[c] for row in grid[r + 1 :])
    if alone and (len(beside) > 1 or _is_label(beside[0]) or fold(beside[0]) in _HEADINGS):
        raise Refusal(f"Row {r + 1} has headings, with no named character below. Add a row for each character.")
    if any(grid[r][c + 1 :]):
        return _down(grid, r, c)
    return _down([row[::-1] for row in grid], r, len(grid[r]) - 1 - c)  # the values are left of their labels


def worded_labels(characters: list[list[Cell]]) -> set[str]:
    """Labels of no book's that never have a digit under them, such as Occupation."""
    cells = [cell for character in characters for cell in character[1:] if not _is_label(cell.label)]
    return {cell.label for cell in cells} - {cell.label for cell in cells if any(map(str.isdigit, cell.value))}


def _across(grid: Grid, top: int, column: int) -> Found:
    """Read one character from each row under the headings in row `top`."""
    found = Found()
    header = grid[top]
    found.ignored += [f"row {at + 1}" for at in range(top) if any(grid[at])]
    found.ignored += [f"column {quote(label)}" for label in header if fold(label) in _UNWANTED]
    for at, row in enumerate(grid[top + 1 :], top + 2):
        filled = [index for index, value in enumerate(row) if value.lower() not in EMPTY and index != column]
        wanted = [
            index for index in filled if fold(header[index]) not in _UNWANTED and (header[index] or index > column)
        ]
        if row == header or not wanted or fold(row[column]) in ("total", "totals", "average"):
            if any(row):
                found.ignored.append(f"row {at}")
        elif not row[column]:
            raise Refusal(f"Row {at} has figures and no name. Name it, or delete the row.")
        elif stray := [row[index] for index in wanted if not header[index]]:
            raise Refusal(f"Row {at} has {quote(stray[0])} under no heading. Head that column, or clear the cell.")
        else:
            found.characters.append([Cell(header[index], row[index], at) for index in (column, *wanted)])
    return found


def _down(grid: Grid, top: int, labels: int) -> Found:
    """Read one character from each column to the right of the column of labels."""
    found = Found()
    for column in range(labels + 1, len(grid[top])):
        cells = [
            Cell(row[labels], row[column], at) for at, row in enumerate(grid, 1) if row[column].lower() not in EMPTY
        ]
        remarks = found.characters and not any(_is_number(cell.value) for cell in cells)
        if remarks or not grid[top][column]:
            if stray := next((cell for cell in cells if _is_number(cell.value)), None):
                raise Refusal(f"Row {stray.row} has {quote(stray.value)} in a column with no name. Move or clear it.")
            if cells:
                found.ignored.append(f"column {column + 1}")
            continue
        character = [Cell("Name", grid[top][column], top + 1)]
        for cell in cells:
            if cell.row == top + 1:
                continue
            title = cell.row <= top and not _is_label(cell.label) and not _is_number(cell.value)
            if title or fold(cell.label) in _UNWANTED or fold(cell.value) in _HEADINGS:
                found.ignored.append(f"row {cell.row}")
            elif not cell.label:
                raise Refusal(
                    f"Row {cell.row} has {quote(cell.value)} with no label. Name the stat, or clear the cell."
                )
            else:
                character.append(cell)
        found.characters.append(character)
    return found


def _labels(line: list[str]) -> int:
    """How many different stats of any game a row or column names."""
    return len({fold(cell) for cell in line if _is_label(cell)})


def _is_label(cell: str) -> bool:
    return fold(cell) in _known_labels()


def _is_number(cell: str) -> bool:
    return cell.lstrip("+-−").replace(".", "", 1).isdecimal()


@cache
def _known_labels() -> frozenset[str]:
    with amended(UNAMENDED):
        stats = [stat for game in GAMES.values() for stat in game.sheet.stats]
    return OWN_LABELS | {fold(name) for stat in stats for name in (stat.name, *stat.aliases)}
