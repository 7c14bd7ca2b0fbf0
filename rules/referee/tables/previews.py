"""How a table that has just come in was understood, and the buttons that correct it."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from zlib import crc32

from pydantic import BaseModel

from rules.errors import Refusal
from rules.referee.core.actions import Press, action
from rules.referee.core.ledger import SERVER
from rules.referee.core.replies import Blank, Button, Form, Menu, Reply
from rules.referee.core.session import Session
from rules.referee.journal.entries import recall
from rules.referee.tables.browsing import heading, row_line
from rules.referee.tables.keeping import settings
from rules.referee.tables.library import Library
from rules.referee.tables.records import OwnTable, TableRows
from rules.referee.tables.rights import need_keeper, need_to_keep
from rules.referee.tables.shelving import Choices, Shelf
from rules.report import Report
from rules.tables.files import Reading, checked_links
from rules.tables.readers.building import build
from rules.tables.readers.draft import FROM_RANGES, Draft, Line, dice_in
from rules.tables.table import Entry, Table
from rules.text import code, plural, quote

PREVIEW = 12
SKETCHES = "tables read"
"""In an import's memo, a `Sketch` of each table that it added."""


class Sketch(BaseModel):
    """What a preview needs that the stored table does not hold."""

    key: str = ""
    name: str
    form: str
    basis: str
    assumed: list[str]
    beyond: int
    """How many rows lie past the dice."""
    first: list[str]
    """The first line, if it might be either headings or a result."""
    rest: int
    """A checksum of the rows below that line."""

    @classmethod
    def of(cls, reading: Reading) -> "Sketch":
        draft = reading.draft
        return cls(
            name=reading.table.name,
            form=draft.form,
            basis=draft.basis,
            assumed=draft.assumed,
            beyond=reading.beyond,
            first=draft.first,
            rest=_checksum(reading.table.entries[not draft.headed :]) if draft.first else 0,
        )

    def headed(self, table: Table) -> bool | None:
        """Whether the first line stands as headings. None if that is not in doubt, or the rows have changed."""
        if self.first and self.rest == _checksum(table.entries):
            return True
        return False if self.first and len(table.entries) > 1 and self.rest == _checksum(table.entries[1:]) else None

    def first_line(self, table: Table) -> list[str]:
        if (headed := self.headed(table)) is None:
            return []
        return [f"The first line, {quote(' · '.join(self.first))}, is taken as {'headings' if headed else 'a result'}."]


def preview(title: str, own: OwnTable, table: Table, sketch: Sketch, place: tuple[int, int]) -> Reply:
    """`place` is the import's entry, and the table's position among its sketches."""
    entries = table.entries
    report = Report(title, [f"Read as {sketch.form}: {plural(len(entries), 'row')}, {table.dice} ({sketch.basis})."])
    report.say(*sketch.first_line(table), *sketch.assumed, "", heading(table))
    if len(entries) <= PREVIEW:
        report.say(*map(row_line, entries))
    else:
        report.say(*map(row_line, entries[: PREVIEW - 3]), "…", *map(row_line, entries[-2:]))
    report.say("")
    if sketch.beyond:
        report.say(f"{table.dice} cannot reach {plural(sketch.beyond, 'row')} without a modifier.")
    report.say(*settings(own), f"Roll it with {code(f'/table roll name:{table.name}')}.")
    controls: list[Button | Menu] = []
    if (headed := sketch.headed(table)) is not None:
        label = "First line is a result" if headed else "First line is headings"
        controls.append(_first_line.button(label, *place, int(not headed)))
    if sketch.basis in (FROM_RANGES, _CHOSEN) or sketch.beyond:
        controls.append(_ask_dice.button("Change the dice", *place))
    return Reply(report, private=True, controls=controls)


_CHOSEN = "as you chose"


@action("table-preview")
def look(session: Session, press: Press) -> Reply:
    place = (press.number(), int(press.values[0]))
    own, table, sketch = _recalled(session, *place)
    return preview(own.name, own, table, sketch, place)


@action("table-first-line")
def _first_line(session: Session, press: Press) -> Reply:
    own, table, sketch = _recalled(session, press.number(), press.number(1))
    if (headed := sketch.headed(table)) is None:
        raise Refusal(f"{own.name} has changed since. Import it again.")
    rest = [list(entry.cells) for entry in table.entries[not headed :]]
    width = len(table.columns)
    if press.number(2):
        draft = Draft("", _unnumbered(rest), columns=sketch.first)
    else:
        draft = Draft("", _unnumbered([sketch.first, *rest]), columns=[""] * width)
    return _corrected(session, press, build(draft, own.name), sketch)


@action("table-ask-dice")
def _ask_dice(session: Session, press: Press) -> Form:
    _, table, _ = _recalled(session, press.number(), press.number(1))
    return _dice.form("Change the dice", [Blank("Dice", table.dice, "Such as 2d6, or 1d11+1")], *press.args)


@action("table-dice")
def _dice(session: Session, press: Press) -> Reply:
    _, table, sketch = _recalled(session, press.number(), press.number(1))
    if not (dice := dice_in(press.values[0])):
        raise Refusal(f"{quote(press.values[0])} is not dice. Write them as {code('2d6')} or {code('1d11+1')}.")
    table = replace(table, dice=dice).checked()
    sketch.basis = _CHOSEN
    sketch.beyond = table.beyond()
    return _corrected(session, press, table, sketch)


def _corrected(session: Session, press: Press, table: Table, sketch: Sketch) -> Reply:
    own = Shelf(session, Choices(replace=True)).add(table.name, TableRows.of(table), checked_links(table), once=False)
    return preview(f"Corrected {own.name}", own, table, sketch, (press.number(), press.number(1))).in_place()


def _recalled(session: Session, entry: int, at: int) -> tuple[OwnTable, Table, Sketch]:
    need_keeper(session)
    sketch = Sketch.model_validate(recall(session, entry)[1].memo[SKETCHES][at])
    own = need_to_keep(session, Library(session).record(sketch.key))
    rows = session.ledger.read(TableRows, SERVER, sketch.key)
    assert rows
    return own, rows.table(own), sketch


def _unnumbered(rows: Iterable[list[str]]) -> list[Line]:
    return [Line(number, "", cells) for number, cells in enumerate(rows, 1)]


def _checksum(entries: Sequence[Entry]) -> int:
    return crc32(json.dumps([entry.cells for entry in entries]).encode())
