"""Healing with time, and improving with experience."""

from abc import ABC, abstractmethod

from rules.names import Catalog
from rules.plugin.contract.conditions import DAY
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier, NamedModifier
from rules.report import Report
from rules.text import code


class RecoveryRules(ABC):
    care: Catalog[NamedModifier] = Catalog("kind of care")
    usual_seconds: int = DAY
    """How long `/rest` lasts when nobody says."""
    tending: str = ""
    """The care that lets someone who is `held_back` rest in safety. The reply has a button for it."""

    def held_back(self, sheet: Sheet) -> str:
        """Why a `/rest` with no time and no care should leave this character as they are, if it should."""
        return ""

    @abstractmethod
    def rest(self, scene: Scene, sheet: Sheet, seconds: int, care: tuple[Modifier, ...], report: Report) -> None:
        """Heal for a stretch of time, saying only what changed.

        Conditions cut a rest into several stretches, so count time with `sheet.periods`.
        """


class AdvancementRules:
    """A game with no advancement uses this class as it is."""

    def close_adventure(self, scene: Scene, sheet: Sheet, report: Report) -> None:
        """Turn `sheet.used` and `sheet.succeeded`, which are then cleared, into what has been earned."""

    def growth(self, sheet: Sheet) -> str:
        """How this character comes to improve, for someone with nothing on offer. What it advises must work."""
        return f"This game has no rules for experience. Write what the gamemaster grants with {code('/character set')}."

    def offers(self, sheet: Sheet) -> list[str]:
        """What `/character improve` can now do, each a short name such as a skill's. It never refuses."""
        return []

    def price(self, sheet: Sheet, offer: str) -> str:
        """A few words on what an offer costs, if it does. Offers with the same words are listed together."""
        return ""

    def funds(self, sheet: Sheet) -> str:
        """What the character has to spend, in a game with prices."""
        return ""

    def improve(self, scene: Scene, sheet: Sheet, offer: str, report: Report) -> None:
        """Take up one of the offers."""
