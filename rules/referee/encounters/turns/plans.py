"""An attack that has been declared, and waits for its place in the order."""

from typing import ClassVar

from pydantic import Field

from rules.plugin.model.fight import Fighter
from rules.plugin.model.parts import Part


class Plan(Part):
    key: ClassVar[str] = "plan"
    targets: list[str] = Field(default_factory=list)
    """The keys of their sheets."""
    weapon: str | None = None
    range: str | None = None
    modifier: str | None = None


def has_plan(fighter: Fighter) -> bool:
    return bool(fighter.part(Plan).targets)


def forget_plan(fighter: Fighter) -> None:
    fighter.declared = ""
    fighter.parts.pop(Plan.key, None)
