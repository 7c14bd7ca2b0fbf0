"""The ranges and cover that a fight remembers."""

from typing import ClassVar

from pydantic import Field

from rules.plugin.model.fight import Fight, Fighter
from rules.plugin.model.parts import Model, Part

MAX_RANGES = 500


class GivenRange(Model):
    """A range that holds between each of `these` and each of `those`, by their ids."""

    text: str = Field(max_length=100)
    """As it was typed."""
    these: list[int]
    those: list[int]
    round: int = 0
    placed: bool = False
    """Whether it came from `/encounter place`, and not from an attack."""
    side: str = ""
    """If set, whoever joins any other side becomes one of `those`."""

    def links(self, one: Fighter, other: Fighter) -> bool:
        return (one.id in self.these and other.id in self.those) or (other.id in self.these and one.id in self.those)


class Ranges(Part):
    """A fight's, oldest first."""

    key: ClassVar[str] = "ranges"
    given: list[GivenRange] = Field(default_factory=list, max_length=MAX_RANGES)


class Cover(Part):
    """A fighter's."""

    key: ClassVar[str] = "cover"
    modifier: str = Field(default="", max_length=100)
    """One of the game's `OfferRules.covers`, as `modifier:` would give it."""


def moved(fight: Fight | None, fighter: Fighter | None) -> None:
    """A rule calls this when a fighter changes place. It ends their cover and their range to everyone."""
    if fight is None or fighter is None:
        return
    fighter.part(Cover).modifier = ""
    ranges = fight.part(Ranges)
    for given in ranges.given:
        given.these = [each for each in given.these if each != fighter.id]
        given.those = [each for each in given.those if each != fighter.id]
    ranges.given = [given for given in ranges.given if given.these and (given.those or given.side)]
