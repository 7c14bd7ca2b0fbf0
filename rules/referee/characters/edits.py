"""Changing what is written on a sheet: stats."""

from collections.abc import Container, Iterable
from itertools import islice

from rules.errors import Refusal
from rules.names import Catalog, completion_lines
from rules.plugin.contract.changes import applied
from rules.plugin.contract.stats import SheetRules, Stat
from rules.plugin.model.sheet import Sheet, Value
from rules.plugin.parsing.pairs import read_changes
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.core.suggestions import Options, after_commas, names
from rules.report import Report
from rules.text import bold, listing, shorten


def set_stats(session: Session, stats: str, character: str | None) -> Reply:
    sheets = session.characters.actors(character)
    session.log.character = sheets[0]
    report = Report(shorten(f"{listing(sheet.name for sheet in sheets)}: sheet changed", 250))
    remarks: list[str] = []
    for sheet in sheets:
        changes, said = _set(session.game(sheet=sheet).sheet, sheet, stats)
        report.say(*(changes if len(sheets) == 1 else [f"{bold(sheet.name)}: {', '.join(changes)}"]))
        remarks += said
    return Reply(report.say(*dict.fromkeys(remarks)), private=any(sheet.npc for sheet in sheets))


def completions(rules: SheetRules, pairs: Iterable[tuple[str, Value]], stored: Container[str]) -> list[str]:
    """A line for each of the first few typed names that was stored under a longer one."""
    short = (name for name, _ in pairs if (stat := rules.stats.completed(name)) and stat.name in stored)
    return [line for name in islice(short, 3) for line in completion_lines(rules.stats, name)]


def _set(rules: SheetRules, sheet: Sheet, stats: str) -> tuple[list[str], list[str]]:
    """A line for each change, and any remarks on the names."""
    held = dict(sheet.stats)
    pairs, present = applied(rules, sheet, stats)
    before = held | present
    given = rules.set(sheet, pairs)
    if not given:
        raise Refusal("No stats were given. Write them like this: STR 10, END 12.")
    changes = []
    for name in given:
        was = f" (was {before[name]})" if name in before and before[name] != sheet.stats[name] else ""
        changes.append(f"{name} {sheet.stats[name]}{was}")
    doubts = rules.doubts(name for name in given if name not in held)
    return changes, [*completions(rules, read_changes(stats), given), *doubts]


def unset_stats(session: Session, stats: str, character: str | None) -> Reply:
    sheet = session.log.character = session.characters.actor(character)
    held = _held(session, sheet)
    gone = dict.fromkeys(held.find(name.strip()).name for name in ([stats] if held.exact(stats) else stats.split(",")))
    lines = [f"{name} removed (was {sheet.stats.pop(name)})" for name in gone]
    return Reply(Report(f"{sheet.name}: sheet changed", lines), private=sheet.npc)


def held_stats(session: Session, text: str, options: Options) -> list[str | tuple[str, str]]:
    held = _held(session, session.characters.actor(options.get("character")))
    return after_commas(text, lambda last: names(held, last))


def _held(session: Session, sheet: Sheet) -> Catalog[Stat]:
    """The stats that are on the sheet, with the book's aliases."""
    listed = session.game(sheet=sheet).sheet.stats
    held = [Stat(name=name, aliases=stat.aliases if (stat := listed.exact(name)) else ()) for name in sheet.stats]
    return Catalog(f"stat on {sheet.name}'s sheet", held)
