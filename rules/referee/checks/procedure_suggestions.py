"""Autocomplete for the options of a book's own procedures."""

import typing
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, Literal

from rules.plugin.contract.game import Game
from rules.plugin.contract.procedures import Grid, Option, Parameter, Procedure
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.referee.checks.procedures import MODIFIERS, SHEETS, run_procedure
from rules.referee.core import suggestions
from rules.referee.core.session import Session
from rules.referee.core.suggestions import Offer, Options, Suggest
from rules.referee.core.trials import tried
from rules.referee.house.suggestions import marked


def suggestions_for(game: Game, procedure: Procedure, parameter: Parameter) -> Suggest | None:
    kind, option = parameter.kind, parameter.option
    try_out = partial(_try_out, game, procedure, parameter)
    fitting = partial(_fitting_choices, parameter, option.fits, procedure.gm) if option.fits else None
    if kind is Sheet and not option.actor:
        return tried(fitting or suggestions.known, try_out)
    if kind == SHEETS:
        return tried(fitting or suggestions.several, try_out)
    if fitting:
        return fitting
    if kind is Sheet:
        return suggestions.playable
    if kind == MODIFIERS:
        catalog = game.checks.modifiers
        named = marked(lambda session, text, _: suggestions.named_modifiers(catalog, text, attack=False), "modifier")
        return tried(named, try_out)
    if option.open_to:
        return partial(_open_choices, game, option, option.open_to)
    if callable(things := option.suggest):
        return lambda session, text, _: suggestions.words(_names(things(session)), text)
    names = _names(things)
    return (lambda session, text, _: suggestions.words(names, text)) if names else None


def _try_out(game: Game, procedure: Procedure, focus: Parameter, session: Session, value: str, given: Options) -> None:
    """Run it with this value, once all else that it needs has been typed."""
    typed: dict[str, Any] = {focus.name: value}
    for parameter in procedure.parameters:
        if parameter is focus:
            continue
        try:
            typed[parameter.name] = _as_declared(parameter, given[parameter.name])
        except (KeyError, ValueError):
            if parameter.required:
                return
    run_procedure(session, game, procedure, typed)


def _as_declared(parameter: Parameter, text: str) -> object:
    """Discord checks little of a command that is still being typed."""
    kind, option = parameter.kind, parameter.option
    if kind is bool:
        return text == "True"
    if kind in (int, float):
        if option.low <= (number := kind(text)) <= option.high:
            return number
    elif text and kind != Grid and (typing.get_origin(kind) is not Literal or text in typing.get_args(kind)):
        return text
    raise ValueError(text)


def _fitting_choices(
    parameter: Parameter,
    fits: Callable[[Any, Options], object],
    gm_only: bool,
    session: Session,
    text: str,
    given: Options,
) -> Sequence[Offer]:
    """Which NPCs fit a gamemaster's procedure may tell of their skills, so nobody else is told."""
    if gm_only and not session.gm:
        return []

    def characters(text: str) -> list[str]:
        roster = session.characters
        return [name for name in roster.suggest(text) if fits(roster.find(name), given)]

    if parameter.kind is Sheet:
        return characters(text)
    if parameter.kind == SHEETS:
        return suggestions.after_commas(text, characters)
    return suggestions.words(_names(thing for thing in _things(session, parameter.option) if fits(thing, given)), text)


def _open_choices(
    game: Game,
    option: Option,
    open_to: Callable[[Scene, Sheet], Iterable[str]],
    session: Session,
    text: str,
    given: Options,
) -> list[str]:
    _, sheet = suggestions.context(session, {**given, "game": game.id})
    return suggestions.words(open_to(session, sheet) if sheet else _names(_things(session, option)), text)


def _things(session: Session, option: Option) -> Iterable[Any]:
    return option.suggest(session) if callable(option.suggest) else option.suggest


def _names(things: Iterable[Any]) -> list[str]:
    return [getattr(thing, "name", thing) for thing in things]
