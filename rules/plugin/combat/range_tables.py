"""A campaign's own range tables. One takes the place of whatever the book says of a weapon's range."""

from rules.data import NamedRow
from rules.errors import Refusal
from rules.plugin.parsing.modifiers import Modifier
from rules.text import signed


class RangeTable(NamedRow):
    """Its aliases are the weapons that ask for it by name."""

    steps: tuple[tuple[int, str, int], ...]
    """Nearest first: the furthest length in the scale's first unit, that length as text, and the modifier."""

    def modifier(self, length: int) -> Modifier:
        for furthest, text, value in self.steps:
            if length <= furthest:
                return Modifier(f"{self.name} up to {text}", value)
        raise Refusal(f"The range table {self.name} ends at {self.steps[-1][1]}. Move closer, or use another weapon.")

    def choices(self) -> list[tuple[str, str]]:
        """The ranges to ask among, each with its label."""
        return [(f"Up to {text} ({signed(value)})", text) for _, text, value in self.steps]
