"""Attributes, special abilities and skills, and a character's rating in each."""

from pydantic import Field

from rules.data import load_rows
from rules.errors import Refusal
from rules.games.fasa import PACKAGE
from rules.games.fasa.combat.weapons import WEAPONS
from rules.names import Catalog, fold
from rules.plugin.contract.stats import Stat
from rules.plugin.model.sheet import Sheet
from rules.text import code

POWER_BONUS = 5
PHYSICAL = ("STR", "END", "DEX")
ARMED, UNARMED = ("Armed Combat", "Contact Weapons", "Ranged Weapons"), "Unarmed Combat"


class Ability(Stat):
    """Anything that is rolled against."""

    attribute: str = ""
    field: str = ""
    key: str = Field(default="", exclude=True)
    difficulties: str = ""
    averaged: str = ""
    """An attribute that the rating is always averaged with."""
    helped: str = ""
    """A skill that always adds a third of its rating."""
    opposed: tuple[str, ...] = ()
    """An opponent resists with the first of these that they have, or else with the last."""
    unopposed: bool = Field(default=False, exclude=True)
    """Whether the task sets the difficulty, whoever the opponent is."""


class Attribute(Ability):
    group: str = "Attributes"
    low: int = 1


class Power(Ability):
    group: str = "Special abilities"


class Detail(Stat):
    group: str = "Character"


_DATA = "data/skills.toml"
ATTRIBUTES = load_rows(PACKAGE, _DATA, "attribute", Attribute)
POWERS = load_rows(PACKAGE, _DATA, "power", Power)
DETAILS = load_rows(PACKAGE, _DATA, "detail", Detail)
_LISTED = load_rows(PACKAGE, _DATA, "skill", Ability)
_WEAPON_SKILLS = (
    Ability(name=weapon.name, aliases=weapon.aliases, attribute=weapon.attribute, opposed=(weapon.name,))
    for weapon in WEAPONS.rows
    if not weapon.skill
)
SKILLS = Catalog("skill", [*_LISTED, *_WEAPON_SKILLS])
ABILITIES: Catalog[Ability] = Catalog("skill or attribute", [*ATTRIBUTES, *SKILLS, *POWERS])
STATS: Catalog[Stat] = Catalog("stat", [*ABILITIES, *DETAILS])


def listed_name(name: str) -> str:
    """The skill meant by a plural, or by a speciality under its heading as the stat blocks print it."""
    if STATS.exact(name):
        return name
    if single := SKILLS.exact(fold(name).removesuffix("s")):
        return single.name
    words = fold(name).split()
    for cut in range(len(words) - 1, 0, -1):
        heading = SKILLS.exact(" ".join(words[:cut]))
        skill = SKILLS.get(" ".join(words[cut:]))
        if heading and skill and skill.field == ("" if heading.name in ARMED else heading.name):
            return skill.name
    return name


def find_ability(sheet: Sheet | None, name: str) -> Ability:
    """One of the book's or of the sheet's own. What is on the sheet settles a half-typed name."""
    name = name if sheet and name in sheet.stats else listed_name(name)
    if listed := ABILITIES.exact(name):
        own = None if STATS.exact(name) else Catalog("skill", own_skills(sheet)).exact(name)
        return own or listed
    known = [*own_skills(sheet), *ABILITIES]
    held = Catalog("skill", (each for each in known if sheet and each.name in sheet.stats)).get(name)
    fix = f"Add a skill of your own with {code('/character set')}."
    return held or Catalog(ABILITIES.what, known).find(name, fix)


def own_skills(sheet: Sheet | None) -> list[Ability]:
    return [Ability(name=name) for name in (sheet.stats if sheet else ()) if not STATS.exact(name)]


def is_skill(ability: Stat) -> bool:
    return type(ability) is Ability


def has_power(sheet: Sheet, name: str) -> bool:
    return name in sheet.stats or fold(name) in fold(str(sheet.stats.get("Special Ability", "")))


def need_power(sheet: Sheet, name: str) -> None:
    if not has_power(sheet, name):
        fix = code(f'/character set stats:"Special Ability: {name}"')
        raise Refusal(f"{sheet.name} does not have {name}. If they should, add it with {fix}.")


def trained(sheet: Sheet, name: str) -> int:
    """A skill's rating, or 0. Unarmed Combat covers its styles, and for an NPC any field its specialities."""
    listed = ABILITIES.exact(name)
    field = listed.field if listed and (sheet.npc or listed.field == UNARMED) else ""
    return sheet.number(name, sheet.number(field, 0))


def rating(sheet: Sheet, ability: Ability) -> int:
    """The score that the sheet has, before anything is averaged with it or added."""
    if isinstance(ability, Attribute):
        return sheet.number(ability.name)
    if isinstance(ability, Power) and ability.name not in sheet.stats:
        need_power(sheet, ability.name)
        return sheet.number(ability.attribute) + POWER_BONUS
    return trained(sheet, ability.name)


def rating_in(sheet: Sheet, name: str) -> int:
    return rating(sheet, find_ability(sheet, name))
