"""A note, as it is stored."""

from typing import ClassVar, Self

from pydantic import Field

from rules.names import MAX_NAME
from rules.referee.core.ledger import Stored
from rules.referee.core.pictures import PictureName
from rules.text import bold, listing, mention

MAX_NOTES, PLAYERS_SHARE = 1000, 100
MAX_TEXT = 4000
"""What a form's box holds."""
MAX_READERS = 50


class CampaignNote(Stored):
    """In its campaign's scope. Two may share a name, since refusing a name would give away a secret note."""

    kind: ClassVar[str] = "note"
    noun: ClassVar[str] = "note"
    per_campaign: ClassVar[int | None] = MAX_NOTES
    name: str = Field(min_length=1, max_length=MAX_NAME)
    text: str = Field(default="", max_length=MAX_TEXT)
    picture: PictureName = ""
    owner: int = Field(default=0, ge=0)
    """The player who wrote it. A gamemaster's has 0, and belongs to the campaign."""
    hidden: bool = False
    readers: list[int] = Field(default_factory=list, max_length=MAX_READERS)
    """The players to whom it has been revealed while it is hidden."""
    quoted: int = 0
    """Whose chat message it keeps."""

    def restored(self, was: Self) -> list[str]:
        if self.hidden != was.hidden:
            return [f"{self.title()} is {'secret' if self.hidden else 'public'} again."]
        if self.readers != was.readers:
            readers = listing(map(mention, self.readers)) or "no player"
            return [f"{self.title()} can be read by {readers}."]
        if self.name != was.name:
            return [f"The note {was.name} is called {bold(self.name)} again."]
        return super().restored(was)
