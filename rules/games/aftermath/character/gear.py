"""Weapons, armour and other items, read from the numbers on a sheet."""

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, PrivateAttr, model_validator

from rules.errors import Refusal
from rules.games.aftermath.character.lists import BULKS, KIT, MASSES, Kit
from rules.names import IN_FORCE, UNAMENDED, Catalog, fold
from rules.plugin.combat.armoury import FOR_EVERYONE, Armoury, GearNumbers
from rules.plugin.model.sheet import Item, ItemKind, Value

DamageType = Literal["L", "S", "C", "B"]
Length = Literal["short", "average", "long", "extra long"]
LENGTHS: tuple[Length, ...] = ("short", "average", "long", "extra long")
DAMAGE_TYPES: dict[DamageType, str] = {"L": "lethal", "S": "subdual", "C": "crushing", "B": "combination"}

_AREAS = {"all": "1-30", "head": "1-2", "face": "2", "neck": "3", "torso": "4-12", "legs": "13-20", "arms": "21-30"}
_WORDS = {word: letter for letter, word in DAMAGE_TYPES.items()} | {"yes": "1", "no": "0"}
_GUN = re.compile(r"gun|rifle|pistol|carbine|musket|magnum|colt|luger|glock|uzi|smg|winchester|[0-9]")
"""A calibre or a model number is the usual sign of one."""
_DECIMAL = re.compile(r"[0-9]{0,6}\.?[0-9]{1,6}")


def _decimal(value: Value) -> Fraction:
    if not _DECIMAL.fullmatch(str(value)):
        raise ValueError
    return Fraction(value)


def _locations(value: Value) -> frozenset[int]:
    found: set[int] = set()
    for piece in re.split(r"\s*(?:[+&/]|\band\b)\s*", str(value).lower().replace("–", "-")):
        first, _, last = _AREAS.get(piece, piece).partition("-")
        if not 1 <= int(first) <= int(last or first) <= 30:
            raise ValueError
        found.update(range(int(first), int(last or first) + 1))
    return frozenset(found)


def _charted(bulk: Value, mass: Value) -> str:
    """The Encumbrance Value Chart, for an item that no list rates."""
    return BULKS.find(str(bulk)).enc[MASSES.find(str(mass)).column]


Amount = Annotated[Fraction, BeforeValidator(_decimal)]
Count = Annotated[int, Field(ge=0, le=1000)]
Code = BeforeValidator(lambda value: _WORDS.get(fold(str(value)), str(value)).upper())
Words = BeforeValidator(lambda value: fold(str(value)))


class Figures(GearNumbers):
    """The numbers of any item."""

    synonyms: ClassVar[Mapping[str, str]] = {
        "damage": "type",
        "locations": "covers",
        "loc": "covers",
        "coverage": "covers",
        "in": "stowed",
        "weight": "enc",
        "magazine": "shots",
    }
    _typed: dict[str, Value] = PrivateAttr()

    enc: Amount = Field(default=Fraction(), description="a number such as 0.3")
    stowed: Value = ""
    bulk: Value = ""
    mass: Value = ""
    holds: Amount = Field(default=Fraction(), description="a number such as 10")
    wdm: Amount = Field(default=Fraction(), description="a number such as 1.5")
    bdg: Count = 0
    type: Annotated[DamageType, Code] = Field(default="L", description="L, S, C or B")
    skill: str = Field(default="", description="a skill's name")
    form: Annotated[Literal["melee", "unarmed", "bow", "thrown", "pistol", "rifle", "black powder"], Words] = Field(
        default="melee", description="melee, unarmed, bow, thrown, pistol, rifle or black powder"
    )
    length: Annotated[Length, Words] = Field(default="average", description="short, average, long or extra-long")
    rating: Count = 0
    hands: Amount = Field(default=Fraction(1), description="1, 1.5 or 2")
    groups: int = Field(default=0, ge=-8, le=8, description="a change of Strength Group, from -8 to 8")
    bonus: int = Field(default=0, ge=-20, le=20, description="a BCS modifier, from -20 to 20")
    attacks: int = Field(default=1, ge=1, le=20, description="how many an action allows, from 1 to 20")
    shots: Count = 0
    """How many it holds. With none, they are not counted."""
    material: Count | None = None
    survival: Count | None = None
    durability: Count | None = None
    flame: Count = 0
    broken: Annotated[bool, Code] = Field(default=False, description="yes or no")
    dropped: Annotated[bool, Code] = Field(default=False, description="yes or no")
    av: Count = 0
    covers: Annotated[frozenset[int], BeforeValidator(_locations)] = Field(
        default=frozenset(range(1, 31)),
        description="locations from 1 to 30, such as 4-18+21-28 or torso+arms",
    )
    format: Annotated[Literal["R", "SR", "FH", "FS", "FQ"], Code] = Field(
        default="FS", description="R, SR, FH, FS or FQ"
    )
    metal: Annotated[bool, Code] = Field(default=False, description="yes or no")
    made: str = ""
    """What has been done to a piece of armour, such as `quilted`."""
    shield: Count = 0
    """A shield's barrier effect. Its `bonus` adds to the defence."""

    @model_validator(mode="before")
    @classmethod
    def _as_printed(cls, given: dict[str, Any]) -> dict[str, Any]:
        """Reads 1.5L as a multiplier and a type, and works out what the book derives from bulk, mass and material."""
        given = {name: value for name, value in given.items() if not name.startswith("lost ")}
        if "bulk" in given or "mass" in given:
            given = {"enc": _charted(given.get("bulk", ""), given.get("mass", ""))} | given
        if joined := re.fullmatch(r"([0-9.]+) ?([LSCB])", str(given.get("wdm", "")).upper()):
            given |= {"wdm": joined[1], "type": joined[2]}
        if isinstance(material := given.get("material"), int):
            length = fold(str(given.get("length", "average")))
            given = {"survival": material + (LENGTHS.index(length) if length in LENGTHS else 0)} | given
        return given

    @model_validator(mode="after")
    def _one_kind_of_damage(self) -> Self:
        if self.wdm and self.bdg:
            raise Refusal("A weapon has a wdm or a bdg, not both. Record a bayonet as a weapon of its own.")
        return self

    @classmethod
    def read(cls, typed: Mapping[str, Value], what: str, example: str = "") -> Self:
        figures: Self = cls._read(tuple(typed.items()), what, example)
        return figures

    @classmethod
    @lru_cache(maxsize=1024)
    def _read(cls, pairs: tuple[tuple[str, Value], ...], what: str, example: str) -> Any:
        """Remembered, since every roll weighs all that is carried."""
        figures = super().read(dict(pairs), what, example)
        figures._typed = cls.by_field(dict(pairs))
        return figures

    def changes(self, base: Kit) -> dict[str, Any]:
        """A wdm, bdg or av of an item's own replaces all that our list says under its name."""
        replaces = self._typed.keys() & {"wdm", "bdg", "av"} and not self.like
        merged = self._typed if replaces else base.numbers | self._typed
        return {"numbers": merged, "ours": base.ours and not self._typed.keys() & {"wdm", "bdg"}}

    @property
    def missile(self) -> bool:
        return bool(self.bdg) or self.form not in ("melee", "unarmed")


