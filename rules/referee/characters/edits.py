"""Changing what is written on a sheet: stats and gear."""

from rules.errors import Refusal
from rules.names import Catalog, checked_name
from rules.plugin.contract.changes import applied
from rules.plugin.contract.stats import Stat
from rules.plugin.model.sheet import MAX_GEAR, Item, ItemKind, Sheet
from rules.plugin.parsing.pairs import read_keyed
from rules.referee.characters.sheets import item_line
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.core.suggestions import Options, after_commas, context, names
from rules.referee.encounters.lookup import playable
from rules.report import Report
from rules.text import code, listing, shorten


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


def equip(
    session: Session, name: str, kind: ItemKind | None, numbers: str | None, count: int | None, character: str | None
) -> Reply:
    """Add an item, or take in hand one that is carried, changing only what is given. A group is armed as one."""
    sheets = playable(session, character) if character and session.gm else [session.characters.actor(character)]
    session.log.character = sheets[0]
    before = {each.name: each.count for each in sheets[0].gear}
    item, *_ = [_equip(session, sheet, name, kind, numbers, count) for sheet in sheets]
    verb = {"weapon": "wields", "armour": "wears", "gear": "carries"}[item.kind]
    who = sheets[0].name if len(sheets) == 1 else f"Each of {shorten(listing(sheet.name for sheet in sheets), 150)}"
    report = Report(f"{who} {verb} {item.name}", [item_line(session.game(sheet=sheets[0]), item)])
    listed = session.game(sheet=sheets[0]).sheet.gear
    if item.kind == "gear" and not (kind or listed.exact(item.name)) and (meant := listed.meant(item.name)):
        report.say(f"It has no figures. For the book's, use {code(f'/character equip item:{meant[0].name}')}.")
    if count and item.name in before:
        report.say(f"The count is set to {count:,} (was {before[item.name]:,}). To add more, use {code('/item add')}.")
    return Reply(report, private=any(sheet.npc for sheet in sheets))


def _equip(
    session: Session, sheet: Sheet, name: str, kind: ItemKind | None, numbers: str | None, count: int | None
) -> Item:
    game = session.game(sheet=sheet)
    name = checked_name(name, "item's name")
    given = read_keyed(numbers)
    if old := sheet.item(name):
        item = game.sheet.equip(old.name, kind or old.kind, old.numbers | given) if given or kind else old
    else:
        item = game.sheet.equip(name, kind, given)
        old = sheet.item(item.name)
    item.count = count or (old.count if old else item.count)
    sheet.gear = [item, *(each for each in sheet.gear if each is not old)]
    if len(sheet.gear) > MAX_GEAR:
        raise Refusal(f"A sheet holds {MAX_GEAR} items. Make room with {code('/character drop')}.")
    return item


def drop(session: Session, name: str, count: int | None, character: str | None) -> Reply:
    sheet = _editing(session, character)
    listed = session.game(sheet=sheet).sheet.gear.exact(name)
    carried: Catalog[Item] = Catalog(f"item of {sheet.name}'s", sheet.gear)
    item = (listed and sheet.item(listed.name)) or carried.find(name, f"See what is carried with {code('/sheet')}.")
    sheet.use_up(item, min(count or item.count, item.count))
    left = [f"{item.count} left."] if item.count else []
    return Reply(Report(f"{sheet.name} drops {item.name}", left), private=sheet.npc)


def held_stats(session: Session, text: str, options: Options) -> list[str | tuple[str, str]]:
    held = _held(session, session.characters.actor(options.get("character")))
    return after_commas(text, lambda last: names(held, last))


def items(session: Session, text: str, options: Options) -> list[str]:
    game, sheet = context(session, options)
    return list(
        dict.fromkeys([*(carried_items(session, text, options) if sheet else ()), *names(game.sheet.gear, text)])
    )


def carried_items(session: Session, text: str, options: Options) -> list[str]:
    return names(Catalog("item", session.characters.actor(options.get("character")).gear), text)


def _editing(session: Session, character: str | None) -> Sheet:
    """The character to edit, noted as the one who acted."""
    sheet = session.log.character = session.characters.actor(character)
    return sheet


def _held(session: Session, sheet: Sheet) -> Catalog[Stat]:
    """The stats that are on the sheet, with the book's aliases."""
    listed = session.game(sheet=sheet).sheet.stats
    held = [Stat(name=name, aliases=stat.aliases if (stat := listed.exact(name)) else ()) for name in sheet.stats]
    return Catalog(f"stat on {sheet.name}'s sheet", held)
