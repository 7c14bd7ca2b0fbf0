"""What the game stores: injuries, stances, and the terms of a fight."""

from typing import Literal, get_args

from pydantic import Field

from rules.plugin.model.parts import Model, Part

Depth = Literal["simple", "dramatic", "climactic"]
Defeat = Literal["restrain", "subdue", "wound", "kill"]
DEPTHS: tuple[Depth, ...] = get_args(Depth)
DEFEATS: tuple[Defeat, ...] = get_args(Defeat)
"""Mildest first."""
USUAL_DEFEATS: dict[str, tuple[Defeat, Defeat]] = {
    "trivial": ("restrain", "subdue"),
    "dangerous": ("subdue", "wound"),
    "deadly": ("wound", "kill"),
}
"""By threat level."""
CARDS_PER_TEN = 9
MAX_INJURIES = 100
MAX_DESCRIPTION = 100


class Injury(Model):
    rank: int = Field(ge=1)
    """1 is the least serious. An injury keeps its rank while lesser ones heal."""
    description: str = Field(default="", max_length=MAX_DESCRIPTION)


class Body(Part):
    key = "gallifrey.body"

    injuries: list[Injury] = Field(default_factory=list, max_length=MAX_INJURIES)
    """Least serious first."""
    defeat: Defeat | None = None
    dead: bool = False
    rested: int = 0
    """Seconds of rest since the last injury."""


class Terms(Part):
    """Kept on an encounter, or on the campaign for fights that set none of their own."""

    key = "gallifrey.terms"

    depth: Depth | None = None
    defeats: dict[str, Defeat] = Field(default_factory=dict)
    """What each side fights to do."""


class Stance(Part):
    key = "gallifrey.stance"

    active: Literal["Dynamism", "Memory"] = "Dynamism"
    passive: Literal["Stasis", "Foresight"] = "Stasis"
    defeat: Defeat | None = None

    def take(self, choice: str) -> None:
        """Change the Aspect or the defeat that this names."""
        match choice:
            case "Dynamism" | "Memory":
                self.active = choice
            case "Stasis" | "Foresight":
                self.passive = choice
            case "restrain" | "subdue" | "wound" | "kill":
                self.defeat = choice
