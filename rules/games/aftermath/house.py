"""A campaign's own skills."""

from collections.abc import Sequence
from typing import Annotated, Any

from rules.games.aftermath.character.gear import Code
from rules.games.aftermath.character.lists import SKILLS, TALENTS, ListedStat
from rules.names import Catalog
from rules.plugin.contract.house import HouseRules, SkillNumbers
from rules.plugin.contract.stats import Stat


class Numbers(SkillNumbers):
    example = "talent Mechanical"

    talent: str = ""
    combat: Annotated[bool, Code] = False

    def changes(self, base: ListedStat) -> dict[str, Any]:
        changes = super().changes(base)
        if self.combat:
            changes |= {"high": 200, "talent": "Combative"}
        if self.talent:
            changes["talent"] = TALENTS.find(self.talent).name
        return changes


class House(HouseRules):
    skill_numbers = Numbers
    blank_skill = ListedStat(name="", high=100)
    gear_state = ("stowed", "broken", "dropped", "made", "bulk", "mass", "holds")

    def skill_lists(self, skill: ListedStat) -> Sequence[Catalog[Stat]]:
        return (SKILLS,)

    def describe_skill(self, skill: ListedStat) -> str:
        kind = "a combat skill" if skill.combat else "a skill"
        return f"{kind}, governed by {skill.talent}" if skill.talent else kind
