"""What a fighter has declared, which waits for its place in the order."""

from typing import ClassVar

from pydantic import Field

from rules.maps.grids import Facing
from rules.plugin.model.fight import Fighter
from rules.plugin.model.parts import Model, Part

MAX_WORDS = 300
HAS_ATTACKED = "has attacked"


class Route(Model):
    """A move on the map: to a cell, or up to someone."""

    to: str = Field(default="", max_length=5)
    towards: int | None = None
    """A fighter's id."""
    pace: str = Field(default="", max_length=100)
    """With none, the first that arrives."""
    facing: Facing | None = None
    alone: bool = False
    """Whether it leaves no time for an attack."""


class Plan(Part):
    """An attack, one of the book's actions and a move, as far as they go together; and any words."""

    key: ClassVar[str] = "plan"
    targets: list[str] = Field(default_factory=list)
    """The keys of their sheets."""
    weapon: str | None = None
    range: str | None = None
    modifier: str | None = None
    fallback_range: str | None = Field(default=None, max_length=100)
    """The range when it was declared, in case someone's move ends it."""
    tapped: bool = False
    """Whether the attack came from a control, and so may bend no rule."""
    action: str = Field(default="", max_length=100)
    count: int = Field(default=1, ge=1, le=1000)
    action_taken: bool = False
    check: str = Field(default="", max_length=100)
    """The roll that the action is for, such as a power."""
    against: int | None = None
    """The id of that roll's opponent."""
    words: str = Field(default="", max_length=MAX_WORDS)
    route: Route | None = None
    moved: bool = False
    """Whether the time for a move on the map has come."""


class LastPlan(Plan):
    """What they declared the last time, for *Repeat last orders*."""

    key: ClassVar[str] = "last plan"


def has_plan(fighter: Fighter) -> bool:
    """Whether they have declared an attack."""
    return bool(fighter.part(Plan).targets)


def may_repeat(fighter: Fighter) -> bool:
    """A move to a cell has been made, and is nothing to repeat."""
    last = fighter.part(LastPlan)
    closed_in = last.route and last.route.towards
    return not fighter.declared and bool(last.targets or last.action or closed_in or (last.words and not last.route))


def forget_plan(fighter: Fighter) -> None:
    fighter.declared = ""
    fighter.parts.pop(Plan.key, None)


def spend_plan(fighter: Fighter, *, declaring: bool) -> None:
    """An attack that has been made takes the place of one that was declared, or was about to be."""
    if declaring or has_plan(fighter):
        plan = fighter.part(Plan)
        plan.targets = []
        plan.words = ""
        fighter.declared = HAS_ATTACKED
