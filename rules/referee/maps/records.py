"""A channel's map and its fog, and the maps that a campaign has saved."""

from typing import Annotated, ClassVar, Self

from pydantic import Field

from rules.maps.cells import MAX_SIDE
from rules.maps.doors import doors_of, is_ajar
from rules.maps.layout import MAX_SEGMENTS, Layout
from rules.names import MAX_NAME
from rules.referee.core.ledger import Stored
from rules.referee.core.pictures import PictureName

MAX_SAVED = 50

SeenRow = Annotated[str, Field(pattern="^[0-9a-f]{1,25}$")]
"""A bit for each column, in hexadecimal."""


class Drawn(Stored):
    most_items: ClassVar[int] = 2 * MAX_SEGMENTS + 2
    layout: Layout
    scale: str = Field(default="", max_length=MAX_NAME)
    picture: PictureName = ""


class BattleMap(Drawn):
    """Beside a channel's encounter, under the channel's id. It may be there before the encounter is."""

    kind: ClassVar[str] = "map"
    noun: ClassVar[str] = "map"

    def restored(self, was: Self) -> list[str]:
        """It names no cell, which fog may cover."""
        doors = list(doors_of(self.layout))
        if doors == list(doors_of(was.layout)):
            swung = [door for door in doors if is_ajar(self.layout, door) != is_ajar(was.layout, door)]
            if len(swung) == 1:
                return [f"The door is {'open' if is_ajar(self.layout, swung[0]) else 'closed'} again."]
        return super().restored(was)


class SavedMap(Drawn):
    """In its campaign's scope."""

    kind: ClassVar[str] = "saved map"
    noun: ClassVar[str] = "saved map"
    per_campaign: ClassVar[int | None] = MAX_SAVED + 1
    """The last map is kept even when the rest are full."""
    name: str = Field(max_length=MAX_NAME)

    @property
    def hidden(self) -> bool:
        """Even its name may spoil what is to come."""
        return True


class Fog(Stored):
    """Beside the map, for as long as fog is on."""

    kind: ClassVar[str] = "fog"
    seen: dict[str, dict[Annotated[int, Field(ge=0, lt=MAX_SIDE)], SeenRow]] = Field(default_factory=dict)
    """The cells that each side remembers, by row."""
