"""A Gallifreyan's earlier selves."""

from typing import ClassVar

from pydantic import Field

from rules.plugin.model.parts import Model, Part
from rules.plugin.model.sheet import Value

BODILY = ("Height", "Build", "Looks", "Apparent Age", "STR", "END", "DEX")


class Life(Model):
    number: int
    stats: dict[str, Value] = Field(default_factory=dict)

    def __str__(self) -> str:
        kept = ", ".join(f"{name} {self.stats[name]}" for name in BODILY if name in self.stats)
        return f"Life {self.number}: {kept}"


class Lives(Part):
    key: ClassVar[str] = "fasa.lives"
    past: list[Life] = Field(default_factory=list)
    current: int = 0
    """Which life the body is, while failed regenerations are running up the count."""
    controlled: bool = False
    """Whether a regeneration is waiting on its Time Lord's choices."""
