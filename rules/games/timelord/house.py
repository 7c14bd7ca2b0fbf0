"""A campaign's own special abilities."""

from typing import Any, ClassVar

from rules.games.timelord.character.abilities import COMMON, Ability
from rules.names import Catalog
from rules.plugin.contract.house import HouseRules, SkillNumbers
from rules.plugin.model.sheet import Sheet

_PARENTS = Catalog("common ability", COMMON.values())


class Numbers(SkillNumbers):
    example = "ability Control"
    synonyms: ClassVar = {"parent": "ability", "attribute": "ability"}

    ability: str = ""

    def changes(self, base: Ability) -> dict[str, Any]:
        return {"parent": _PARENTS.find(self.ability).name} if self.ability else {}


class House(HouseRules):
    skill_numbers = Numbers
    blank_skill = Ability(name="", parent="Knowledge")

    def describe_skill(self, skill: Ability) -> str:
        return f"adds to {skill.parent}" if skill.parent else ""

    def keep_skill(self, sheet: Sheet, skill: Ability) -> None:
        """An ability of one's own names its parent."""
        if skill.parent:
            sheet.stats[f"{skill.name} ({skill.parent})"] = sheet.stats.pop(skill.name)
