"""What the Time Deck's own game says about it. That holds in a campaign of any game."""

from abc import ABC, abstractmethod

from rules.plugin.model.sheet import Sheet
from rules.report import Report


class DeckRules(ABC):
    @abstractmethod
    def describe_threat(self, threat: str) -> str:
        """What a threat level means for fights, in a few words."""

    @abstractmethod
    def decline_insight(self, sheet: Sheet, report: Report) -> None:
        """Compensate a character whose Cosmic Insight the gamemaster does not answer."""
