"""The weapon in hand, the skill behind it, and the Strength Group that it strikes with."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.errors import Refusal
from rules.games.aftermath.gear import Numbers, numbers, record
from rules.games.aftermath.impairments import effective_group
from rules.games.aftermath.lists import KIT
from rules.games.aftermath.skills import own_skills
from rules.names import MAX_NAME, Catalog, fold
from rules.plugin.modifiers import Modifier, named
from rules.plugin.pairs import read_keyed
from rules.plugin.sheet import Item, Sheet
from rules.text import code, quote, shorten

REACHES = ("own hex", "adjacent", "long")
_DISTANCES = {"0": "own hex", "1": "adjacent", "2": "long", "close": "own hex", "melee": "adjacent"}
_USUAL_SKILL = {"melee": "Single Weapon", "unarmed": "Brawling", "bow": "Bow", "thrown": "Throwing", "pistol": "Pistol"}
_HINT = "Record it with " + code('/character equip item:Axe numbers:"wdm 2"') + ", or give its numbers: wdm 2."


@dataclass(frozen=True)
class Weapon:
    item: Item
    numbers: Numbers
    skill: str

    @property
    def name(self) -> str:
        return self.item.name


def wielded(sheet: Sheet, item: Item) -> Weapon:
    read, skills = numbers(item), own_skills(sheet)
    if read.skill:
        row = skills.get(read.skill)
        return Weapon(item, read, row.name if row else read.skill)
    last_word = fold(item.name).rpartition(" ")[2]
    namesake = next((name for name in sheet.stats if fold(name) in (fold(item.name), last_word)), None)
    return Weapon(item, read, namesake or _USUAL_SKILL.get(read.form, "Rifle"))


def bare_hands(sheet: Sheet) -> Weapon:
    return wielded(sheet, Item(name="Bare hands", kind="weapon"))


def in_hand(sheet: Sheet) -> Weapon:
    sound = (item for item in sheet.carried("weapon") if not numbers(item).broken)
    return next((wielded(sheet, item) for item in sound), None) or bare_hands(sheet)


def chosen(sheet: Sheet, typed: str | None) -> Weapon:
    """One from the sheet, one of our stand-ins, or one given by its numbers."""
    if not typed:
        return in_hand(sheet)
    own = Catalog("weapon", sheet.carried("weapon"))
    if own.get(typed) is None and fold(typed).startswith(("wdm", "bdg")):
        return wielded(sheet, record(shorten(typed, MAX_NAME), "weapon", read_keyed(typed)))
    by_skill = (item for item in own if fold(wielded(sheet, item).skill) == fold(typed))
    item = own.get(typed) or next(by_skill, None)
    if item is None:
        name = Catalog("weapon", [*own, *(row for row in KIT if row.kind == "weapon")]).find(typed, _HINT).name
        item = sheet.item(name) or Item(name=fold(typed).capitalize() if KIT.exact(typed) else name, kind="weapon")
    if numbers(item).broken:
        raise Refusal(f"{sheet.name}'s {item.name} is broken. Use another, or mend it: equip it with “broken no”.")
    return wielded(sheet, item)


def strength_group(sheet: Sheet, weapon: Weapon, modifiers: Sequence[Modifier], reach: str | None) -> int:
    """The group whose effect die a muscle-powered weapon rolls."""
    thrust, read = bool(named(modifiers, "thrust")), weapon.numbers
    if read.missile:
        steps = sum(each.amount for each in modifiers if each.name in ("range steps", "through water"))
        barrier = named(modifiers, "barrier")
        return effective_group(sheet, "STR") + read.groups - steps - (barrier.amount // 5 if barrier else 0)
    cut = (25 if thrust else 50) if named(modifiers, "underwater") else 0
    cut = cut or (25 if named(modifiers, "in water") and not thrust else 0)
    unwieldy = _too_heavy(sheet, weapon, modifiers)
    return effective_group(sheet, "STR", cut) + read.groups - unwieldy - thrust + _reach(weapon, modifiers, reach)


def _too_heavy(sheet: Sheet, weapon: Weapon, modifiers: Sequence[Modifier]) -> bool:
    strength, pair = effective_group(sheet, "STR"), named(modifiers, "two weapons")
    rating = weapon.numbers.rating + (weapon.numbers.hands > 1 and bool(pair or named(modifiers, "one-handed")))
    if pair and (max(rating, pair.amount) > strength or rating == pair.amount == strength):
        rating += 1
    if rating > strength + 1:
        raise Refusal(f"{weapon.name} is too heavy for {sheet.name} to use that way. Choose a lighter weapon.")
    return rating > strength


def _reach(weapon: Weapon, modifiers: Sequence[Modifier], typed: str | None) -> int:
    word = fold(typed or "adjacent")
    word = _DISTANCES.get(word.removesuffix("m").strip(), word)
    reach = next((each for each in REACHES if each.startswith(word)), None)
    length = weapon.numbers.length
    if reach is None:
        raise Refusal(f"{weapon.name} cannot strike at {quote(word)}. Give own hex, adjacent or long.")
    if reach == "own hex":
        return {"short": 1, "average": 0}.get(length, -1)
    if reach == "long" and "long" not in length:
        raise Refusal(f"{weapon.name} does not reach that far. Close in, or use a long weapon.")
    if reach == "long" and length == "extra long" and named(modifiers, "secondary"):
        raise Refusal("An extra-long weapon has no secondary strike at full reach. Leave that modifier out.")
    # Ruling: the Long row has lost its last cell, which is read as 0 like the row above.
    return 0
