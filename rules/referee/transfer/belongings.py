"""The server's own tables and saved NPCs that a campaign uses, on their way with it to another server."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

from pydantic import Field

from rules.errors import Refusal
from rules.names import MAX_NAME, checked_name, fold
from rules.plugin.model.sheet import Sheet
from rules.referee.core.ledger import SERVER, new_key
from rules.referee.core.records import Character
from rules.referee.core.session import Session
from rules.referee.encounters.combatants.saved import SavedNpc, saved_labels
from rules.referee.tables.library import Library, built_in
from rules.referee.tables.records import OwnTable, TableRows
from rules.referee.transfer.documents import blaming, cleaned
from rules.referee.transfer.sheet_files import check_sheet
from rules.tables.files import MAX_LINKS
from rules.tables.inline import links
from rules.tables.ranges import Span
from rules.tables.readers.building import build
from rules.tables.readers.draft import Draft, Line
from rules.text import listing, shorten
from rules.uploads.limits import MAX_ROWS

MAX_TABLES_LENGTH = 4 * 2**20
"""Characters of JSON, in one export."""
MAX_NPCS_LENGTH = 2 * 2**20
LONGEST_TABLE = 1_500_000
"""It must be read as one value of a file."""


class KeptTable(TableRows):
    """A table and its rows, as the file holds them."""

    name: str
    hidden: bool = False
    once: bool = False
    drawn: list[int] = Field(default_factory=list)
    links: list[str] = Field(default_factory=list, exclude=True)

    def just_rows(self) -> TableRows:
        return TableRows(dice=self.dice, columns=self.columns, rows=self.rows)


@dataclass
class Belongings:
    tables: list[KeptTable]
    npcs: list[Sheet]


def read_tables(items: Iterable[object]) -> list[KeptTable]:
    """Each passes the checks that a gamemaster's own file would."""
    tables: dict[str, KeptTable] = {}
    size = 0
    for number, raw in enumerate(items, 1):
        with blaming(f"Table {number}"):
            kept = KeptTable.model_validate(cleaned(raw, MAX_ROWS))
            size += len(kept.model_dump_json(exclude_defaults=True))
            if number > OwnTable.most or size > MAX_TABLES_LENGTH:
                raise Refusal("That is more than an export holds. Export the campaign again.")
            _check_table(kept)
        tables[fold(kept.name)] = kept
    return list(tables.values())


def read_npcs(items: Iterable[object]) -> list[Sheet]:
    sheets = []
    size = 0
    for number, raw in enumerate(items, 1):
        with blaming(f"Saved NPC {number}"):
            sheet = Sheet.model_validate(cleaned(raw, Character.most_items))
            check_sheet(sheet)
            size += len(sheet.model_dump_json(exclude_defaults=True))
            if number > SavedNpc.most or size > MAX_NPCS_LENGTH:
                raise Refusal("That is more than an export holds. Export the campaign again.")
        sheet.npc = True
        sheets.append(sheet)
    return sheets


def bring_in(session: Session, belongings: Belongings) -> list[str]:
    """They become the importer's. What the server has is never replaced. Gives lines on any change of name."""
    renamed = [*_add_tables(session, belongings.tables), *_add_npcs(session, belongings.npcs)]
    if not renamed:
        return []
    return [f"Their names were taken, so these are numbered: {shorten(listing(renamed), 300)}. Check any links."]


def _check_table(kept: KeptTable) -> None:
    kept.name = checked_name(kept.name)
    if any(len(cells) != len(kept.columns) for _, _, cells in kept.rows):
        raise Refusal("Its rows do not match its columns. Export the campaign again.")
    rows = enumerate(kept.rows, 1)
    lines = [Line(number, str(Span(low, high)), list(cells)) for number, (low, high, cells) in rows]
    table = build(Draft("", lines, dice=kept.dice, columns=list(kept.columns)), kept.name)
    kept.dice = table.dice
    kept.rows = TableRows.of(table).rows
    kept.links = links(table)[:MAX_LINKS]
    kept.drawn = sorted(set(kept.drawn) & {low for low, _, _ in kept.rows})


def _add_tables(session: Session, tables: list[KeptTable]) -> Iterable[str]:
    library = Library(session)
    ledger = session.ledger
    taken = {*built_in(), *(fold(label.name) for label in library.labels)}
    arriving = {fold(each.name) for each in tables}
    for kept in tables:
        rows = kept.just_rows()
        label = library.labels.exact(kept.name)
        if label and library.sees(label) and ledger.read(TableRows, SERVER, label.key) == rows:
            continue
        own = OwnTable(campaign=session.campaign_key, author=session.caller.user, name=kept.name, links=kept.links)
        own = own.model_copy(update=kept.model_dump(include={"hidden", "once", "drawn"}))
        if fold(own.name) in taken:
            own.name = _numbered(own.name, taken | arriving)
            yield own.name
        taken.add(fold(own.name))
        ledger.put(rows, SERVER, ledger.key(ledger.put(own, SERVER)))


def _add_npcs(session: Session, sheets: list[Sheet]) -> Iterable[str]:
    game = session.game().id
    usable = saved_labels(session)
    taken = {fold(label.name) for label in usable}
    for sheet in sheets:
        label = usable.exact(sheet.name)
        there = session.ledger.read(SavedNpc, SERVER, label.key) if label else None
        if sheet.game != game or (there and there.sheet == sheet):
            continue
        if fold(sheet.name) in taken:
            sheet.name = _numbered(sheet.name, taken)
            yield sheet.name
        taken.add(fold(sheet.name))
        npc = SavedNpc(name=sheet.name, owner=session.caller.user, sheet=sheet)
        session.ledger.put(npc, SERVER, f"{game}-{new_key()}")


def _numbered(name: str, taken: set[str]) -> str:
    names = (f"{name[: MAX_NAME - 5]} {number}" for number in count(2))
    return next(each for each in names if fold(each) not in taken)
