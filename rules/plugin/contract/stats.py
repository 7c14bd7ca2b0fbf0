"""How a game reads, derives and lays out the figures on a sheet."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from pydantic import Field

from rules.data import NamedRow
from rules.dice.source import Dice
from rules.errors import Refusal
from rules.names import Catalog, fold
from rules.plugin.combat.armoury import Armoury, Gear, GearNumbers
from rules.plugin.combat.vitals import Status, Vitals
from rules.plugin.model.sheet import Condition, Item, ItemKind, Sheet, Value
from rules.plugin.model.stat_values import StatValue
from rules.plugin.parsing.pairs import Change, write_pairs
from rules.report import Report
from rules.text import code, quote

MAX_STATS = 500
OWN_GROUP = "Skills"
NEAR_MISS = 82

_NO_NAME = re.compile(r"[\d\s+\-−–*×/.]*")


class Stat(NamedRow):
    """A figure that the book lists and a sheet stores. `name` is the key in `Sheet.stats`."""

    group: str = OWN_GROUP
    """Its heading on the sheet."""
    low: int = 0
    high: int = 1000
    text: bool = False
    """Whether it holds words, as a personality trait does."""


@dataclass(frozen=True)
class Derived:
    """A figure that is computed. `compute` refuses if the sheet lacks what it needs."""

    name: str
    compute: Callable[[Sheet], Value | StatValue]
    aliases: tuple[str, ...] = ()
    about: str = ""
    """The formula, in words."""
    group: str = "Derived"

    def figure(self, sheet: Sheet) -> StatValue:
        computed = self.compute(sheet)
        return computed if isinstance(computed, StatValue) else StatValue(computed)


class Stock(NamedRow):
    """A ready-made character or creature."""

    stats: dict[str, Value] = Field(default_factory=dict)
    gear: tuple[str | Item, ...] = ()
    """Items of the book's by name, or others in full."""
    ours: bool = Field(default=False, exclude=True)
    """Whether its figures are our own and not the book's."""
    partly_ours: bool = Field(default=False, exclude=True)
    """Whether we supply some that the book leaves out. `about` says which."""


