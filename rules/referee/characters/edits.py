"""Changing what is written on a sheet: stats."""

from rules.errors import Refusal
from rules.names import Catalog
from rules.plugin.contract.changes import applied
from rules.plugin.contract.stats import Stat
from rules.plugin.model.sheet import Sheet
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.core.suggestions import Options, after_commas, names
from rules.report import Report


def set_stats(session: Session, stats: str, character: str | None) -> Reply:
    sheet = _editing(session, character)
    rules = session.game(sheet=sheet).sheet
    held = dict(sheet.stats)
    report = Report(f"{sheet.name}: sheet changed")
    pairs, present = applied(rules, sheet, stats)
    before = held | present
    for name in rules.set(sheet, pairs):
        was = f" (was {before[name]})" if name in before and before[name] != sheet.stats[name] else ""
        report.say(f"{name} {sheet.stats[name]}{was}")
    if not report.lines:
        raise Refusal("No stats were given. Write them like this: STR 10, END 12.")
    return Reply(report.say(*rules.doubts(name for name in sheet.stats if name not in held)), private=sheet.npc)


def unset_stats(session: Session, stats: str, character: str | None) -> Reply:
    sheet = _editing(session, character)
    held = _held(session, sheet)
    gone = dict.fromkeys(held.find(name.strip()).name for name in ([stats] if held.exact(stats) else stats.split(",")))
    lines = [f"{name} removed (was {sheet.stats.pop(name)})" for name in gone]
    return Reply(Report(f"{sheet.name}: sheet changed", lines), private=sheet.npc)


def held_stats(session: Session, text: str, options: Options) -> list[str | tuple[str, str]]:
    held = _held(session, session.characters.actor(options.get("character")))
    return after_commas(text, lambda last: names(held, last))


def _editing(session: Session, character: str | None) -> Sheet:
    """The character to edit, noted as the one who acted."""
    sheet = session.log.character = session.characters.actor(character)
    return sheet


def _held(session: Session, sheet: Sheet) -> Catalog[Stat]:
    """The stats that are on the sheet, with the book's aliases."""
    listed = session.game(sheet=sheet).sheet.stats
    held = [Stat(name=name, aliases=stat.aliases if (stat := listed.exact(name)) else ()) for name in sheet.stats]
    return Catalog(f"stat on {sheet.name}'s sheet", held)
