"""Autocomplete for `/house`."""

from collections.abc import Iterator
from functools import partial

from rules.names import fold
from rules.referee.core.session import Session
from rules.referee.core.suggestions import Offer, Options, Suggest, after_commas, names
from rules.referee.house.drafting import catalog_of
from rules.referee.house.keeping import choices
from rules.referee.house.kinds import armoury_of, example_of
from rules.referee.house.records import KINDS, Kind


def marked(suggest: Suggest, *kinds: Kind) -> Suggest:
    """The same suggestions, with a label on each that ends in a house rule of these kinds."""

    def suggest_marked(session: Session, text: str, options: Options) -> Iterator[Offer]:
        for offer in suggest(session, text, options):
            label, value = (offer, offer) if isinstance(offer, str) else offer
            last = fold(value.rpartition(",")[2])
            is_house = any(f"{kind} {last}" in session.house.rows for kind in kinds)
            yield (f"{label} · house rule", value) if is_house else offer

    return suggest_marked


def rules(session: Session, text: str, options: Options) -> list[Offer]:
    return after_commas(text, partial(names, choices(session)))


def new_names(session: Session, text: str, options: Options) -> list[str]:
    """What is typed comes first, so that a tap does not turn a new name into one of the book's."""
    game, kind = session.game(), _kind(options)
    if kind == "range":
        weapons = armoury_of(game, "weapon")
        listed = [row.name for row in weapons.rows.matches(text) if weapons.classes(row) is not None]
    elif kind == "skill":
        listed = [stat.name for stat in game.sheet.stats.matches(text) if game.house.is_skill(stat)]
    else:
        listed = [row.name for row in catalog_of(game, kind).matches(text)]
    return list(dict.fromkeys(filter(None, (text.strip(), *listed))))


def numbers(session: Session, text: str, options: Options) -> list[str]:
    return list(dict.fromkeys(filter(None, (text.strip(), example_of(session.game(), _kind(options))))))


def _kind(options: Options) -> Kind:
    return next((kind for kind in KINDS if kind == options.get("kind")), KINDS[0])