class _Armoury(Armoury[Kit]):
    def example_for(self, name: str) -> str:
        return "bdg 11" if self.kind == "weapon" and _GUN.search(fold(name)) else self.example


def _armoury(kind: ItemKind, *defining: str, example: str) -> Armoury[Kit]:
    rows = Catalog(kind, [row for row in KIT if row.kind == kind])
    return _Armoury(rows, Figures, blank=Kit(name="", kind=kind), defining=defining, example=example, classes=_classes)


def _classes(row: Kit) -> tuple[str] | None:
    read = _figures(row)
    return (read.form,) if read.missile else None


WEAPONS = _armoury("weapon", "wdm", "bdg", "flame", example="wdm 1.5")
ARMOUR = _armoury("armour", "av", "shield", example="av 4, covers 4-12")


def listing_of(item: Item) -> Kit:
    """An item's row, with its own numbers laid over it."""
    defined = (armoury for armoury in (WEAPONS, ARMOUR) if (item.numbers or item.house) and armoury.defines(item))
    known = (armoury for armoury in (WEAPONS, ARMOUR) if armoury.rows.exact(item.name))
    if armoury := next(defined, None) or next(known, None):
        return armoury.row(item)
    row = KIT.find(str(item.numbers["like"])) if "like" in item.numbers else KIT.exact(item.name)
    return Kit(name=item.name, numbers=(row.numbers if row else {}) | item.numbers)


def numbers(item: Item) -> Figures:
    if item.house or IN_FORCE.get() is not UNAMENDED:
        return _figures(listing_of(item))
    return _by_the_book(item.name, item.kind, tuple(item.numbers.items()))


@lru_cache(maxsize=1024)
def _by_the_book(name: str, kind: ItemKind, own: tuple[tuple[str, Value], ...]) -> Figures:
    """Remembered where no house rule bears on it, since every roll weighs all that is carried."""
    return _figures(listing_of(Item(name=name, kind=kind, numbers=dict(own))))


def _figures(row: Kit) -> Figures:
    return Figures.read({"form": _likely_form(row.name, row.numbers)} | row.numbers, row.name)


def _likely_form(name: str, given: dict[str, Value]) -> str:
    words = fold(f"{name} {given.get('skill', '')}")
    if given.get("bdg"):
        return "rifle" if re.search("rifle|carbine|shotgun|musket", words) else "pistol"
    return "bow" if re.search(r"\b(long|short|cross)?bow\b", words) else "melee"


def record(name: str, kind: ItemKind | None, typed: dict[str, Value]) -> Item:
    """A checked item from what someone typed."""
    row = KIT.exact(name) or (None if typed else KIT.get(name))
    alias = KIT.exact(name) is not None and row is not None and fold(name) != fold(row.name)
    item = Item(name=row.name if row and not alias else name, numbers=Figures.by_field(typed))
    read = numbers(item)
    armed = bool(read.wdm or read.bdg or read.flame)
    if kind or armed:
        item.kind = kind or "weapon"
    elif read.av or read.shield:
        item.kind = "armour"
    if item.kind == "weapon" and not armed:
        raise Refusal(f"{item.name} needs its numbers from Book 2, such as wdm 1.5 or bdg 11. {FOR_EVERYONE}")
    if item.kind == "armour" and not listing_of(item).numbers.keys() & {"av", "shield"}:
        raise Refusal(f"{item.name} needs its numbers from Book 2, such as av 4, covers 4-12. {FOR_EVERYONE}")
    return item
