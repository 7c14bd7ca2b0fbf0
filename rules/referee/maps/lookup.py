"""Finding this channel's map."""

from functools import lru_cache

from rules.errors import Refusal
from rules.games.registry import game_called
from rules.maps.ground import Ground
from rules.referee.core.session import Session
from rules.referee.core.store import Address, Record
from rules.referee.maps.records import BattleMap, Fog
from rules.text import code

NO_MAP = f"This channel has no map. The gamemaster makes one with {code('/map new')}, {code('/map load')} or "
NO_MAP += f"{code('/map import')}."
_GROUNDS_KEPT = 16


def ground_of(session: Session) -> Ground | None:
    """The map as it stands, to ask questions of. Commands share it, so never change it."""
    if not session.campaign_key:
        return None
    if session.ledger.opened(BattleMap):
        battle_map = map_of(session)
        record = battle_map and battle_map.record()
    else:
        record = session.transaction.get(Address(BattleMap.kind, session.encounter_scope, str(session.caller.channel)))
    return _ground(record.body, session.game().id) if record else None


def need_ground(session: Session) -> Ground:
    session.need_campaign()
    if ground := ground_of(session):
        return ground
    raise Refusal(NO_MAP)


def map_of(session: Session) -> BattleMap | None:
    """The map, to change in place. To read it, `ground_of` is far quicker."""
    return session.ledger.get(BattleMap, session.encounter_scope, session.caller.channel)


def fog_of(session: Session) -> Fog | None:
    return session.ledger.get(Fog, session.encounter_scope, session.caller.channel)


@lru_cache(_GROUNDS_KEPT)
def _ground(body: str, game: str) -> Ground:
    stored = BattleMap.from_record(Record(body, "", 0, False))
    return Ground(stored.layout, game_called(game).maps.terrains, stored.scale)
