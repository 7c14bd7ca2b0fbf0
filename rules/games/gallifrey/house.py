"""A campaign's own Sciences."""

from rules.plugin.contract.house import HouseRules
from rules.plugin.contract.stats import Stat


class House(HouseRules):
    blank_skill = Stat(name="", group="Sciences")

    def describe_skill(self, skill: Stat) -> str:
        return "a Science"
