"""Autocomplete. Each function takes the text so far and the other options, and offers only what the asker may know."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress

from rules.errors import Refusal
from rules.names import Catalog, Named, fold
from rules.plugin.contract.game import Game
from rules.plugin.parsing.modifiers import NamedModifier
from rules.referee.core.records import Character
from rules.referee.core.session import Session
from rules.text import signed

Options = Mapping[str, str]
Offer = str | tuple[str, str]
"""A value, or a label with its value."""
Suggest = Callable[[Session, str, Options], Iterable[Offer]]


def context(session: Session, options: Options) -> tuple[Game, Character | None]:
    """The game and the sheet that a half-typed command is about."""
    sheet = None
    with suppress(Refusal):
        sheet = session.characters.actor(options.get("character"))
    game = session.game(options.get("game"), sheet)
    return game, sheet if sheet and sheet.game == game.id else None


def names(catalog: Catalog[Named], text: str) -> list[str]:
    return [each.name for each in catalog.suggest(text)]


def words(choices: Iterable[str], text: str) -> list[str]:
    """Those that hold the text, in their own order."""
    return [choice for choice in choices if fold(text) in fold(choice)]


def after_commas(text: str, complete: Callable[[str], Iterable[Offer]]) -> list[Offer]:
    """Complete the last of a list, keeping the rest."""
    *done, last = (piece.strip() for piece in text.split(","))
    kept = "".join(f"{piece}, " for piece in done if piece)
    offers = ((each, each) if isinstance(each, str) else each for each in complete(last))
    return [(kept + label, kept + value) for label, value in offers]


def accepted(offers: Iterable[str], attempt: Callable[[str], object]) -> Iterator[str]:
    """Those that `attempt` does not refuse. It must change nothing, and is tried only until there are enough."""
    for offer in offers:
        with suppress(Refusal):
            attempt(offer)
            yield offer


def playable(session: Session, text: str, options: Options) -> list[str]:
    return session.characters.suggest(text, playable=True)


def known(session: Session, text: str, options: Options) -> list[str]:
    return session.characters.suggest(text)


def opponents(session: Session, text: str, options: Options) -> list[str]:
    """Anyone known but the character who is acting."""
    _, sheet = context(session, options)
    return [name for name in known(session, text, options) if not sheet or name != sheet.name]


def several(session: Session, text: str, options: Options) -> list[Offer]:
    return after_commas(text, session.characters.suggest)


def stats(session: Session, text: str, options: Options) -> list[str]:
    """Those on the sheet come first."""
    game, sheet = context(session, options)
    known_stats = game.sheet.known(sheet)
    found = [stat for stat in known_stats.offered(text) if not stat.text] or known_stats.nearest(text)
    return sorted((stat.name for stat in found), key=lambda name: not (sheet and name in sheet.stats))


def difficulties(session: Session, text: str, options: Options) -> list[str]:
    return words(context(session, options)[0].checks.difficulties, text)


def modifiers(session: Session, text: str, options: Options) -> list[Offer]:
    """For a check. See `attack_modifiers`."""
    return named_modifiers(context(session, options)[0].checks.modifiers, text, attack=False)


def attack_modifiers(session: Session, text: str, options: Options) -> list[Offer]:
    return named_modifiers(context(session, options)[0].checks.modifiers, text, attack=True)


def named_modifiers(catalog: Catalog[NamedModifier], text: str, *, attack: bool) -> list[Offer]:
    def complete(last: str) -> list[Offer]:
        if any(letter.isdigit() for letter in last) and not catalog.get(last):
            return [last]
        rows = [row for row in catalog.offered(last) if attack or not row.attack] or catalog.nearest(last)
        if any(row.takes_text and fold(last).startswith(f"{fold(row.name)} ") for row in catalog):
            return [last]
        rows = [row for row in rows if not row.takes_text]  # alone, such a name is refused
        rows.sort(key=lambda row: row.attack != attack)
        return [(f"{row.name} ({signed(row.value)})" if row.value else row.name, row.name) for row in rows]

    return after_commas(text, complete)
