"""A bound on the work that one upload may cause, whatever mix of files it holds."""

from rules.errors import Refusal
from rules.pacing import breathe

MOST_STEPS = 160_000
"""A step is about the work of reading one cell of a workbook into a table."""


class TooMuch(Refusal):
    """It refuses the whole upload, and not just the part that was being read."""


class Effort:
    def __init__(self) -> None:
        self._steps = 0.0

    def can_spare(self, steps: float) -> bool:
        """Whether work that could be left out would still leave half of the steps for the rest."""
        return self._steps + steps <= MOST_STEPS / 2

    def spend(self, steps: float) -> None:
        """Call it before the work is done. Other servers may get their turn meanwhile."""
        breathe()
        self._steps += steps
        if self._steps > MOST_STEPS:
            raise TooMuch("That holds too many rows, cells or marks to read at once. Split it, and send each part.")
