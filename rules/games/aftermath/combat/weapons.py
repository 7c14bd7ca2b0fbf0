"""The weapon in hand, the skill behind it, and the Strength Group that it strikes with."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.data import load_rows
from rules.errors import Refusal
from rules.games.aftermath import PACKAGE
from rules.games.aftermath.character.gear import WEAPONS, Figures, listing_of, numbers
from rules.games.aftermath.checks.chances import about_skill, own_skills
from rules.games.aftermath.health.impairments import effective_group
from rules.games.aftermath.health.locations import usable_arms
from rules.names import Catalog, fold
from rules.plugin.combat.armoury import Gear
from rules.plugin.combat.distance import METRE, Band, Distance, Scale, Unit
from rules.plugin.model.sheet import Item, Sheet
from rules.plugin.parsing.modifiers import Modifier, named

SCALE = Scale(
    [METRE, Unit("hex", "hexes")], metres=Fraction(1), bands=load_rows(PACKAGE, "data/charts.toml", "range", Band)
)
_USUAL_SKILL = {"melee": "Single Weapon", "unarmed": "Brawling", "bow": "Bow", "thrown": "Throwing", "pistol": "Pistol"}


@dataclass(frozen=True)
class Weapon:
    item: Item
    numbers: Figures
    skill: str

    @property
    def shoots(self) -> bool:
        """Whether it uses ammunition."""
        return self.numbers.missile and self.numbers.form != "thrown"

    @property
    def reach(self) -> int:
        """In metres, hand to hand."""
        return 2 if self.numbers.length in ("long", "extra long") else 1

    @property
    def row(self) -> Gear:
        return listing_of(self.item)

    @property
    def name(self) -> str:
        return self.item.name


def wielded(sheet: Sheet, item: Item) -> Weapon:
    read = numbers(item)
    if read.skill:
        row = own_skills(sheet).get(read.skill)
        return Weapon(item, read, row.name if row else read.skill)
    return Weapon(item, read, _skill_for(sheet, item, read))


def _skill_for(sheet: Sheet, item: Item, read: Figures) -> str:
    """The weapon's namesake, or the usual skill for its form, or else one such as `Knife Fighting` that names it."""
    usual = _USUAL_SKILL.get(read.form, "Rifle")
    row = listing_of(item)
    names = (fold(item.name), fold(item.name).rpartition(" ")[2], fold(row.book_name))
    held = {fold(name): name for name in sheet.stats}
    exact = (held[name] for name in (*names, fold(usual)) if name in held)
    words = {*names, read.form}
    return next(exact, None) or next((held[name] for name in held if words & set(name.split())), usual)


def trained_in(sheet: Sheet) -> list[Weapon]:
    """A stand-in for each combat skill on the sheet, the best first."""
    skills = sorted((name for name in sheet.stats if about_skill(name).combat), key=sheet.number, reverse=True)
    items = [Item(name=skill if WEAPONS.rows.exact(skill) else "Knife", kind="weapon") for skill in skills]
    return [Weapon(item, numbers(item), skill) for item, skill in zip(items, skills, strict=True)]


def bare_hands(sheet: Sheet) -> Weapon:
    return wielded(sheet, Item(name="Bare hands", kind="weapon"))


def _ready(sheet: Sheet) -> list[Item]:
    return [item for item in sheet.carried("weapon") if not (numbers(item).broken or numbers(item).dropped)]


def in_hand(sheet: Sheet) -> Weapon:
    return next((wielded(sheet, item) for item in _ready(sheet)), None) or bare_hands(sheet)


def second_weapon(sheet: Sheet, first: Weapon) -> Weapon | None:
    """What someone who fights with the Two Weapon skill holds in the other hand."""
    if first.skill != "Two Weapon" or usable_arms(sheet) < 2:
        return None
    others = (item for item in _ready(sheet) if item is not first.item and not numbers(item).missile)
    return next((wielded(sheet, item) for item in others), None)


