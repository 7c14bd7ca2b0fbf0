"""Campaigns and characters, as they are stored."""

from typing import ClassVar, Self

from pydantic import Field

from rules.plugin.model.parts import Parted
from rules.plugin.model.sheet import Sheet
from rules.referee.characters.differences import restored_lines
from rules.referee.core.ledger import Stored
from rules.text import bold, channel_link, listing, mention


class Rationed(Stored):
    """A kind of which each member may make only a share. See `rules.referee.core.shares`."""

    share: ClassVar[int]
    most: ClassVar[int]
    """How many a server holds."""
    maker: int = 0
    """Whose share it counts against. The referee sets it."""


class Campaign(Rationed, Parted):
    """In the server's scope. Its key is the scope of all that belongs to it."""

    kind: ClassVar[str] = "campaign"
    noun: ClassVar[str] = "campaign"
    share: ClassVar[int] = 50
    most: ClassVar[int] = 500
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
    compact: bool = False
    """Whether checks and attacks are told in four lines."""

    def title(self) -> str:
        return bold(self.name) if self.name.lower().endswith(self.noun) else super().title()

    def restored(self, was: Self) -> list[str]:
        """It says nothing of the deck or a game's own state, where even a change may be a secret."""
        facts = []
        if bool(self.channels) != bool(was.channels):
            facts.append("is running again" if self.channels else "has ended")
        elif self.channels != was.channels:
            facts.append(f"is in {listing(map(channel_link, self.channels))}")
        if self.name != was.name:
            facts.append("has that name again")
        if self.gms != was.gms:
            facts.append(f"is run by {listing(map(mention, self.gms))}")
        if self.adventure != was.adventure:
            facts.append(f"is in adventure {self.adventure} again")
        if self.gm_enters != was.gm_enters:
            facts.append(f"takes entered dice from {'the gamemaster alone' if self.gm_enters else 'anyone'}")
        if self.compact != was.compact:
            facts.append(f"has {'compact' if self.compact else 'full'} replies")
        return [f"{self.title()} {listing(facts)}."] if facts else []


class Binding(Stored):
    """In the server's scope, under a channel's id."""

    kind: ClassVar[str] = "channel"
    travels: ClassVar[bool] = False
    campaign: str


class Character(Rationed, Sheet):
    """In the scope of a campaign, of one encounter, or of a player outside any campaign."""

    kind: ClassVar[str] = "character"
    noun: ClassVar[str] = "character"
    share: ClassVar[int] = 2000
    most: ClassVar[int] = 20_000
    owner: int = 0
    """0 for an NPC, and for a player's character that nobody has taken yet."""

    @property
    def hidden(self) -> bool:
        return self.npc

    def title(self) -> str:
        return bold(self.name)

    def restored(self, was: Self) -> list[str]:
        lines = restored_lines(self, was)
        if self.owner != was.owner:
            lines.append(f"{self.title()} is played by {mention(self.owner) if self.owner else 'the gamemaster'}.")
        return lines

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
