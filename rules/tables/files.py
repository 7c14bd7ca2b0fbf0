"""A gamemaster's table, in from a file or pasted text and out as CSV. It takes time: keep it off the event loop."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath

from rules.errors import Refusal
from rules.names import MAX_NAME, checked_name
from rules.tables.inline import links
from rules.tables.readers.cells import read_keyed, read_markdown, read_unkeyed
from rules.tables.readers.draft import Draft, build
from rules.tables.readers.foundry import read_foundry
from rules.tables.readers.prose import read_prose
from rules.tables.table import Table
from rules.uploads.grid import Grid, read_grid, split_grid, write_csv
from rules.uploads.text import ZIP, read_text, tidy

MAX_LINKS = 100
_SPAN_BYTES = 30

_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*["}]')


@dataclass(frozen=True)
class Reading:
    table: Table
    form: str
    """What it was read as, such as `a Markdown table`."""
    basis: str
    """Where its dice came from."""
    once: bool
    links: list[str]
    beyond: int
    """How many rows lie past the dice."""


def read_file(data: bytes, filename: str, name: str | None = None) -> Reading:
    """Without a `name`, the table takes its own title or else the file's."""
    path = PurePosixPath(filename)
    if data.startswith(ZIP):
        draft = _from_grid(read_grid(data), "a workbook")
    else:
        draft = _from_text(read_text(data), path.suffix.lower())
    return _reading(draft, name, path.stem.replace("_", " "))


def read_pasted(text: str, name: str | None = None) -> Reading:
    return _reading(_from_text(tidy(text), ""), name, "")


def write_table(table: Table) -> bytes:
    """A range is written `1 to 3`, which no spreadsheet takes for a date."""
    rows = [[re.sub("(?<=[0-9])-", " to ", str(e.span)).replace("+", " or more"), *e.cells] for e in table.entries]
    return write_csv([[table.dice, *table.columns], *rows])


def written_size(table: Table) -> int:
    """No less than the bytes of `write_table`, and quick enough for the event loop."""
    text = "".join(cell for entry in table.entries for cell in entry.cells) + "".join(table.columns)
    return len(text.encode()) + text.count('"') + (len(table.entries) + 1) * (4 * len(table.columns) + _SPAN_BYTES)


def _reading(draft: Draft, name: str | None, fallback: str) -> Reading:
    title = draft.title if len(draft.title) <= MAX_NAME else ""
    name = checked_name(name or title or fallback[:MAX_NAME], "table's name")
    table = build(draft, name)
    if len(linked := links(table)) > MAX_LINKS:
        raise Refusal(f"That links to more than {MAX_LINKS} tables. Remove the [[ ]] from names that are not tables.")
    beyond = len(table.entries) - len(list(table.reach()))
    return Reading(table, draft.form, draft.basis, draft.once, linked, beyond)


def _from_text(text: str, suffix: str) -> Draft:
    if suffix == ".json" or _JSON.match(text):
        return read_foundry(text)
    spreadsheet = suffix in (".csv", ".tsv")
    if not text.startswith('"') and (draft := read_markdown(text)):
        return draft
    try:
        grid = split_grid(text)
    except Refusal:
        if spreadsheet:
            raise
        return read_prose(text.split("\n"))
    widths = {sum(map(bool, row)) for row in grid} - {0}
    if spreadsheet and (widths == {1} or 1 not in widths):
        return _from_grid(grid, "a spreadsheet")
    return read_keyed(grid, "a spreadsheet" if spreadsheet else "columns") or read_prose(text.split("\n"))


def _from_grid(grid: Grid, form: str) -> Draft:
    if all(sum(map(bool, row)) <= 1 for row in grid):
        return read_prose(["".join(row) for row in grid])
    return read_keyed(grid, form) or read_unkeyed(grid, form)