class SheetRules(ABC):
    stats: Catalog[Stat]
    derived: Sequence[Derived] = ()
    gear: Catalog[Gear] = Catalog("item")
    stock: Catalog[Stock] = Catalog("stock character")
    armouries: Sequence[Armoury[Gear]] = ()
    """One for its weapons, and one for its armour if it has any."""
    unseen: Sequence[str] = ()
    """Conditions that `Status` leaves out, since it tells of them already or nobody could see them."""
    whereabouts: Sequence[str] = ()
    """The numbers of an item that say where its holder keeps it. They do not change hands with it."""
    everyday: Sequence[str] = ()
    """Aliases of weapons that `/item add` takes for plain things, such as a lamp."""
    skill_groups: Sequence[str] = (OWN_GROUP,)
    """The groups of stats that are rolled as skills."""

    @cached_property
    def derived_figures(self) -> Catalog[Derived]:
        return Catalog("figure", self.derived)

    @cached_property
    def vitals(self) -> Vitals:
        return Vitals(self.status)

    @abstractmethod
    def status(self, sheet: Sheet) -> Status:
        """How the character is. It works on a partial sheet, and never refuses."""

    def read(self, name: str, value: Value) -> tuple[str, Value]:
        """The name and value to store for what someone typed. A name that the book lacks is their own skill."""
        stat = self.stats.exact(name)
        if stat is None and (derived := self.derived_figures.exact(name)):
            raise Refusal(f"{derived.name} is worked out from the rest of the sheet. Leave it out.")
        if stat is None and len(fold(name)) >= 3:
            stat = self.stats.get(name)
        stat = stat or Stat(name=name)
        if stat.text:
            return stat.name, str(value)
        if isinstance(value, Change):
            return stat.name, value  # its range is checked once it has been applied
        if not isinstance(value, int) or not stat.low <= value <= stat.high:
            raise Refusal(
                f"{stat.name} cannot be {quote(str(value))}. Give a whole number from {stat.low} to {stat.high}."
            )
        return stat.name, value

    def figure(self, sheet: Sheet, name: str) -> StatValue:
        """A stat as rolls use it now. It may not be on the sheet."""
        return StatValue(sheet.stats[name] if name in sheet.stats else sheet.number(name))

    def own_value(self, sheet: Sheet, name: str) -> Value:
        """What a stat that is not on the sheet would be written as, for a change to start from."""
        return self.figure(sheet, name).value

    def shown(self, sheet: Sheet, name: str) -> str:
        """A stat as `/sheet` shows it, number first: `15 (level V)`."""
        return str(self.figure(sheet, name))

    @cached_property
    def saves(self) -> list[str]:
        """What saving throws are made on: the first group of stats."""
        first = next(iter(self.stats)).group
        return [stat.name for stat in self.stats if stat.group == first]

    def skills(self, sheet: Sheet) -> list[str]:
        """What the sheet offers to roll besides its saves, in alphabetical order."""
        known = self.known(sheet)
        held = (stat for name in sheet.stats if (stat := known.exact(name)))
        return sorted((stat.name for stat in held if stat.group in self.skill_groups and not stat.text), key=fold)

    def sections(self, sheet: Sheet) -> dict[str, list[str]]:
        """The record sheet: lines under headings. The referee adds condition, gear and notes."""
        sections: dict[str, list[str]] = {stat.group: [] for stat in self.stats}
        listed = {stat.name: stat.group for stat in self.stats if stat.name in sheet.stats}
        for name in (*listed, *sorted(sheet.stats.keys() - listed.keys(), key=fold)):
            try:
                value = self.shown(sheet, name)
            except Refusal:
                value = str(sheet.stats[name])
            sections.setdefault(listed.get(name, OWN_GROUP), []).append(f"{name} {value}")
        for figure in self.derived:
            with suppress(Refusal):
                line = f"{figure.name} {figure.compute(sheet)}"
                sections.setdefault(figure.group, []).append(line)
        return {heading: lines for heading, lines in sections.items() if lines}

    def equip(self, name: str, kind: ItemKind | None, numbers: dict[str, Value]) -> Item:
        """The item for `/character equip`."""
        item = Item(name=name, numbers=numbers)
        if listed := self.gear.exact(name) or (None if numbers else self.gear.get(name)):
            item.name, item.kind = listed.name, listed.kind
        else:
            item.kind = kind or self._kind_by_numbers(item)
        self._row(item)
        self.describe(item)
        return item

    def own_numbers(self, item: Item) -> dict[str, Value]:
        """The numbers to equip an item with again. Once its house rule is gone, they include that rule's."""
        is_listed = self.gear.exact(str(GearNumbers.by_field(item.numbers).get("like", item.name)))
        return dict(item.numbers) if is_listed else item.all_numbers()

    def _row(self, item: Item) -> Gear | None:
        """None for plain gear. Numbers that make no sense are refused."""
        return next((armoury.row(item) for armoury in self.armouries if armoury.kind == item.kind), None)

    def _kind_by_numbers(self, item: Item) -> ItemKind:
        return next((armoury.kind for armoury in self.armouries if armoury.defines(item)), "gear")

    def describe(self, item: Item) -> str:
        """An item's numbers, for the sheet. It may refuse those that make no sense, which keeps them off it."""
        try:
            row = self._row(item)
        except Refusal:  # they were stored before the game read them
            row = None
        return (row and row.summary()) or write_pairs(item.numbers)

    def is_innate(self, item: Item) -> bool:
        """Whether it is part of a body or a machine, and so no loot."""
        return False

    def load(self, sheet: Sheet) -> str:
        """How laden a character is, in a game that weighs what is carried."""
        return ""

    def build(self, stock: Stock, game: str, dice: Dice) -> Sheet:
        """A fresh NPC. Override it where the book rolls a stock character's figures."""
        sheet = Sheet(name=stock.name, game=game, npc=True, notes=stock.about)
        self.set(sheet, stock.stats.items())
        sheet.gear = [
            self.equip(item, None, {}) if isinstance(item, str) else item.model_copy(deep=True) for item in stock.gear
        ]
        return sheet

    def set(self, sheet: Sheet, pairs: Iterable[tuple[str, Value]]) -> list[str]:
        """Store typed stats, and return the names that they went under."""
        spelt = {fold(name): name for name in sheet.stats}
        given: dict[str, Value] = {}
        for typed, raw in pairs:
            if _NO_NAME.fullmatch(typed):
                raise Refusal(f"{quote(typed)} is not the name of a stat. Give each name, then one number: STR 10.")
            name, value = self.read(typed, raw)
            name = spelt.get(fold(typed)) or spelt.get(fold(name), name)
            if given.setdefault(name, value) != value:
                raise Refusal(f"{name} is given twice, with different values. Keep one.")
        if len(sheet.stats.keys() | given.keys()) > MAX_STATS:
            raise Refusal(f"A sheet holds {MAX_STATS} stats. Drop some with {code('/character unset')}.")
        sheet.stats.update(given)
        return list(given)

    def doubts(self, names: Iterable[str]) -> list[str]:
        """A warning for each of the first few names that the book lacks and nearly has."""
        own = (name for name in names if not self.stats.exact(name))
        slips = ((name, near[0].name) for name in own if (near := self.stats.nearest(name, 1, NEAR_MISS)))
        return [
            f"{quote(name)} is kept as a skill of its own. If you meant {meant}, set that and "
            f"{code('/character unset')} this."
            for name, meant in islice(slips, 3)
        ]

    def known(self, sheet: Sheet | None) -> Catalog[Stat]:
        """The book's stats and this sheet's own."""
        own = [Stat(name=name) for name in (sheet.stats if sheet else ()) if not self.stats.exact(name)]
        return Catalog(self.stats.what, [*own, *self.stats]) if own else self.stats

    def shows(self, condition: Condition) -> bool:
        """Whether `Status` names it."""
        return condition.kind not in self.unseen

    def status_text(self, sheet: Sheet) -> str:
        """The `Status` field."""
        status = self.status(sheet)
        kinds = dict.fromkeys(each.kind for each in sheet.conditions if self.shows(each))
        running = "".join(f", {kind.lower()}" for kind in kinds)
        return status.condition + running + (sheet.secret(f" · {status.figures}", "") if status.figures else "")

    def show_harm(self, report: Report, victims: Sequence[tuple[Sheet, object]]) -> Report:
        """The `Damage` and `Status` fields, for one victim or several. A damage of None is left out."""
        for name, entries in (
            ("Damage", [(sheet, damage) for sheet, damage in victims if damage is not None]),
            ("Status", [(sheet, self.status_text(sheet)) for sheet, _ in victims]),
        ):
            if entries and len(victims) == 1:
                report.show(name, entries[0][1])
            elif entries:
                report.show(name, "\n".join(f"{value} — {sheet.name}" for sheet, value in entries))
        return report
