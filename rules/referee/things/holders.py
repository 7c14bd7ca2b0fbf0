"""Whoever can hold items, a character or the stash, and putting items in and taking them out."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count as counting

from rules.errors import Refusal
from rules.names import MAX_NAME, Catalog, fold
from rules.plugin.combat.ammunition import is_drawn_on
from rules.plugin.contract.stats import SheetRules
from rules.plugin.model.sheet import MAX_COUNT, MAX_GEAR, Item, Sheet
from rules.plugin.parsing.counted import spellings
from rules.referee.core.session import Session
from rules.referee.things.records import MAX_STASHED, Stash
from rules.text import code

STASH = "stash"
_STASH_NAMES = (STASH, "the stash", "party stash", "party", "the party")


@dataclass(frozen=True)
class Holder:
    owner: Sheet | Stash
    rules: SheetRules

    @property
    def sheet(self) -> Sheet | None:
        return self.owner if isinstance(self.owner, Sheet) else None

    @property
    def name(self) -> str:
        return self.sheet.name if self.sheet else "the stash"

    @property
    def subject(self) -> str:
        """Its name at the start of a sentence."""
        return self.sheet.name if self.sheet else "The stash"

    @property
    def npc(self) -> bool:
        return bool(self.sheet and self.sheet.npc)

    def item(self, name: str) -> Item | None:
        """The one of this name, in the singular or the plural."""
        held = {fold(item.name): item for item in reversed(self.owner.gear)}
        return next((held[each] for each in spellings(name) if each in held), None)

    def find(self, name: str) -> Item:
        """The one that is meant: by its name, by the book's name for it, or by part of its name."""
        held = Catalog(f"item with {self.name}", self.owner.gear)
        listed = self.rules.gear.exact(name)
        found = self.item(name) or (listed and self.item(listed.name))
        found = found or next(filter(None, map(held.get, spellings(name))), None)
        return found or held.find(name, f"See what there is with {code('/item list')}.")

    def remove(self, item: Item, count: int) -> Item:
        """Take some of an item out, and return them. A weapon's empty pile stays, so that the weapon is short."""
        if count > item.count or not count:
            raise Refusal(
                f"{self.subject} has only {item.count:,} of {item.name}. Give a count of that or less."
                if item.count
                else f"{self.subject} has no {item.name} left. Get more with {code('/item add')}."
            )
        item.count -= count
        if not item.count and not (self.sheet and is_drawn_on(self.sheet, item, self.rules.armouries)):
            self.owner.gear = [each for each in self.owner.gear if each is not item]
        numbers = {name: value for name, value in item.numbers.items() if name not in self.rules.whereabouts}
        return item.model_copy(update={"count": count, "numbers": numbers})

    def put(self, item: Item) -> Item:
        """Add items to their like, and return the pile. One that differs from its namesake is numbered."""
        for candidate in self._under_each_name(item):
            pile = self.item(candidate.name)
            if pile is None or self._are_alike(pile, candidate):
                break
        if pile is None:
            self._check_room()
            pile = candidate.model_copy(update={"count": 0})
            self.owner.gear.append(pile)
        pile.numbers = pile.numbers | candidate.numbers
        return self.grow(pile, item.count)

    def grow(self, pile: Item, count: int) -> Item:
        if pile.count + count > MAX_COUNT:
            raise Refusal(f"{self.subject} can hold {MAX_COUNT:,} of {pile.name}. Give a smaller count.")
        pile.count += count
        return pile

    def _under_each_name(self, item: Item) -> Iterator[Item]:
        yield item
        listed = self.rules.gear.exact(item.name)
        like = {"like": listed.name} if listed and item.kind != "gear" else {}
        for number in counting(2):
            name = f"{item.name[: MAX_NAME - 6]} ({number})"
            yield item.model_copy(update={"name": name, "numbers": like | item.numbers})

    def _are_alike(self, pile: Item, item: Item) -> bool:
        """Plain gear may have a number, such as a weight, that its like has not been given."""
        held = {name: value for name, value in pile.numbers.items() if name not in self.rules.whereabouts}
        if pile.kind == item.kind == "gear":
            return held | item.numbers == item.numbers | held
        return (pile.kind, held) == (item.kind, item.numbers)

    def _check_room(self) -> None:
        most = MAX_GEAR if self.sheet else MAX_STASHED
        if len(self.owner.gear) >= most:
            raise Refusal(f"{self.subject} can hold {most} kinds of item. Make room with {code('/item give')}.")


def holder_of(session: Session, sheet: Sheet) -> Holder:
    return Holder(sheet, session.game(sheet=sheet).sheet)


def stash(session: Session, *, to_change: bool = True) -> Holder:
    """The campaign's. Its record is made when it is first changed."""
    session.need_campaign()
    found = session.ledger.get(Stash, session.campaign_key, Stash.kind)
    if found is None and to_change:
        found = session.ledger.put(Stash(), session.campaign_key, Stash.kind)
    return Holder(found or Stash(), session.game().sheet)


def is_stash(session: Session, name: str) -> bool:
    """A character may be called Party, but none takes the stash's own name from it."""
    return fold(name) == STASH or (fold(name) in _STASH_NAMES and not session.characters.exact(name))


def own_holder(session: Session, name: str | None, *, to_change: bool = True) -> Holder:
    """One that the person asking may take from. For a gamemaster with no character, it is the stash."""
    if is_stash(session, name) if name else session.gm and not session.characters.active():
        return stash(session, to_change=to_change)
    return holder_of(session, session.characters.actor(name))


def any_holder(session: Session, name: str, *, to_change: bool = True) -> Holder:
    if is_stash(session, name):
        return stash(session, to_change=to_change)
    return holder_of(session, session.characters.find(name))
