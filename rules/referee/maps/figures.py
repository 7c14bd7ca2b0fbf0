"""Hands a game a fighter on the map, with only what their side knows."""

from collections.abc import Callable
from functools import cache

from rules.maps.regions import Region
from rules.plugin.model.fight import PLAYERS, Fighter
from rules.plugin.model.figures import Figure
from rules.plugin.model.spots import cell_of
from rules.referee.core.session import Session
from rules.referee.maps.fog import in_view
from rules.referee.maps.lookup import fog_of


def figure_of(session: Session, fighter: Fighter, *, fogged: bool | None = None) -> Figure | None:
    """None unless they are on a map. Fog limits what the party knows, or with `fogged` what anyone does."""
    if cell_of(fighter) is None or (fight := session.fight) is None or (ground := session.ground) is None:
        return None
    game = session.game()
    knows = _knowledge(session, fighter, fogged=is_fogged(fighter) if fogged is None else fogged)
    return Figure(session, fight, ground, fighter, game.maps.scale_of(ground).length, knows, game.sheet.vitals.can_act)


def is_fogged(fighter: Fighter) -> bool:
    """The gamemaster's own side is played with the whole map in view."""
    return fighter.side == PLAYERS or not fighter.sheet.npc


def _knowledge(session: Session, fighter: Fighter, *, fogged: bool) -> Callable[[Fighter], bool]:
    @cache
    def view() -> Region | None:
        return in_view(session, session.ground) if session.ground and fog_of(session) else None

    def knows(other: Fighter) -> bool:
        if other.hidden:
            return fighter.hidden
        if not fogged or other.side == PLAYERS:
            return True
        seen = view()
        return seen is None or cell_of(other) in seen

    return knows
