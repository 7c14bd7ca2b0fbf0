"""The ranges and cover that a fight remembers."""

from collections.abc import Iterable
from typing import ClassVar

from pydantic import Field

from rules.plugin.combat.distance import Scale
from rules.plugin.model.fight import Fight, Fighter
from rules.plugin.model.parts import Model, Part

MAX_RANGES = 500


class GivenRange(Model):
    """A range that holds between each of `these` and each of `those`, by their ids."""

    text: str = Field(max_length=100)
    """As the game's `Scale` reads it."""
    these: list[int]
    those: list[int]
    round: int = 0
    placed: bool = False
    """Whether it came from `/encounter place`."""
    side: str = ""
    """If set, whoever joins any other side becomes one of `those`."""
    moved: int = 0
    """How far they have gone since, which way unknown. A range with any of this no longer holds."""

    def opposite(self, fighter: Fighter) -> list[int]:
        """The ids at the other end from a fighter. Empty if the range is not theirs."""
        if fighter.id in self.these:
            return self.those
        return self.these if fighter.id in self.those else []

    def links(self, one: Fighter, other: Fighter) -> bool:
        return (one.id in self.these and other.id in self.those) or (other.id in self.these and one.id in self.those)


class Ranges(Part):
    """The ranges that a fight remembers, oldest first."""

    key: ClassVar[str] = "ranges"
    given: list[GivenRange] = Field(default_factory=list, max_length=MAX_RANGES)


class Cover(Part):
    """The cover that a fighter is behind."""

    key: ClassVar[str] = "cover"
    modifier: str = Field(default="", max_length=100)
    """One of the game's `OfferRules.covers`, as `modifier:` would give it."""


def given_range(fight: Fight, one: Fighter, other: Fighter) -> GivenRange | None:
    """The range that holds between two fighters, if any does."""
    given = last_range(fight, one, other)
    return given if given and not given.moved else None


def last_range(fight: Fight, one: Fighter, other: Fighter) -> GivenRange | None:
    """The range that holds between two fighters, or else the one that held before they moved a known length."""
    return next((given for given in reversed(fight.part(Ranges).given) if given.links(one, other)), None)


def least_length(fight: Fight, one: Fighter, other: Fighter, scale: Scale) -> int | None:
    """The nearest that two can be, by their last range and the length of their moves since."""
    last = last_range(fight, one, other)
    length = scale.read(last.text).length if last else None
    return None if last is None or length is None else max(0, length - last.moved)


def give_range(fight: Fight, these: Iterable[Fighter], those: Iterable[Fighter], text: str) -> GivenRange:
    """Remember a range, in place of any that held between the same fighters."""
    new = GivenRange(text=text, these=[each.id for each in these], those=[each.id for each in those], round=fight.round)
    ranges = fight.part(Ranges)
    others = [old for old in ranges.given if old.side or not _is_within(old, new)]
    ranges.given = [*others, new][-MAX_RANGES:]
    return new


def extend_ranges(fight: Fight, newcomer: Fighter) -> None:
    """A range from everyone on the other side holds for someone who joins that side later."""
    for given in fight.part(Ranges).given:
        if given.side and given.side != newcomer.side:
            given.those.append(newcomer.id)


def moved(fight: Fight | None, fighter: Fighter | None, length: int = 0) -> None:
    """A rule calls this when a fighter changes place. It ends their cover and their range to everyone.

    `length` is how far they went, in the scale's first unit. With it, the fight still knows whom they cannot reach.
    """
    if fight is None or fighter is None:
        return
    fighter.part(Cover).modifier = ""
    ranges = fight.part(Ranges)
    kept = []
    for given in ranges.given:
        kept.append(given)
        others = given.opposite(fighter)
        if length and others:
            kept.append(GivenRange(text=given.text, these=[fighter.id], those=others, moved=given.moved + length))
        given.these = [each for each in given.these if each != fighter.id]
        given.those = [each for each in given.those if each != fighter.id]
    ranges.given = [given for given in kept if given.these and (given.those or given.side)][-MAX_RANGES:]


def _is_within(old: GivenRange, new: GivenRange) -> bool:
    ends = ((old.these, old.those), (old.those, old.these))
    return any(set(these) <= set(new.these) and set(those) <= set(new.those) for these, those in ends)
