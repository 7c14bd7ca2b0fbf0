"""Which of a campaign's NPCs the players have met."""

from collections.abc import Iterator
from typing import ClassVar

from rules.referee.core.ledger import Stored
from rules.referee.core.store import Record, Transaction


class Met(Stored):
    """Beside an NPC who has spoken or been introduced, under the same key. So no sheet is read to list them."""

    kind: ClassVar[str] = "met"


def met_keys(transaction: Transaction, campaign: str) -> set[str]:
    """As they stood when the command began."""
    return transaction.derived(Met.kind, campaign, _keys)


def _keys(records: Iterator[tuple[str, Record]]) -> set[str]:
    return {key for key, _ in records}
