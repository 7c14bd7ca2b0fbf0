"""The stash, counters and what is left of a fight, as they are stored."""

from typing import ClassVar, Self

from pydantic import Field, field_validator

from rules.names import MAX_NAME
from rules.plugin.model.sheet import MAX_COUNT, Item, Sheet
from rules.referee.characters.differences import restored_gear
from rules.referee.core.ledger import Stored
from rules.text import bold

MAX_STASHED = 300
MAX_COUNTED = 1_000_000_000
MAX_COUNTERS = 100
"""In a campaign, and as many secret ones."""


class Stash(Stored):
    """What the party holds in common. In the campaign's scope, under its kind."""

    kind: ClassVar[str] = "stash"
    noun: ClassVar[str] = "stash"
    container: ClassVar[bool] = True
    per_campaign: ClassVar[int | None] = 1
    gear: list[Item] = Field(default_factory=list, max_length=MAX_STASHED)

    @field_validator("gear")
    @classmethod
    def _possible(cls, gear: list[Item]) -> list[Item]:
        if not all(0 < len(item.name) <= MAX_NAME and 0 < item.count <= MAX_COUNT for item in gear):
            raise ValueError("an item's name or count is out of range")
        return gear

    def restored(self, was: Self) -> list[str]:
        facts = list(restored_gear(self.gear, was.gear))
        return [f"In the stash: {'; '.join(facts)}."] if 0 < len(facts) <= 8 else super().restored(was)


class Counter(Stored):
    """In the campaign's scope."""

    kind: ClassVar[str] = "counter"
    noun: ClassVar[str] = "counter"
    per_campaign: ClassVar[int | None] = MAX_COUNTERS
    name: str = Field(min_length=1, max_length=MAX_NAME)
    value: int = Field(default=0, ge=0, le=MAX_COUNTED)
    most: int = Field(default=0, ge=0, le=MAX_COUNTED)
    """0 for no maximum."""

    @property
    def hidden(self) -> bool:
        return False

    @property
    def reading(self) -> str:
        return f"{self.value} of {self.most}" if self.most else str(self.value)

    @property
    def marked_reading(self) -> str:
        return f"{self.reading} (secret)" if self.hidden else self.reading

    def restored(self, was: Self) -> list[str]:
        return [f"{bold(self.name)} is {self.reading} again."]


class SecretCounter(Counter):
    """A kind of its own, so that a player never finds a name taken by one."""

    kind: ClassVar[str] = "secret counter"
    noun: ClassVar[str] = "secret counter"

    @property
    def hidden(self) -> bool:
        return True


class Remains(Stored):
    """The NPCs of a channel's last fight, for *Loot* and *Keep*. In the campaign's scope, under the channel's id."""

    kind: ClassVar[str] = "remains"
    travels: ClassVar[bool] = False
    entry: int
    """The journal entry that ended the fight."""
    extras: dict[str, Sheet] = Field(default_factory=dict)
    """Those who were made for the fight and have not been kept, by key."""
    seen: list[str] = Field(default_factory=list)
    """The keys of the NPCs who were in sight, the campaign's own among them."""
    allies: list[str] = Field(default_factory=list)

    @property
    def hidden(self) -> bool:
        return True
