"""Which of a campaign's NPCs the players have met."""

from collections.abc import Iterator
from typing import ClassVar

from rules.referee.core.ledger import Stored
from rules.referee.core.store import Record, Transaction


class Met(Stored):
    """Marks an NPC who has spoken or been introduced. It has their key, so listing them reads no sheet."""

    kind: ClassVar[str] = "met"


def met_keys(transaction: Transaction, campaign: str) -> set[str]:
    """As they stood when the command began."""
    return transaction.derived(Met.kind, campaign, _keys)


def _keys(records: Iterator[tuple[str, Record]]) -> set[str]:
    return {key for key, _ in records}
