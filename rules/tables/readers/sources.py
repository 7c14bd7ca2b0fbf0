"""Tells what kind of file has come, and hands it to the reader for that kind."""

import re
from functools import partial
from pathlib import PurePosixPath

from rules.errors import Refusal
from rules.names import MAX_NAME
from rules.tables.readers.cells import read_keyed, read_unkeyed
from rules.tables.readers.draft import Draft, attempt, dice_in, is_only_dice, without_dice
from rules.tables.readers.foundry import read_foundry
from rules.tables.readers.layouts import stacked
from rules.tables.readers.markdown import read_markdown
from rules.tables.readers.markdown_source import RULE
from rules.tables.readers.prose import read_prose
from rules.uploads.archive import MAX_CONTENTS, is_archive, read_archive
from rules.uploads.effort import Effort
from rules.uploads.grid import Grid, split_at, split_grid, squared
from rules.uploads.limits import check_size
from rules.uploads.text import ZIP, read_text
from rules.uploads.workbook import read_sheets

_MARKDOWN = (".md", ".markdown")
_SPREADSHEETS = (".csv", ".tsv")
_SUFFIXES = (*_MARKDOWN, *_SPREADSHEETS, ".txt", ".xlsx", ".json", ".db")
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*["}]')
_HEADING = re.compile(r"^#{1,6} \S", re.MULTILINE)
_AFTER_RANGE = re.compile(r"^[0-9][0-9 –+-]{0,15}([\t;|])", re.MULTILINE)
_UNNAMED_SHEET = re.compile(r"(?:sheet|tabelle|feuille?|hoja|foglio|blad|planilha|лист) ?[0-9]*", re.IGNORECASE)
_NOTES_SHEET = re.compile(r"read ?me|notes?|about|cover|info|instructions|credits|contents|index", re.IGNORECASE)


def drafts_in_file(data: bytes, filename: str, effort: Effort) -> list[Draft]:
    check_size(len(data))
    if not is_archive(data):
        return _file(data, PurePosixPath(filename), effort)
    drafts = []
    for path, content in read_archive(data, _SUFFIXES):
        if content is None:
            drafts.append(Draft("", title=path.name, fault="That type of file holds no tables that can be read."))
        else:
            drafts += attempt(partial(_file, content, path, effort, packed=True), path.name)
    if not drafts:
        raise Refusal("That zip holds no files. Pack it again.")
    return drafts


def drafts_in_text(text: str, suffix: str, effort: Effort, *, packed: bool = False) -> list[Draft]:
    """Markdown with no table or list is read as plain lines, unless it is one of a zip's many notes."""
    effort.spend(len(text) / 150 + text.count("\n") / 2)
    if suffix in (".json", ".db") or _JSON.match(text):
        return read_foundry(text, effort)
    if _is_markdown(text, suffix):
        drafts = read_markdown(text, effort)
        if any(draft.form != "a list" or not draft.aside for draft in drafts) or len(drafts) > 1:
            return drafts
        if packed:
            return drafts or [Draft("", fault="It has no table or list.")]
    lines = text.split("\n")
    effort.spend(3 * len(lines) + sum(map(text.count, "\t;,|")) / 6)
    parts = stacked([_spaced(line) for line in lines])
    if len(parts) == 1 or any(line.count('"') % 2 for line in lines):  # a quoted cell may run over several lines
        return [_text(text, suffix)]
    effort.spend(50 * len(parts))
    return [attempt(partial(_part, lines[at], suffix), lines[at][0])[0].moved_down(at.start) for at in parts]


def _spaced(line: str) -> str:
    return re.sub(r'[\t;,|"]+', " ", line[:200]).strip()


def _part(lines: list[str], suffix: str) -> list[Draft]:
    return [_text("\n".join(lines), suffix)]


def _file(data: bytes, path: PurePosixPath, effort: Effort, *, packed: bool = False) -> list[Draft]:
    effort.spend(50)
    if data.startswith(ZIP):
        drafts = _workbook(data, effort)
    else:
        if packed and data.decode(errors="ignore").encode() != data:  # another encoding has to be found by trial
            effort.spend(400 + len(data) / 12)
        drafts = drafts_in_text(read_text(data, MAX_CONTENTS), path.suffix.lower(), effort, packed=packed)
    for draft in drafts:
        draft.note = path.stem.replace("_", " ")
        draft.main &= not packed
    return drafts


def _is_markdown(text: str, suffix: str) -> bool:
    if text.startswith('"'):
        return False
    if suffix in _MARKDOWN or any("|" in line and RULE.fullmatch(line) for line in text.split("\n")[1:]):
        return True
    return suffix not in _SPREADSHEETS and "\t" not in text and len(_HEADING.findall(text)) > 1


def _text(text: str, suffix: str) -> Draft:
    spreadsheet = suffix in _SPREADSHEETS
    try:
        grid = _split(text, suffix)
    except Refusal:
        if spreadsheet:
            raise
        return read_prose(text.split("\n"))
    form = "a spreadsheet" if spreadsheet else "columns"
    widths = [width for row in grid if (width := sum(map(bool, row)))]
    if spreadsheet and (set(widths) == {1} or 1 not in widths):
        return _grid(grid, form)
    if draft := read_keyed(grid, form):
        return draft
    if spreadsheet and widths.count(1) == len(widths) - 1 and widths[-1] > 1 and is_only_dice(grid[-1][0]):
        return Draft(form)  # a title and headings, with no rows
    # A spreadsheet puts no space after a separator, as a sentence does.
    separated = "\t" in text or (spreadsheet and not re.search("[,;] ", re.sub('"[^"]*"', "", text)))
    if separated and 2 * widths.count(1) < len(widths):
        return read_unkeyed(grid, form)
    return read_prose(text.split("\n"))


def _split(text: str, suffix: str) -> Grid:
    """The separator that follows the ranges is the true one, however many commas the results hold."""
    after = _AFTER_RANGE.findall(text)
    if len(set(after)) == 1 and 2 * len(after) > text.strip().count("\n"):
        return split_at(text, after[0])
    if suffix == ".tsv" and "\t" in text:
        return split_at(text, "\t")
    return split_grid(text)


def _grid(grid: Grid, form: str) -> Draft:
    if all(sum(map(bool, row)) <= 1 for row in grid):
        return read_prose(["".join(row) for row in grid])
    return read_keyed(grid, form) or read_unkeyed(grid, form)


def _workbook(data: bytes, effort: Effort) -> list[Draft]:
    sheets = read_sheets(data, effort)
    if not sheets:
        raise Refusal("That file has no filled cells. Save or export it again.")
    drafts = []
    for name, rows, fault in sheets:
        if fault:
            drafts.append(Draft("", title=name, fault=fault))
            continue
        found = attempt(partial(_sheet, rows, effort), name)
        for draft in found:
            draft.anchors = [name if len(found) == 1 else "", draft.title] if len(sheets) > 1 else []
        if len(sheets) > 1 and len(found) == 1:
            _name_by_sheet(found[0], name)
        drafts += found
    drafts[0].main = len(sheets) > 1
    return drafts


def _sheet(rows: Grid, effort: Effort) -> list[Draft]:
    grid = squared(rows)
    parts = stacked([" ".join(filter(None, row))[:200] for row in grid])
    effort.spend(20 * len(parts) + len(grid) / 2)
    return [_grid(grid[part], "a workbook").moved_down(part.start) for part in parts]


def _name_by_sheet(draft: Draft, name: str) -> None:
    """A sheet of a line or so, or one called Notes, is no table unless it has numbers to roll."""
    if not _UNNAMED_SHEET.fullmatch(name):
        draft.title = without_dice(name)[:MAX_NAME] or name
        draft.dice = draft.dice or dice_in(name)
    draft.title = draft.title or name
    draft.aside = draft.even and not draft.fault and (len(draft.lines) < 2 or bool(_NOTES_SHEET.fullmatch(name)))
