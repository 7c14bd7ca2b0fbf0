"""What a game tells shared code, so that a campaign can add skills and weapons of its own."""

from collections.abc import Sequence
from typing import Any, ClassVar

from rules.names import Catalog
from rules.plugin.combat.armoury import GearNumbers
from rules.plugin.contract.stats import Stat
from rules.plugin.model.sheet import Sheet


class SkillNumbers(GearNumbers):
    """What `/house add kind:skill numbers:` may say. A bare word is the value of the first field after `like`."""

    example: ClassVar[str] = ""


class HouseRules:
    skill_numbers: type[SkillNumbers] = SkillNumbers
    blank_skill: Stat = Stat(name="")
    """What a skill that is like none of the book's starts from."""
    gear_state: Sequence[str] = ()
    """Numbers that tell how one item stands, such as `broken`, and so get no column in a spreadsheet of rules."""

    def is_skill(self, stat: Stat) -> bool:
        return stat.group == self.blank_skill.group and not stat.text

    def skill_lists(self, skill: Any) -> Sequence[Catalog[Stat]]:
        """The catalogs that list such a skill, besides the sheet's stats."""
        return ()

    def describe_skill(self, skill: Any) -> str:
        """How it is rolled, in a few words."""
        return ""

    def skill_for(self, weapon: Any) -> Stat | None:
        """The skill that a new weapon brings with it, in a game where each has its own."""
        return None

    def keep_skill(self, sheet: Sheet, skill: Any) -> None:
        """Rewrite a skill on a sheet so that it rolls the same once its rule is gone."""
