"""A server's use of its quota."""

from typing import NamedTuple

from rules.text import code

MEGABYTE = 10**6
RESERVE = 0.1
"""The share of its quota by which a full file may still grow through play."""


class Space(NamedTuple):
    """How much of its quota a file takes, in bytes."""

    used: int = 0
    quota: int = 0
    """0 for no limit."""

    @property
    def full(self) -> bool:
        """Nothing can be added, though play goes on in the reserve."""
        return 0 < self.quota < self.used

    @property
    def exhausted(self) -> bool:
        """The reserve is spent too. Records can only shrink, and an entry that changes none is not kept."""
        return 0 < self.quota * (1 + RESERVE) < self.used

    def __str__(self) -> str:
        used = f"{self.used / MEGABYTE:,.1f}"
        return f"{used} of {self.quota / MEGABYTE:,.0f} MB" if self.quota else f"{used} MB"

    @property
    def advice(self) -> str:
        return (
            f"This server uses {self}. Delete what you no longer need, then have a manager press Free room in "
            f"{code('/privacy')}. Whoever runs the bot can also raise the quota."
        )
