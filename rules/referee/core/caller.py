"""Who is asking, and where."""

from typing import NamedTuple

from rules.referee.core.store import StoreKey


class Caller(NamedTuple):
    store_key: StoreKey | None
    """None where the app is only installed for a user, and so keeps nothing."""
    channel: int
    user: int
    parent: int | None = None
    """The channel that a thread is in."""
    manager: bool = False
    """Whether they have Manage Server."""
    interaction: int | None = None
