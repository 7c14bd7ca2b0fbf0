"""`/item add`, `give` and `take`."""

from collections.abc import Sequence

from rules.errors import Refusal
from rules.names import fold, listed_names
from rules.plugin.contract.stats import SheetRules
from rules.plugin.model.sheet import Item, Value
from rules.plugin.parsing.counted import CURRENCIES, Wanted, has_bonus, read_counted, spellings
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.encounters.hiding import is_hidden
from rules.referee.things.holders import Holder, any_holder, own_holder
from rules.report import Report
from rules.text import bold, code, listing, mention, shorten, veil_if


def add(session: Session, text: str, count: int | None, weight: float | None, character: str | None) -> Reply:
    """A count below nothing spends or uses up. Each of several characters gets the whole list."""
    names = listed_names(character, session.characters.exact) if character else [None]
    holders = {id(each.owner): each for each in (own_holder(session, name) for name in names)}.values()
    session.log.character = next(iter(holders)).sheet
    first, *others = reports = [_add(session, holder, text, count, weight) for holder in holders]
    if others:
        first = Report("Items change", [line for each in reports for line in (bold(each.title), *each.lines)])
    return Reply(first, private=any(holder.npc for holder in holders))


def _add(session: Session, holder: Holder, text: str, count: int | None, weight: float | None) -> Report:
    numbers: dict[str, Value] = {} if weight is None else {"weight": f"{weight:.4f}".rstrip("0").rstrip(".")}
    gained, spent, lines = [], [], []
    for name, number in read_counted(text, count, lambda name: holder.item(name) or holder.rules.gear.exact(name)):
        if number is None:
            name, number = f"All {name}", 1
        if number < 0:
            pile = holder.find(name)
            spent.append(holder.remove(pile, -number))
        else:
            pile = _gain(holder, name, number, numbers)
            gained.append(pile.model_copy(update={"count": number}))
        lines.append(f"{pile.name}: {pile.count:,} (was {pile.count - number:,})")
        if count is None and pile.count == number and has_bonus(name):
            lines.append(
                f"That is taken as its name. To change how many there are of something, give {code('count:')}."
            )
    deeds = [f"{verb} {counted(items)}" for verb, items in (("gains", gained), ("uses up", spent)) if items]
    report = Report(shorten(f"{holder.subject} {', and '.join(deeds)}", 200), lines)
    if gained:
        session.tell("gained", veil_if(holder.npc, f"{bold(holder.subject)} gains {counted(gained)}", ""))
    return report.say(*consequences(holder, gained))


def give(session: Session, text: str, to: str, count: int | None, character: str | None) -> Reply:
    giver, receiver = own_holder(session, character), any_holder(session, to)
    session.log.character = giver.sheet or (receiver.sheet if session.gm else None)
    reply, moved = _hand_over(session, giver, receiver, text, count)
    reply.report.title = f"{giver.subject} gives {moved} to {receiver.name}"
    return reply


def take(session: Session, text: str, source: str, count: int | None, character: str | None) -> Reply:
    """A player takes from the stash or from a character of their own. Anyone else must give."""
    taker, giver = own_holder(session, character), any_holder(session, source)
    if giver.sheet and not session.characters.may_play(other := session.characters.find(giver.name)):
        whom = mention(other.owner) if other.owner else "the gamemaster"
        raise Refusal(f"What {other.name} carries is not yours to take. Ask {whom} to {code('/item give')} it.")
    session.log.character = taker.sheet or giver.sheet
    reply, moved = _hand_over(session, giver, taker, text, count)
    reply.report.title = f"{taker.subject} takes {moved} from {giver.name}"
    return reply


def counted(items: Sequence[Item]) -> str:
    """`Rope, Rations ×2 and £20`."""
    return listing(map(_with_count, items))


def _with_count(item: Item) -> str:
    if item.name in CURRENCIES:
        return f"{item.name}{item.count:,}"
    return item.name if item.count == 1 else f"{item.name} ×{item.count:,}"


def consequences(holder: Holder, gained: Sequence[Item] = ()) -> list[str]:
    """What a character now wears, and how laden they are."""
    sheet = holder.sheet
    if sheet is None:
        return []
    worn = [f"{sheet.name} wears {item.name}." for item in gained if item.kind == "armour"]
    load = holder.rules.load(sheet)
    return [sheet.secret(line, "") for line in (*worn, *([f"{sheet.name}: {load}"] if load else ()))]


def _gain(holder: Holder, name: str, count: int, numbers: dict[str, Value]) -> Item:
    """More of what is held has its numbers. Only the book's whole name counts: Water is no Water skin."""
    rules = holder.rules
    if (pile := holder.item(name)) is None:
        new = _new_item(rules, name, numbers)
        if (pile := holder.item(new.name)) is None:
            return holder.put(new.model_copy(update={"count": count}))
    if numbers:
        pile.numbers = rules.equip(pile.name, pile.kind, rules.own_numbers(pile) | numbers).numbers
    return holder.grow(pile, count)


def _new_item(rules: SheetRules, name: str, numbers: dict[str, Value]) -> Item:
    listed = name if rules.gear.exact(name) else next(filter(rules.gear.exact, spellings(name)), None)
    if listed and fold(listed) in map(fold, rules.everyday):
        return Item(name=name, numbers=numbers)
    return rules.equip(listed or name, None, numbers) if listed or numbers else Item(name=name)


def _hand_over(session: Session, giver: Holder, receiver: Holder, text: str, count: int | None) -> tuple[Reply, str]:
    """The reply with no title, and what changed hands."""
    if giver.owner is receiver.owner:
        raise Refusal(f"That is from {giver.name} to {giver.name}. Name someone else, or another {code('character:')}.")
    if giver.rules is not receiver.rules:
        raise Refusal(f"{giver.subject} and {receiver.name} are of different games. Use {code('/item add')}.")
    report, moved = Report(""), []
    for wanted in read_counted(text, count, giver.item):
        pile, handed = _part_with(giver, wanted)
        received = receiver.put(handed)
        moved.append(handed)
        report.say(_holding(giver, pile), _holding(receiver, received))
    report.say(*consequences(giver), *consequences(receiver, moved))
    sheets = [each.sheet for each in (giver, receiver) if each.sheet]
    private = (giver.npc and receiver.npc) or any(is_hidden(session, sheet) for sheet in sheets)
    if giver.npc and not receiver.npc:
        session.tell("gained", f"{bold(receiver.subject)} gains {counted(moved)} from {giver.name}")
    return Reply(report, private), shorten(counted(moved), 100)


def _part_with(giver: Holder, wanted: Wanted) -> tuple[Item, Item]:
    """The pile as it is left, and what was taken from it."""
    if wanted.number is not None and wanted.number < 0:
        raise Refusal("A count below nothing cannot change hands. Give 1 or more.")
    pile = giver.find(wanted.name)
    return pile, giver.remove(pile, wanted.number or pile.count)


def _holding(holder: Holder, pile: Item) -> str:
    return veil_if(holder.npc, f"{holder.subject} has {pile.name} ×{pile.count:,}", "")
