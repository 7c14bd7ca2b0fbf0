"""Weapons, armour and other items, read from the numbers on a sheet."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, ValidationError, model_validator

from rules.data import Row
from rules.errors import Refusal
from rules.games.aftermath.character.lists import BULKS, KIT, MASSES
from rules.names import fold
from rules.plugin.model.sheet import Item, ItemKind, Value
from rules.text import listing, quote

DamageType = Literal["L", "S", "C", "B"]
Length = Literal["short", "average", "long", "extra long"]
LENGTHS: tuple[Length, ...] = ("short", "average", "long", "extra long")
DAMAGE_TYPES: dict[DamageType, str] = {"L": "lethal", "S": "subdual", "C": "crushing", "B": "combination"}

_AREAS = {"all": "1-30", "head": "1-2", "face": "2", "neck": "3", "torso": "4-12", "legs": "13-20", "arms": "21-30"}
_WORDS = {word: letter for letter, word in DAMAGE_TYPES.items()} | {"yes": "1", "no": "0"}
_SYNONYMS = {"damage": "type", "locations": "covers", "loc": "covers", "coverage": "covers", "in": "stowed"}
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


class Numbers(Row):
    """Each field's description is what a refusal asks for."""

    enc: Amount = Field(default=Fraction(), description="a number such as 0.3")
    stowed: Value = ""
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
            given = {"enc": _charted(given.pop("bulk", ""), given.pop("mass", ""))} | given
        if joined := re.fullmatch(r"([0-9.]+) ?([LSCB])", str(given.get("wdm", "")).upper()):
            given |= {"wdm": joined[1], "type": joined[2]}
        if isinstance(material := given.pop("material", None), int):
            length = fold(str(given.get("length", "average")))
            given = {"survival": material + (LENGTHS.index(length) if length in LENGTHS else 0)} | given
        return given

    @model_validator(mode="after")
    def _one_kind_of_damage(self) -> Self:
        if self.wdm and self.bdg:
            raise Refusal("A weapon has a wdm or a bdg, not both. Record a bayonet as a weapon of its own.")
        return self

    @property
    def missile(self) -> bool:
        return bool(self.bdg) or self.form not in ("melee", "unarmed")


def listed(item: Item) -> dict[str, Value]:
    """An item's numbers. A wdm, bdg or av of its own replaces all that our list says under its name."""
    row = KIT.exact(item.name)
    return item.numbers if row is None or item.numbers.keys() & {"wdm", "bdg", "av"} else row.numbers | item.numbers


def is_ours(item: Item) -> bool:
    row = KIT.exact(item.name)
    return row is not None and row.ours and not item.numbers.keys() & {"wdm", "bdg"}


def numbers(item: Item) -> Numbers:
    return _validated(item.name, tuple(listed(item).items()))


@lru_cache(maxsize=1024)
def _validated(name: str, pairs: tuple[tuple[str, Value], ...]) -> Numbers:
    try:
        return Numbers.model_validate({"form": _likely_form(name, dict(pairs))} | dict(pairs))
    except ValidationError as error:
        key = str(error.errors()[0]["loc"][0])
    if key not in Numbers.model_fields:
        raise Refusal(f"{quote(key)} is not a number that {name} can have. Use {listing(Numbers.model_fields, 'or')}.")
    wanted = Numbers.model_fields[key].description or "a whole number from 0 to 1,000"
    raise Refusal(f"The {key} of {name} cannot be read. Give {wanted}, and put commas between numbers.")


def _likely_form(name: str, given: dict[str, Value]) -> str:
    words = fold(f"{name} {given.get('skill', '')}")
    if given.get("bdg"):
        return "rifle" if re.search("rifle|carbine|shotgun|musket", words) else "pistol"
    return "bow" if re.search(r"\b(long|short|cross)?bow\b", words) else "melee"


def record(name: str, kind: ItemKind | None, typed: dict[str, Value]) -> Item:
    """A checked item from what someone typed."""
    row = KIT.exact(name) or (None if typed else KIT.get(name))
    alias = KIT.exact(name) is not None and row is not None and fold(name) != fold(row.name)
    item = Item(name=row.name if row and not alias else name, numbers=dict(_tidied(*pair) for pair in typed.items()))
    read = numbers(item)
    armed = bool(read.wdm or read.bdg or read.flame)
    item.kind = kind or ("weapon" if armed else "armour" if read.av or read.shield else "gear")
    if item.kind == "weapon" and not armed:
        raise Refusal(f"{item.name} needs its numbers from Book 2, such as wdm 1.5 or bdg 11.")
    if item.kind == "armour" and not listed(item).keys() & {"av", "shield"}:
        raise Refusal(f"{item.name} needs its numbers from Book 2, such as av 4, covers 4-12.")
    return item


def _tidied(name: str, value: Value) -> tuple[str, Value]:
    """`skill Single Weapon` arrives split at its last space."""
    key, _, rest = name.strip().partition(" ")
    key = _SYNONYMS.get(key.lower(), key.lower())
    if key == "lost":
        return fold(name), value
    value = f"{rest} {value}" if rest else value
    return key, str(value).title() if key == "skill" and rest else value
