"""Weapons and armour: the book's row for an item, with the item's own numbers laid over it."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from pydantic import Field

from rules.data import NamedRow
from rules.errors import Refusal
from rules.names import MAX_NAME, Catalog, fold
from rules.plugin.model.sheet import Item, ItemKind, Sheet
from rules.plugin.parsing.numbers import Numbers
from rules.plugin.parsing.pairs import read_keyed
from rules.text import code, quote, shorten


class Gear(NamedRow):
    """A weapon, armour or other item that the book lists. Games add its numbers in a subclass."""

    kind: ItemKind = "gear"
    based_on: str = Field(default="", exclude=True)
    """For an item on a sheet, the name of the row that it takes its numbers from."""

    @property
    def book_name(self) -> str:
        """What the book calls it, whatever its owner does. A rule about one weapon asks for this."""
        return self.based_on or self.name


class GearNumbers(Numbers):
    """What `/character equip numbers:` may say of one kind of gear. Every field has a default."""

    like: str = ""

    def changes(self, base: Any) -> dict[str, Any]:
        """The fields of the row `base` that these numbers replace. By default, those of the same names."""
        return {name: getattr(self, name) for name in self.model_fields_set - {"like"}}


G = TypeVar("G", bound=Gear, covariant=True)


class Armoury(Generic[G]):
    """All that a game knows of one kind of gear, such as its weapons."""

    def __init__(
        self, rows: Catalog[G], numbers: type[GearNumbers], *, blank: G, defining: Sequence[str], example: str
    ) -> None:
        """An item that no row covers starts from `blank`, and needs one of the `defining` numbers."""
        self.rows = rows
        self.numbers = numbers
        self.blank = blank
        self.defining = defining
        self.example = example
        self.kind = blank.kind

    def row(self, item: Item) -> G:
        """An item's figures. Numbers that make no sense are refused."""
        numbers = self.numbers.read(item.numbers, item.name, self.example)
        listed = self.rows.find(numbers.like) if numbers.like else self.rows.exact(item.name)
        if listed is None and not self.defines(item):
            raise Refusal(f"There is no {self.kind} called {quote(item.name)}. {self._how_to_define(item.name)}")
        base = listed or self.blank
        identity = {"name": item.name, "aliases": (), "based_on": base.book_name}
        return base.model_copy(update=identity | numbers.changes(base))

    def defines(self, item: Item) -> bool:
        """Whether an item's own numbers show it to be of this kind."""
        given = self.numbers.by_field(item.numbers)
        if any(name in given for name in self.defining):
            return True
        return "like" in given and self.rows.get(str(given["like"])) is not None

    def carried(self, sheet: Sheet) -> list[G]:
        return [self.row(item) for item in sheet.carried(self.kind)]

    def item_called(self, sheet: Sheet, typed: str) -> Item:
        """What someone means by a name: what they carry, or else a listed one, or else one given by its numbers."""
        carried = Catalog(self.kind, sheet.carried(self.kind))
        if item := carried.exact(typed):
            return item
        typed = self._singular(typed)
        listed = self.rows.exact(typed)
        is_own_name = listed is not None and fold(listed.name) == fold(typed)
        if not is_own_name and (item := carried.get(typed)):
            return item  # `pistol` is the pistol that they carry, of whatever kind
        if listed is None and fold(typed).partition(" ")[0] in self.defining:
            return Item(name=shorten(typed, MAX_NAME), kind=self.kind, numbers=read_keyed(typed))
        listed = listed or self._partly_named(sheet, typed)
        return carried.exact(listed.name) or Item(name=spelling(listed, typed), kind=self.kind)

    def called(self, sheet: Sheet, typed: str) -> G:
        return self.row(self.item_called(sheet, typed))

    def _singular(self, typed: str) -> str:
        singular = fold(typed).removesuffix("s")
        return singular if self.rows.exact(singular) and not self.rows.exact(typed) else typed

    def _partly_named(self, sheet: Sheet, typed: str) -> G:
        """Of several that fit, the one that the sheet has a skill in."""
        trained = [row for row in self.rows.matches(typed) if row.name in sheet.stats]
        return trained[0] if len(trained) == 1 else self.rows.find(typed, self._how_to_define(typed))

    def _how_to_define(self, name: str) -> str:
        command = f'/character equip item:"{shorten(name, MAX_NAME)}" numbers:"{self.example}"'
        return f"Pick one from the list, or give its numbers: {code(command)}."


def spelling(row: Gear, typed: str) -> str:
    """The row's name, or the example of it that was asked for: a sword stays a sword."""
    names = Catalog(row.kind, [NamedRow(name=name) for name in (row.name, *row.aliases)])
    name = (names.get(typed) or row).name
    return name.capitalize() if name.islower() and not row.name.islower() else name
