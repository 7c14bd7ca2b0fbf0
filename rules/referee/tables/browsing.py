"""`/table list` and `/table show`."""

from functools import partial

from rules.names import fold
from rules.referee.core.actions import Press, action
from rules.referee.core.pages import page_of
from rules.referee.core.replies import File, Reply
from rules.referee.core.session import Session
from rules.referee.tables.library import Library, Source, built_in
from rules.referee.tables.rights import need_keeper
from rules.report import Report
from rules.tables.files import write_table, write_zipped, written_size
from rules.tables.inline import spelt_out
from rules.tables.table import Entry, Table
from rules.text import bold, code, plural, shorten, strike
from rules.uploads.limits import MAX_BYTES

PAGE = 20
ROW = 150


def list_tables(session: Session, game: str | None, page: int = 0) -> Reply:
    library = Library(session)
    chosen = game or library.games.game
    tables = [] if game else list(library.known(library.labels))
    tables += [each for each in library.games.all if chosen in ("", each.game)]
    shown = page_of(tables, page, PAGE)
    lines = [f"{bold(each.name)}: {each.about}" if each.about else bold(each.name) for each in shown.items]
    report = Report(plural(len(tables), "table"), lines, footer=shown.footer())
    report.say("", f"Roll one with {code('/table roll')}, or add your own with {code('/table import')}.")
    return Reply(report, private=True, controls=shown.buttons(_list_page, game or ""))


def show_table(session: Session, name: str) -> Reply:
    library = Library(session)
    return _show(library, library.find(name).item, 0)


def export_table(session: Session, name: str) -> Reply:
    library = Library(session)
    table = library.open(library.find(name).item)
    if table.own:
        need_keeper(session)
    rows = plural(len(table.entries), "row")
    report = Report(table.name, [f"{rows}, which {code('/table import')} reads back."])
    if written_size(table) > MAX_BYTES:
        report.say("It is zipped to keep it within the 1 MB that an import takes.")
        return Reply(report, private=True, files=[File(f"{table.name}.zip", partial(write_zipped, table))])
    return Reply(report, private=True, files=[File(f"{table.name}.csv", partial(write_table, table))])


def heading(table: Table) -> str:
    return f"{bold(f'{table.dice}:')} {' · '.join(table.columns)}"


def row_line(entry: Entry, *, gone: bool = False) -> str:
    words = shorten(" · ".join(spelt_out(cell) or "–" for cell in entry.cells).replace("\n", " "), ROW)
    return f"{bold(f'{entry.span}:')} {strike(words) if gone else words}"


@action("tables")
def _list_page(session: Session, press: Press) -> Reply:
    return list_tables(session, press.args[1] or None, press.number()).in_place()


@action("rows")
def _rows_page(session: Session, press: Press) -> Reply:
    library = Library(session)
    which = press.args[1]
    if game_table := built_in().get(fold(which)):
        return _show(library, game_table.item, press.number()).in_place()
    library.record(which)
    return _show(library, which, press.number()).in_place()


def _show(library: Library, source: Source, page: int) -> Reply:
    table = library.open(source)
    shown = page_of(table.entries, page, PAGE)
    gone = library.taken.get(table.name, set())
    report = Report(table.name, [table.about] if table.about else [], footer=shown.footer())
    report.say(heading(table), *(row_line(entry, gone=entry.span.low in gone) for entry in shown.items))
    which = source if isinstance(source, str) else table.name
    return Reply(report, private=True, controls=shown.buttons(_rows_page, which))
