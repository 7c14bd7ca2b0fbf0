"""Autocomplete for `/move`."""

from rules.maps.cells import cell_named
from rules.maps.grids import COMPASS
from rules.names import Catalog
from rules.referee.core.session import Session
from rules.referee.core.suggestions import Offer, Options, names, words
from rules.referee.core.trials import tried
from rules.referee.encounters.lookup import acting, need_fight
from rules.referee.maps.lookup import need_ground
from rules.referee.moving.orders import move, need_figure


def places(session: Session, text: str, options: Options) -> list[Offer]:
    """The cell that is being typed, and those in sight to close with."""
    figure = need_figure(session, acting(session, need_fight(session), options.get("character"))[0])
    cell = cell_named(text)
    typed = [str(cell)] if cell and figure.ground.size.holds(cell) else []
    return [*typed, *names(Catalog("combatant", (each.sheet for each in figure.others)), text)]


def _paces(session: Session, text: str, options: Options) -> list[Offer]:
    return [*names(session.game().maps.moves.paces, text)]


def _go(session: Session, pace: str, options: Options) -> None:
    if to := options.get("to"):
        move(session, to, pace, options.get("facing"), options.get("character"), anyway=options.get("anyway") == "True")


paces = tried(_paces, _go)


def facings(session: Session, text: str, options: Options) -> list[Offer]:
    return [*words([COMPASS[facing] for facing in need_ground(session).grid.facings], text)]
