"""Campaigns and characters, as they are stored."""

from typing import ClassVar

from pydantic import Field

from rules.plugin.model.parts import Parted
from rules.plugin.model.sheet import Sheet
from rules.referee.core.ledger import Stored


class Campaign(Stored, Parted):
    """In the server's scope. Its key is the scope of all that belongs to it."""

    kind: ClassVar[str] = "campaign"
    travels: ClassVar[bool] = False
    name: str
    game: str
    gms: list[int] = Field(default_factory=list)
    channels: list[int] = Field(default_factory=list)
    """Empty once it has ended."""
    adventure: int = 1
    adventure_name: str = ""
    gm_enters: bool = False
    """Whether entered dice, cards and scores are the gamemaster's alone."""


class Binding(Stored):
    """In the server's scope, under a channel's id."""

    kind: ClassVar[str] = "channel"
    travels: ClassVar[bool] = False
    campaign: str


class Character(Stored, Sheet):
    """In the scope of a campaign, of one encounter, or of a player outside any campaign."""

    kind: ClassVar[str] = "character"
    owner: int = 0
    """0 for an NPC, and for a player's character that nobody has taken yet."""

    @property
    def hidden(self) -> bool:
        return self.npc

    @classmethod
    def of(cls, sheet: Sheet, owner: int) -> "Character":
        """A copy of a sheet, ready to store."""
        return cls.model_validate({**sheet.model_dump(), "owner": 0 if sheet.npc else owner})


class Active(Stored):
    """Beside the characters, under the id of the player."""

    kind: ClassVar[str] = "active"
    owner: int
    character: str


def encounter_scope(campaign: str, channel: int) -> str:
    return f"{campaign}/{channel}"
