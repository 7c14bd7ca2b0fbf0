"""What a command adds to its campaign's story, for `/recap` and the chronicle."""

from typing import Literal

from pydantic import Field

from rules.plugin.model.parts import Model

BeatKind = Literal["adventure", "note", "met", "said", "roll", "fight", "gained"]


class Beat(Model):
    """One thing worth retelling. Whoever may read its journal entry may read it."""

    kind: BeatKind
    text: str = Field("", max_length=10_000)
    """A line that stands alone, with any secret veiled."""
    about: str = Field("", max_length=64)
    """A note's key, or an adventure's number."""
    to: int | None = None
    """The one player who may read it besides the gamemaster, whoever may read its entry."""
