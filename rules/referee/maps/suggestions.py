"""Autocomplete for the map's options."""

from rules.maps.grids import COMPASS
from rules.referee.core.session import Session
from rules.referee.core.suggestions import Options, names, words
from rules.referee.maps.editing import things_to_draw
from rules.referee.maps.saved import loadable, saved_maps


def scales(session: Session, text: str, options: Options) -> list[str]:
    return words((scale.name for scale in session.game().maps.scales), text)


def things(session: Session, text: str, options: Options) -> list[str]:
    return names(things_to_draw(session), text)


def maps(session: Session, text: str, options: Options) -> list[str]:
    return names(loadable(session), text)


def own_maps(session: Session, text: str, options: Options) -> list[str]:
    return names(saved_maps(session), text)


def facings(session: Session, text: str, options: Options) -> list[tuple[str, str]]:
    labels = {f"{facing}: {COMPASS[facing]}": facing for facing in session.game().maps.grid.facings}
    return [(label, labels[label]) for label in words(labels, text)]
