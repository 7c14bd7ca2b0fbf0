"""Reading a map once, however many commands ask about it."""

from cachetools import LRUCache, cached

from rules.games.registry import game_called
from rules.maps.ground import Ground
from rules.referee.core.ledger import Ledger
from rules.referee.core.store import Address, Record
from rules.referee.maps.records import BattleMap

_MOST_KEPT = 60_000
"""By `_weight`: dozens of ordinary maps, or two of the largest."""


def ground_at(ledger: Ledger, scope: str, channel: int, game: str) -> Ground | None:
    """The map as it stands, with any change that this command has made."""
    address = Address(BattleMap.kind, scope, str(channel))
    if ledger.has_opened(address):
        battle_map = ledger.get(BattleMap, scope, channel)
        record = battle_map.record() if battle_map else None
    else:
        record = ledger.transaction.get(address)
    return _ground(record, game) if record else None


def _weight(ground: Ground) -> int:
    """Roughly the kilobytes that it may come to hold."""
    return 300 + ground.size.columns * ground.size.rows + len(ground.layout.walls) // 2


@cached(LRUCache(_MOST_KEPT, _weight))
def _ground(record: Record, game: str) -> Ground:
    stored = BattleMap.from_record(record)
    return Ground(stored.layout, game_called(game).maps.terrains, stored.scale, stored.picture)