def next_weapon(sheet: Sheet) -> Item | None:
    """What Exchange Weapons would take in hand: one that was dropped, or else the next on the sheet."""
    dropped = [item for item in sheet.carried("weapon") if numbers(item).dropped]
    return next(iter(dropped or _ready(sheet)[1:]), None)


def drop(sheet: Sheet, weapon: Weapon) -> None:
    """It stays on the sheet, but is of no use until it is picked up."""
    weapon.item.numbers["dropped"] = 1
    put_away(sheet, weapon)


def put_away(sheet: Sheet, weapon: Weapon) -> None:
    sheet.gear.sort(key=lambda each: each is weapon.item)


def pick_up(sheet: Sheet) -> bool:
    """Take whatever was dropped back in hand, and give whether there was anything."""
    dropped = [item for item in sheet.carried("weapon") if item.numbers.pop("dropped", None)]
    sheet.gear.sort(key=lambda item: not any(item is each for each in dropped))
    return bool(dropped)


def chosen(sheet: Sheet, typed: str | None) -> Weapon:
    """One from the sheet, one of our stand-ins, or one given by its numbers."""
    if not typed:
        weapon = in_hand(sheet)
        # Ruling: a sheet with no weapons and no skill with bare hands is taken to carry what it is best with.
        unlisted = not sheet.carried("weapon") and weapon.skill not in sheet.stats
        return next(iter(trained_in(sheet)), weapon) if unlisted else weapon
    own = Catalog("weapon", sheet.carried("weapon"))
    by_skill = (item for item in own if fold(wielded(sheet, item).skill) == fold(typed))
    item = own.get(typed) or next(by_skill, None) or WEAPONS.item_called(sheet, typed)
    if numbers(item).broken:
        raise Refusal(f"{sheet.name}'s {item.name} is broken. Use another, or mend it: equip it with “broken no”.")
    return wielded(sheet, item)


def strength_group(sheet: Sheet, weapon: Weapon, modifiers: Sequence[Modifier], reach: Distance | None) -> int:
    """The group whose effect die a muscle-powered weapon rolls."""
    thrust = bool(named(modifiers, "thrust"))
    read = weapon.numbers
    if read.missile:
        steps = sum(each.amount for each in modifiers if each.name in ("range steps", "through water"))
        barrier = named(modifiers, "barrier")
        return effective_group(sheet, "STR") + read.groups - steps - (barrier.amount // 5 if barrier else 0)
    cut = 0
    if named(modifiers, "underwater"):
        cut = 25 if thrust else 50
    elif named(modifiers, "in water") and not thrust:
        cut = 25
    unwieldy = _too_heavy(sheet, weapon, modifiers)
    return effective_group(sheet, "STR", cut) + read.groups - unwieldy - thrust + _reach(weapon, modifiers, reach)


def _too_heavy(sheet: Sheet, weapon: Weapon, modifiers: Sequence[Modifier]) -> bool:
    strength = effective_group(sheet, "STR")
    pair = named(modifiers, "two weapons")
    rating = weapon.numbers.rating + (weapon.numbers.hands > 1 and bool(pair or named(modifiers, "one-handed")))
    if pair and (max(rating, pair.amount) > strength or rating == pair.amount == strength):
        rating += 1
    if rating > strength + 1:
        raise Refusal(f"{weapon.name} is too heavy for {sheet.name} to use that way. Choose a lighter weapon.")
    return rating > strength


def _reach(weapon: Weapon, modifiers: Sequence[Modifier], distance: Distance | None) -> int:
    """The change of Strength Group. Ruling: the Long row has lost its last cell, which is read as 0."""
    length = weapon.numbers.length
    metres: int | None = 1
    if distance:
        metres = 2 if distance.band == "long" else distance.length
    if metres is None or metres > weapon.reach:
        raise Refusal(f"{weapon.name} does not reach that far. Close in, or use another weapon.")
    if metres == 2 and length == "extra long" and named(modifiers, "secondary"):
        raise Refusal("An extra-long weapon has no secondary strike at full reach. Leave that modifier out.")
    return 0 if metres else {"short": 1, "average": 0}.get(length, -1)
