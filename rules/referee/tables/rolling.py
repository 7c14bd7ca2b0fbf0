"""`/table roll`."""

from typing import ClassVar

from rules.errors import Refusal
from rules.names import Catalog
from rules.plugin.parsing.modifier_dice import with_dice_rolled
from rules.plugin.parsing.modifiers import read_modifiers
from rules.referee.checks.again import Request
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.notes.keeping import keep_button
from rules.referee.tables.library import Library
from rules.report import Report
from rules.tables.engine import Drawn, Roller
from rules.tables.inline import rerolls
from rules.text import bold, code, listing, plural, shorten


class TableAsk(Request):
    verb: ClassVar[str] = "table"
    name: str
    modifier: str | None = None
    count: int = 1
    unique: bool = False
    public: bool = False
    """Whether a hidden table is rolled in the open."""

    def run(self, session: Session) -> Reply:
        library = Library(session)
        tables = [library.open(each.item) for each in library.several(self.name)]
        session.secret |= any(table.hidden for table in tables) and not self.public
        for table in tables if self.unique else ():
            library.taken.setdefault(table.name, set())
        roller = Roller(session.dice, library.linked, library.taken)
        modifier = _modifier(self.modifier)
        reports = [_report(table.name, [roller.roll(table, modifier) for _ in range(self.count)]) for table in tables]
        for name, own in library.once.items():
            own.drawn = sorted(library.taken[name])
        for table, report in zip(tables, reports, strict=True):
            if table.name in library.once:
                rows = sum(not rerolls(entry) for entry in table.entries)
                report.footer = f"{plural(rows - len(library.taken[table.name]), 'row')} left"
        # A name with a comma of its own could not be told apart in a list, so that stays as it was typed.
        is_clear = len(tables) == 1 or not any("," in table.name for table in tables)
        names = ", ".join(table.name for table in tables) if is_clear else self.name
        again = self.model_copy(update={"name": names}).again_button(session)
        return Reply(reports[0] if len(reports) == 1 else _together(reports), controls=[again, *keep_button(session)])


def _modifier(text: str | None) -> int:
    try:
        return sum(modifier.value for modifier in read_modifiers(with_dice_rolled(text), Catalog("modifier")))
    except Refusal:
        raise Refusal(f"A table's modifier is a number within 100,000, such as {code('-2')}.") from None


def _together(reports: list[Report]) -> Report:
    """Rolls on several tables, each line under its table's name."""
    together = Report(shorten(listing(dict.fromkeys(report.title for report in reports)), 250))
    for field in ("Roll", "Result"):
        together.show(field, "\n".join(f"{bold(report.title)}: {report.fields[field]}" for report in reports))
    left = {report.title: report.footer for report in reports if report.footer}
    together.footer = " · ".join(f"{name}: {rows}" for name, rows in left.items())
    return together


def _report(title: str, draws: list[Drawn]) -> Report:
    if len(draws) == 1:
        rolls = draws[0].lines
        results = draws[0].parts
    else:
        chained = any(drawn.trail for drawn in draws)
        rolls = [" → ".join(d.lines) for d in draws] if chained else [", ".join(str(d.number) for d in draws)]
        results = [drawn.text for drawn in draws]
    return Report(title).show("Roll", "\n".join(rolls)).show("Result", "\n".join(results))
