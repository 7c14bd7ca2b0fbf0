"""What a server may still write when its file has reached the quota."""

from dataclasses import dataclass

from rules.errors import Refusal
from rules.referee.core.space import MEGABYTE, Space
from rules.referee.core.store import Record

DEFAULT_QUOTA = 250 * MEGABYTE
SMALL_GROWTH = 256
"""Characters by which a roll or a wound may lengthen its records without counting as an addition."""


@dataclass
class Growth:
    """What one transaction adds to a file."""

    characters: int = 0
    """By how much its records grow. It is negative if they shrink."""
    records: int = 0
    """How many it changes."""
    new_things: int = 0
    """Pictures, and records with a name."""
    entries: int = 0

    def count(self, before: Record | None, after: Record | None) -> None:
        self.records += 1
        self.characters += (len(after.body) if after else 0) - (len(before.body) if before else 0)
        if after and after.name and not before:
            self.new_things += 1

    @property
    def is_addition(self) -> bool:
        return self.new_things > 0 or self.entries > 1 or self.characters > SMALL_GROWTH


def check(growth: Growth, before: Space, after: Space) -> None:
    """Refuse an addition that ends past the quota and, once the reserve is spent, any change but a reduction."""
    if growth.is_addition and after.full:
        raise Refusal(f"There is no room for that, so nothing has changed. {before.advice}")
    if before.exhausted and growth.records and growth.characters >= 0:
        raise Refusal(f"There is no room to save that, so nothing has changed. {before.advice}")
