"""`/character equip` and `drop`."""

from collections.abc import Sequence

from rules.errors import Refusal
from rules.names import Catalog, checked_name, fold
from rules.plugin.contract.changes import applied_to_item
from rules.plugin.contract.stats import SheetRules
from rules.plugin.model.sheet import MAX_COUNT, MAX_GEAR, Item, ItemKind, Sheet
from rules.plugin.parsing.counted import pieces_of, spellings, with_own_count
from rules.referee.characters.sheets import item_line
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.core.suggestions import Options, context, names
from rules.referee.encounters.lookup import playable
from rules.report import Report
from rules.text import code, listing, shorten

_VERBS = {"weapon": "wields", "armour": "wears", "gear": "carries"}


def equip(
    session: Session, name: str, kind: ItemKind | None, numbers: str | None, count: int | None, character: str | None
) -> Reply:
    """Add items, or take in hand one that is carried, changing only what is given. A group is armed as one."""
    sheets = playable(session, character) if character and session.gm else [session.characters.actor(character)]
    first = session.log.character = sheets[0]
    game = session.game(sheet=first)
    before = {each.name: each.count for each in first.gear}
    items: list[Item] = []
    notes = []
    # Each goes to the front, so the first that is named ends up in hand.
    for each, number in reversed([(name, count)] if kind or numbers else _listed(game.sheet, first, name, count)):
        item, *_ = [_equip(session, sheet, each, kind, numbers, number) for sheet in sheets]
        items.insert(0, item)
        listed = game.sheet.gear
        if item.kind == "gear" and not (kind or listed.exact(item.name)) and (meant := listed.meant(item.name)):
            notes.append(f"It has no figures. For the book's, use {code(f'/character equip item:{meant[0].name}')}.")
        if number and item.name in before:
            notes.append(f"{item.name} is set to {number:,} (was {before[item.name]:,}). {code('/item add')} adds.")
    who = first.name if len(sheets) == 1 else f"Each of {shorten(listing(sheet.name for sheet in sheets), 150)}"
    verb = _VERBS[items[0].kind if len(items) == 1 else "gear"]
    report = Report(shorten(f"{who} {verb} {_named(items)}", 250), [*(item_line(game, item) for item in items), *notes])
    return Reply(report, private=any(sheet.npc for sheet in sheets))


def drop(session: Session, name: str, count: int | None, character: str | None) -> Reply:
    sheet = session.log.character = session.characters.actor(character)
    rules = session.game(sheet=sheet).sheet
    dropped = []
    for each, number in _listed(rules, sheet, name, count):
        listed = rules.gear.exact(each)
        carried: Catalog[Item] = Catalog(f"item of {sheet.name}'s", sheet.gear)
        item = (listed and sheet.item(listed.name)) or carried.find(each, f"See what is carried with {code('/sheet')}.")
        sheet.use_up(item, min(number or item.count, item.count))
        dropped.append(item)
    left = [f"{item.name}: " * (len(dropped) > 1) + f"{item.count} left." for item in dropped if item.count]
    return Reply(Report(shorten(f"{sheet.name} drops {_named(dropped)}", 250), left), private=sheet.npc)


def items(session: Session, text: str, options: Options) -> list[str]:
    game, sheet = context(session, options)
    return list(
        dict.fromkeys([*(carried_items(session, text, options) if sheet else ()), *names(game.sheet.gear, text)])
    )


def carried_items(session: Session, text: str, options: Options) -> list[str]:
    return names(Catalog("item", session.characters.actor(options.get("character")).gear), text)


def _listed(rules: SheetRules, sheet: Sheet, text: str, count: int | None) -> list[tuple[str, int | None]]:
    """`Sword, 3 grenades`: each name with its count, if it has one."""

    def is_known(name: str) -> object:
        return sheet.item(name) or rules.gear.exact(name)

    listed: list[tuple[str, int | None]] = []
    for piece in pieces_of(text, is_known):
        own = None if count or is_known(piece) else with_own_count(piece)
        if own and 0 < own[1] <= MAX_COUNT:
            known = (name for name in spellings(own[0]) if is_known(name) and name not in map(fold, rules.everyday))
            listed.append((next(known, own[0]), own[1]))
        else:
            listed.append((piece, count))
    return listed


def _equip(
    session: Session, sheet: Sheet, name: str, kind: ItemKind | None, numbers: str | None, count: int | None
) -> Item:
    rules = session.game(sheet=sheet).sheet
    name = checked_name(name, "item's name")
    old = sheet.item(name)
    given = applied_to_item(rules, old or Item(name=name), numbers)
    if old:
        item = rules.equip(old.name, kind or old.kind, rules.own_numbers(old) | given) if given or kind else old
    else:
        item = rules.equip(name, kind, given)
        old = sheet.item(item.name)
    item.count = count or (old.count if old else item.count)
    sheet.gear = [item, *(each for each in sheet.gear if each is not old)]
    if len(sheet.gear) > MAX_GEAR:
        raise Refusal(f"A sheet holds {MAX_GEAR} items. Make room with {code('/character drop')}.")
    return item


def _named(items: Sequence[Item]) -> str:
    return listing(item.name for item in items)
