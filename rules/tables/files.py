"""A gamemaster's tables, in from a file or pasted text and out as CSV. It takes time: keep it off the event loop."""

import re
from dataclasses import dataclass, field
from math import prod

from rules.dice.totals import MAX_PAIRS
from rules.errors import Refusal
from rules.names import MAX_NAME, checked_name, fold
from rules.tables.inline import links
from rules.tables.readers.building import build
from rules.tables.readers.draft import Draft
from rules.tables.readers.linking import link_up, name_each
from rules.tables.readers.overlaps import Overlap
from rules.tables.readers.sources import drafts_in_file, drafts_in_text
from rules.tables.table import Table
from rules.uploads.archive import write_archive
from rules.uploads.effort import Effort, TooMuch
from rules.uploads.grid import write_csv
from rules.uploads.text import tidy

MAX_LINKS = 100
MAX_AT_ONCE = 500
_SPAN_BYTES = 30


@dataclass(frozen=True)
class Reading:
    table: Table
    draft: Draft
    links: list[str]
    beyond: int
    doubt: str = ""
    """Why it is kept only if the gamemaster asks."""


@dataclass
class Batch:
    """All that one upload holds."""

    readings: list[Reading] = field(default_factory=list)
    overlapping: list[Reading] = field(default_factory=list)
    asides: list[Reading] = field(default_factory=list)
    """Lists that look like notes."""
    unread: list[tuple[str, str]] = field(default_factory=list)
    """Each a name and a cause."""
    unused_name: str = ""


def read_file(data: bytes, filename: str, name: str | None = None) -> Batch:
    """Without a `name`, a table takes its own title or else the file's."""
    effort = Effort()
    return _batch(drafts_in_file(data, filename, effort), name, effort)


def read_pasted(text: str, name: str | None = None) -> Batch:
    effort = Effort()
    return _batch(drafts_in_text(tidy(text), "", effort), name, effort)


def checked_links(table: Table) -> list[str]:
    if len(linked := links(table)) > MAX_LINKS:
        raise Refusal(f"That links to more than {MAX_LINKS} tables. Remove the [[ ]] from names that are not tables.")
    return linked


def write_table(table: Table) -> bytes:
    """A range is written `1 to 3`, which no spreadsheet takes for a date."""
    rows = [[re.sub("(?<=[0-9])-", " to ", str(e.span)).replace("+", " or more"), *e.cells] for e in table.entries]
    return write_csv([[table.dice, *table.columns], *rows])


def write_zipped(table: Table) -> bytes:
    return write_archive(re.sub(r'[\\/:*?"<>|]|^[.~_]', " ", table.name) + ".csv", write_table(table))


def written_size(table: Table) -> int:
    """No less than the bytes of `write_table`, and quick enough for the event loop."""
    text = "".join(cell for entry in table.entries for cell in entry.cells) + "".join(table.columns)
    return len(text.encode()) + text.count('"') + (len(table.entries) + 1) * (4 * len(table.columns) + _SPAN_BYTES)


def _batch(drafts: list[Draft], name: str | None, effort: Effort) -> Batch:
    tables = [draft for draft in drafts if not draft.fault]
    if len(tables) > MAX_AT_ONCE:
        raise Refusal(f"That holds {len(tables):,} tables and lists. Send {MAX_AT_ONCE} at most.")
    if len(drafts) == 1 and drafts[0].fault:
        raise Refusal(drafts[0].fault)
    if all(draft.aside for draft in tables):
        for draft in tables:
            draft.aside = False
    effort.spend(sum(map(_steps, tables)))
    batch = Batch(unused_name=_name(tables, name))
    link_up(tables)
    for draft in drafts:
        try:
            _sort_into(batch, draft, effort)
        except Refusal as refusal:
            if len(drafts) == 1 or isinstance(refusal, TooMuch):
                raise
            if not draft.aside:
                batch.unread.append(((draft.title or draft.note)[:MAX_NAME], str(refusal)))
    return batch


def _steps(draft: Draft) -> float:
    cells = [cell for line in draft.lines for cell in line.cells]
    return 40 + 2 * len(draft.lines) + len(cells) / 6 + 4 * "".join(cells).count("[[") + _dice_steps(draft.dice)


def _dice_steps(dice: str) -> float:
    """Each sign in the dice may pair every total so far with every total of the next term."""
    totals = prod(int(number) or 1 for number in re.findall("[0-9]{1,7}", dice[:200]))
    return len(re.findall("[^0-9d]", dice)) * min(totals, MAX_PAIRS) / 8


def _name(drafts: list[Draft], name: str | None) -> str:
    """Name them all. A typed name goes to the only table, or to the main one; it is returned if there is neither."""
    meant = [draft for draft in drafts if not draft.aside]
    if len(meant) == 1:
        title = meant[0].title if len(meant[0].title) <= MAX_NAME else ""
        chosen = checked_name(name or title or meant[0].note[:MAX_NAME], "table's name")
        name_each(drafts)
        meant[0].title = chosen
        return ""
    name_each(drafts)
    if not name or any(fold(draft.title) == fold(name) for draft in drafts):
        return ""
    if main := next((draft for draft in meant if draft.main), None):
        main.title = checked_name(name, "table's name")
        return ""
    return name


def _sort_into(batch: Batch, draft: Draft, effort: Effort) -> None:
    if draft.fault:
        raise Refusal(draft.fault)
    try:
        (batch.asides if draft.aside else batch.readings).append(_reading(draft, effort))
    except Overlap as overlap:
        draft.overlapping = True
        effort.spend(_steps(draft))
        try:
            batch.overlapping.append(_reading(draft, effort, str(overlap)))
        except TooMuch:
            raise
        except Refusal:
            raise overlap from None


def _reading(draft: Draft, effort: Effort, doubt: str = "") -> Reading:
    table = build(draft, checked_name(draft.title, "table's name"), effort)
    return Reading(table, draft, checked_links(table), table.beyond(), doubt)
