"""How a sheet stands against another version of it, in words."""

from collections.abc import Iterator

from rules.games.registry import game_called
from rules.plugin.model.sheet import Item, Sheet
from rules.text import bold, listing

MAX_LISTED = 8


def restored_lines(sheet: Sheet, was: Sheet) -> list[str]:
    """What an undo or a redo has put back. An NPC's figures are veiled."""
    name = bold(sheet.name)
    lines = []
    if sheet.name != was.name:
        lines.append(f"{was.name} is called {name} again.")
    if facts := list(_facts(sheet, was)):
        more = "; and more" if facts[MAX_LISTED:] else ""
        lines.append(sheet.secret(f"{name}: {'; '.join(facts[:MAX_LISTED])}{more}.", ""))
    status = game_called(sheet.game).sheet.status_text(sheet)
    if status != game_called(was.game).sheet.status_text(was):
        lines.append(f"{name} is now {status}")
    return lines


def restored_gear(gear: list[Item], was: list[Item]) -> Iterator[str]:
    before = {item.name: item for item in was}
    for item in gear:
        if (old := before.pop(item.name, None)) is None:
            yield f"{item.name} is back"
        elif old.count != item.count:
            yield f"{item.name} is at {item.count} again"
        elif old != item:
            yield f"{item.name} is as it was"
    yield from (f"{name} is gone" for name in before)


def _facts(sheet: Sheet, was: Sheet) -> Iterator[str]:
    for stat in sheet.stats | was.stats:
        if stat not in sheet.stats:
            yield f"{stat} is off the sheet"
        elif sheet.stats[stat] != was.stats.get(stat):
            yield f"{stat} is {sheet.stats[stat]} again"
    yield from restored_gear(sheet.gear, was.gear)
    running = dict.fromkeys(each.kind for each in sheet.conditions)
    yield from (f"{kind} runs again" for kind in running if not was.condition(kind))
    stopped = dict.fromkeys(each.kind for each in was.conditions if each.kind not in running)
    yield from (f"{kind} is not running" for kind in stopped)
    others = {"notes": "notes", "description": "description", "portrait": "portrait", "rolls": "saved rolls"}
    if changed := [words for field, words in others.items() if getattr(sheet, field) != getattr(was, field)]:
        yield f"{listing(changed)} as before"
