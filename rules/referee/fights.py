"""An encounter, as it is stored."""

from typing import ClassVar

from rules.names import Catalog
from rules.plugin.fight import Fight
from rules.plugin.modifiers import Modifier, NamedModifier
from rules.referee.ledger import Stored


class Encounter(Stored, Fight):
    """In the scope of its encounter, under its channel's id, beside the NPCs that were added to it."""

    kind: ClassVar[str] = "encounter"

    def modifiers(self, character: str, catalog: Catalog[NamedModifier]) -> tuple[Modifier, ...]:
        """What timed effects do to the rolls of the character with this key."""
        return ()
