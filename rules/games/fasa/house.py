"""A campaign's own skills."""

from collections.abc import Sequence
from typing import Any

from rules.games.fasa.character.skills import ABILITIES, ATTRIBUTES, SKILLS, Ability, is_skill
from rules.games.fasa.combat.weapons import Weapon
from rules.names import Catalog
from rules.plugin.contract.house import HouseRules, SkillNumbers
from rules.plugin.contract.stats import Stat

_ATTRIBUTES = Catalog("attribute", ATTRIBUTES)


class Numbers(SkillNumbers):
    example = "attribute DEX"

    attribute: str = ""
    averaged: str = ""

    def changes(self, base: Ability) -> dict[str, Any]:
        return {field: _ATTRIBUTES.find(name).name for field, name in super().changes(base).items()}


class House(HouseRules):
    skill_numbers = Numbers
    blank_skill = Ability(name="", attribute="MNT")  # as Trivia, which is what the book calls any other skill

    def is_skill(self, stat: Stat) -> bool:
        return is_skill(stat)

    def skill_lists(self, skill: Ability) -> Sequence[Catalog[Stat]]:
        return (SKILLS, ABILITIES)

    def describe_skill(self, skill: Ability) -> str:
        return f"bought with {skill.attribute}" + (f", averaged with {skill.averaged}" if skill.averaged else "")

    def skill_for(self, weapon: Weapon) -> Stat | None:
        if weapon.skill:
            return None
        return Ability(name=weapon.name, attribute=weapon.attribute, opposed=(weapon.name,))
