"""A plan typed as text: a character for each cell, then any lines of key (`x = swamp`) or labels (`C3: Altar`)."""

import re
import textwrap
import unicodedata
from collections.abc import Mapping

from rules.errors import Refusal
from rules.maps.cells import Cell, checked_size, read_cell
from rules.maps.files.reading import Reading, Wanted
from rules.maps.layout import COVER, DOOR, OPEN, OPEN_DOOR, WALL, Layout, Look
from rules.maps.marks import mark_for, put_label
from rules.text import quote

MAX_PLAN = 200_000
KEY = "# wall  . floor  + door  / open door  = cover  ~ water  ^ rough  T trees  @ the party"
START = "@"

_PLAIN = {
    **dict.fromkeys(f". _·{START}", OPEN),
    **dict.fromkeys("#XxWw|-–—█▓■", WALL),
    **dict.fromkeys(map(chr, range(0x2500, 0x2580)), WALL),  # box drawing
    **dict.fromkeys("+Dd", DOOR),
    **dict.fromkeys("/'’", OPEN_DOOR),
    **dict.fromkeys("=OoCc", COVER),
}
_BY_LOOK: Mapping[str, tuple[tuple[Look, ...], str]] = {
    "~": (("water", "marsh"), OPEN),
    "^": (("rubble",), OPEN),
    "T": (("trees",), COVER),
    "t": (("trees",), COVER),
}
"""The looks of the terrain that a character stands for, and what it is in a game that has none of them."""
_KEY_LINE = re.compile(r"\s*(\S)\s*[=:]\s*([^\W\d_]{3}[\w -]*)")
_LABEL_LINE = re.compile(r"\s*([A-Za-z]{1,2}[0-9]{1,3})\s*[=:]\s*(.+)")
_WORD = re.compile(r"[^\W\d_]{3}")
_CORNER = re.compile(r"(?<=-)\+|\+(?=-)")
"""In a box such as `+---+`, a plus is no door."""
_MOST_TITLES = 3


def read_plan(text: str, wanted: Wanted) -> Reading:
    lines: dict[int, str] = {}
    key: dict[str, str] = {}
    labels: dict[str, str] = {}
    for number, line in enumerate(unicodedata.normalize("NFKC", text).split("\n"), 1):
        words = line.rstrip(",;\t ")
        if found := _LABEL_LINE.fullmatch(words):
            labels[found[1]] = found[2]
        elif found := _KEY_LINE.fullmatch(words):
            key[found[1]] = found[2]
        elif words and not words.lstrip().startswith("```"):
            lines[number] = line
    notes = _drop_titles(lines, key)
    rows = dict(zip(lines, _rows(list(lines.values())), strict=True))
    _check(rows, key)
    rows = {number: _CORNER.sub(WALL, row) for number, row in rows.items()}
    size = checked_size(max(map(len, rows.values())), len(rows))
    if wanted.size and wanted.size != size:
        notes.append(f"A plan has its own size, which is {size}.")
    layout = Layout.blank(wanted.grid.name, size)
    marks = {sign: _mark(layout, sign, key, wanted) for sign in sorted({" ", *"".join(rows.values())})}
    layout.rows = ["".join(marks[sign] for sign in row.ljust(size.columns)) for row in rows.values()]
    for row, signs in enumerate(rows.values()):
        if START in signs and START not in key:
            layout.start = str(Cell(signs.index(START), row))
    for name, label in labels.items():
        put_label(layout, read_cell(name, size), label)
    return Reading(layout, notes=notes)


def _is_known(sign: str, key: Mapping[str, str]) -> bool:
    return sign in key or sign in _PLAIN or sign in _BY_LOOK


def _drop_titles(lines: dict[int, str], key: Mapping[str, str]) -> list[str]:
    """Take out the words above the plan, and say so."""
    notes = []
    for number, line in list(lines.items())[:_MOST_TITLES]:
        if not _WORD.search(line) or all(_is_known(sign, key) for sign in line if sign.isalpha()):
            break
        notes.append(f"Line {number} is taken as a title: {quote(lines.pop(number))}.")
    return notes


def _rows(lines: list[str]) -> list[str]:
    """One character to a cell, whether they were typed close, spaced out, or saved by a spreadsheet."""
    if not lines:
        return []
    for separator in "\t,;":
        if all(separator in line.strip(" ") for line in lines) and any(separator in line.strip() for line in lines):
            return ["".join(cell.strip(' "') or OPEN for cell in line.split(separator)) for line in lines]
    rows = textwrap.dedent("\n".join(line.rstrip() for line in lines)).split("\n")
    if not any(row[1::2].strip() for row in rows):
        return [row[::2] for row in rows]
    return rows


def _check(rows: Mapping[int, str], key: Mapping[str, str]) -> None:
    for number, row in rows.items():
        if strange := next((sign for sign in row if not _is_known(sign, key)), None):
            raise Refusal(
                f"That is not a map that Cloister can read: line {number} has {quote(strange)}. A plan uses {KEY}. "
                f"For anything else add a line such as: {strange} = cover"
            )
    if len(rows) < 2:
        raise Refusal(f"That is not a map: a plan has two or more rows of {KEY}.")


def _mark(layout: Layout, sign: str, key: Mapping[str, str], wanted: Wanted) -> str:
    if sign in key:
        return mark_for(layout, key[sign], wanted.terrains)
    if sign in _PLAIN:
        return _PLAIN[sign]
    looks, otherwise = _BY_LOOK[sign]
    terrain = next((each for each in wanted.terrains if each.look in looks), None)
    return layout.terrain_mark(terrain.name) if terrain else otherwise
