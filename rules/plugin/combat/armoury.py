"""Weapons and armour: the book's row for an item, with the item's own numbers laid over it."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from pydantic import Field

from rules.data import NamedRow
from rules.errors import Refusal
from rules.names import MAX_NAME, Catalog, fold
from rules.plugin.combat.distance import Distance
from rules.plugin.combat.range_tables import RangeTable
from rules.plugin.model.sheet import Item, ItemKind, Sheet
from rules.plugin.parsing.modifiers import Modifier
from rules.plugin.parsing.numbers import Numbers
from rules.plugin.parsing.pairs import read_keyed
from rules.text import code, quote, shorten

FOR_EVERYONE = f"A gamemaster can list it for everyone with {code('/house add')}."


class Gear(NamedRow):
    """A weapon, armour or other item that the book lists. Games add its numbers in a subclass."""

    kind: ItemKind = "gear"
    based_on: str = Field(default="", exclude=True)
    """For an item on a sheet, the name of the book's row that it takes its numbers from."""
    listed_as: str = Field(default="", exclude=True)
    """The name of the very row that it starts from, which may be a house rule's."""

    @property
    def book_name(self) -> str:
        """What the book calls it, whatever its owner does. A rule about one weapon asks for this."""
        return self.based_on or self.name

    def summary(self) -> str:
        """Its figures in a few words, for the sheet."""
        return ""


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
        self,
        rows: Catalog[G],
        numbers: type[GearNumbers],
        *,
        blank: G,
        defining: Sequence[str],
        example: str,
        classes: Callable[[Any], Sequence[str] | None] = lambda row: None,
    ) -> None:
        """An item that no row covers starts from `blank`, and needs one of the `defining` numbers.

        `classes` gives the wider names of a weapon that is used from a distance, such as `pistol`, or else None.
        """
        self.rows = rows
        self.numbers = numbers
        self.blank = blank
        self.defining = defining
        self.example = example
        self.kind = blank.kind
        self.classes = classes
        self.range_tables: Catalog[RangeTable] = Catalog("range table")
        """Empty but for house rules."""

    def row(self, item: Item) -> G:
        """An item's figures. Numbers that make no sense are refused."""
        numbers = self.numbers.read(item.numbers, item.name, self.example_for(item.name))
        listed = self._base(item, numbers.like)
        if listed is None and not self.defines(item):
            raise Refusal(f"There is no {self.kind} called {quote(item.name)}. {self._how_to_define(item.name)}")
        base = listed or self.blank
        identity = {"name": item.name, "aliases": (), "based_on": base.book_name, "listed_as": base.name}
        return base.model_copy(update=identity | numbers.changes(base))

    def _base(self, item: Item, like: str) -> G | None:
        listed = self.rows.exact(like or item.name)
        if listed is None and item.house:
            return self.row(Item(name=like or item.name, numbers=item.house))
        return listed or (self.rows.find(like) if like else None)

    def range_table(self, weapon: Gear) -> RangeTable | None:
        """The house table that serves a weapon: one of its own, or of what it is like, or of its class."""
        if not self.range_tables or (classes := self.classes(weapon)) is None:
            return None
        names = filter(None, (weapon.name, weapon.listed_as, weapon.book_name, *classes))
        return next(filter(None, map(self.range_tables.exact, names)), None)

    def range_modifier(self, weapon: Gear, distance: Distance | None) -> Modifier | None:
        """What its house table makes of a shot at a known length. One beyond the table's end is refused."""
        table = self.range_table(weapon)
        return table.modifier(distance.length) if table and distance and distance.length is not None else None

    def range_choices(self, weapon: Gear) -> list[tuple[str, str]]:
        """The ranges of its house table, each with its label."""
        return table.choices() if (table := self.range_table(weapon)) else []

    def defines(self, item: Item) -> bool:
        """Whether an item's own numbers show it to be of this kind."""
        if item.house:
            return item.kind == self.kind
        given = self.numbers.by_field(item.numbers)
        if any(name in given for name in self.defining):
            return True
        return "like" in given and self.rows.get(str(given["like"])) is not None

    def example_for(self, name: str) -> str:
        """Numbers that would suit an item of this name."""
        return self.example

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
        if len(trained) == 1:
            return trained[0]
        try:
            return self.rows.find(typed, "Pick one from the list.")
        except Refusal as reason:
            raise Refusal(f"{reason} {self._how_to_define(typed)}") from None

    def _how_to_define(self, name: str) -> str:
        command = f'/character equip item:"{shorten(name, MAX_NAME)}" numbers:"{self.example_for(name)}"'
        return f"For one of your own, give its numbers: {code(command)}. {FOR_EVERYONE}"


def spelling(row: Gear, typed: str) -> str:
    """The row's name, or the example of it that was asked for: a sword stays a sword."""
    names = Catalog(row.kind, [NamedRow(name=name) for name in (row.name, *row.aliases)])
    name = (names.get(typed) or row).name
    return name.capitalize() if name.islower() and not row.name.islower() else name
