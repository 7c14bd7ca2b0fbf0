"""Finding this channel's map."""

from rules.errors import Refusal
from rules.maps.ground import Ground
from rules.referee.core.session import Session
from rules.referee.maps.records import BattleMap, Fog
from rules.text import code, listing

_WAYS = listing(map(code, ("/map new", "/map load", "/map import")), "or")
NO_MAP = f"This channel has no map. The gamemaster makes one with {_WAYS}."


def need_ground(session: Session) -> Ground:
    session.need_campaign()
    if ground := session.ground:
        return ground
    raise Refusal(NO_MAP)


def map_of(session: Session) -> BattleMap | None:
    """The map, to change in place. To read it, `session.ground` is far quicker."""
    return session.ledger.get(BattleMap, session.encounter_scope, session.caller.channel)


def need_map(session: Session, to: str) -> BattleMap:
    """For the gamemaster. `to` finishes the sentence "Only the gamemaster can …"."""
    session.need_gm(to)
    if battle_map := map_of(session):
        return battle_map
    raise Refusal(NO_MAP)


def fog_of(session: Session) -> Fog | None:
    return session.ledger.get(Fog, session.encounter_scope, session.caller.channel)
