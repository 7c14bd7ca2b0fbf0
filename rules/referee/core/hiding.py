"""Who is hidden in any encounter of a campaign. An NPC hidden in one channel is hidden in them all."""

from collections.abc import Iterator

from rules.plugin.model.fight import Fighter
from rules.referee.core.store import Transaction
from rules.referee.encounters.records import Encounter


def hidden_fighters(transaction: Transaction, campaign: str, apart_from: str = "") -> Iterator[Fighter]:
    """As they were when the command began, with no sheets. `apart_from` is the scope of an encounter to leave out."""
    for address, record in transaction.records(Encounter.kind, campaign).items():
        if record.hidden and address.scope != apart_from:
            transaction.breathe()
            yield from (each for each in Encounter.model_validate_json(record.body).fighters if each.hidden)
