"""A campaign's own skills."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, ClassVar

from pydantic import Field

from rules.errors import Refusal
from rules.games.timemaster.character.abilities import ABILITIES
from rules.games.timemaster.character.sheet import SHEET
from rules.games.timemaster.character.skills import SKILLS, Skill, skill_score
from rules.games.timemaster.combat.rules import MELEE_SKILLS, MELEE_USES
from rules.names import Catalog, fold
from rules.plugin.contract.house import HouseRules, SkillNumbers
from rules.plugin.contract.stats import Stat
from rules.plugin.model.sheet import Sheet

_ABILITIES = Catalog("ability", map(SHEET.stats.find, ABILITIES))


class Numbers(SkillNumbers):
    example = "base DEX+AGL"
    synonyms: ClassVar = {"attribute": "base", "ability": "base"}

    base: str = ""
    exclusive: bool = Field(default=False, description="yes or no")

    def changes(self, base: Skill) -> dict[str, Any]:
        changes = super().changes(base)
        if self.base:
            names = fold(self.base.replace("+", " ").replace("&", " ")).split()
            changes["base"] = tuple(_ABILITIES.find(name).name for name in names if name != "and") or base.base
        return changes


class House(HouseRules):
    skill_numbers = Numbers
    blank_skill = Skill(name="", base=("PCN",))
    gear_state = ("crumpled",)

    def is_skill(self, stat: Stat) -> bool:
        return isinstance(stat, Skill)

    def skill_lists(self, skill: Skill) -> Sequence[Catalog[Stat]]:
        return (SKILLS, MELEE_SKILLS) if skill.use in MELEE_USES else (SKILLS,)

    def describe_skill(self, skill: Skill) -> str:
        return f"base {skill.formula(len(skill.base))}" + (", never untrained" if skill.exclusive else "")

    def keep_skill(self, sheet: Sheet, skill: Skill) -> None:
        """A level means nothing without the skill's base, so it becomes the score that it gave."""
        with suppress(Refusal):
            sheet.stats[skill.name] = skill_score(sheet, skill)
