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
from rules.text import code, plural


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
        table = library.open(library.find(self.name).item)
        session.secret |= table.hidden and not self.public
        if self.unique:
            library.taken.setdefault(table.name, set())
        roller = Roller(session.dice, library.linked, library.taken)
        modifier = _modifier(self.modifier)
        report = _report(table.name, [roller.roll(table, modifier) for _ in range(self.count)])
        for name, own in library.once.items():
            own.drawn = sorted(library.taken[name])
        if table.name in library.once:
            rows = sum(not rerolls(entry) for entry in table.entries)
            report.footer = f"{plural(rows - len(library.taken[table.name]), 'row')} left"
        again = self.model_copy(update={"name": table.name}).again_button(session)
        return Reply(report, controls=[again, *keep_button(session)])


def _modifier(text: str | None) -> int:
    try:
        return sum(modifier.value for modifier in read_modifiers(with_dice_rolled(text), Catalog("modifier")))
    except Refusal:
        raise Refusal(f"A table's modifier is a number within 100,000, such as {code('-2')}.") from None


def _report(title: str, draws: list[Drawn]) -> Report:
    if len(draws) == 1:
        rolls = draws[0].lines
        results = draws[0].parts
    else:
        chained = any(drawn.trail for drawn in draws)
        rolls = [" → ".join(d.lines) for d in draws] if chained else [", ".join(str(d.number) for d in draws)]
        results = [drawn.text for drawn in draws]
    return Report(title).show("Roll", "\n".join(rolls)).show("Result", "\n".join(results))
