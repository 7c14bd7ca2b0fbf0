"""Hands a game a fighter on the map, with only what their side knows."""

from dataclasses import dataclass
from functools import cached_property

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
    knows = _Knowledge(session, fighter, fogged=is_fogged(fighter) if fogged is None else fogged)
    return Figure(session, fight, ground, fighter, game.maps.scale_of(ground).length, knows, game.sheet.vitals.can_act)


def is_fogged(fighter: Fighter) -> bool:
    """The gamemaster's own side is played with the whole map in view."""
    return fighter.side == PLAYERS or not fighter.sheet.npc


@dataclass
class _Knowledge:
    """Says whether a fighter knows where another is. It looks round once, and only if it must."""

    session: Session
    fighter: Fighter
    fogged: bool

    def __call__(self, other: Fighter) -> bool:
        if other.hidden:
            return self.fighter.hidden
        if not self.fogged or other.side == PLAYERS or self._view is None:
            return True
        return cell_of(other) in self._view

    @cached_property
    def _view(self) -> Region | None:
        ground = self.session.ground
        return in_view(self.session, ground) if ground and fog_of(self.session) else None
