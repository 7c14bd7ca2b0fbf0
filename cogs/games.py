"""A command for each game, whose subcommands are declared by its procedures' signatures."""

import inspect
import typing
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Annotated, Any, Literal

from discord import Interaction, app_commands

from cogs.support import options
from cogs.support.cog import RefereeCog, TopLevel
from cogs.support.dispatch import Dispatcher
from cogs.support.uploads import read_upload
from rules.games.registry import GAMES
from rules.plugin.contract.game import Game
from rules.plugin.contract.procedures import Grid, Option, Parameter, Procedure
from rules.plugin.model.sheet import Sheet
from rules.referee.checks.procedures import MODIFIERS, SHEETS, run_procedure
from rules.referee.core import suggestions
from rules.referee.core.session import Session
from rules.referee.core.trials import tried
from rules.referee.house.suggestions import marked
from rules.uploads.grid import read_grid

_KEYWORD = inspect.Parameter.KEYWORD_ONLY
_DICE = (
    inspect.Parameter("rolled", _KEYWORD, default=None, annotation=options.Rolled),
    inspect.Parameter("secret", _KEYWORD, default=False, annotation=options.Secret),
)


class Games(RefereeCog):
    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__(dispatcher)
        self._groups = [_game_command(self, game) for game in GAMES.values() if game.procedures]

    def top_level(self) -> Sequence[TopLevel]:
        return self._groups


def _game_command(cog: RefereeCog, game: Game) -> app_commands.Group:
    top = app_commands.Group(name=game.id, description=f"The procedures of {game.name}"[:100])
    for procedure in game.procedures:
        group, _, name = procedure.name.rpartition(" ")
        parent = top.get_command(group) if group else top
        if not isinstance(parent, app_commands.Group):
            parent = app_commands.Group(name=group, description=group.capitalize(), parent=top)
        parent.add_command(_command(cog, game, procedure, name))
    return top


def _command(cog: RefereeCog, game: Game, procedure: Procedure, name: str) -> app_commands.Command[Any, ..., None]:
    async def callback(interaction: Interaction, rolled: str | None = None, secret: bool = False, **given: Any) -> None:
        await cog.respond_after(
            interaction,
            _read(procedure, given),
            lambda session, typed: run_procedure(session, game, procedure, typed),
            private=procedure.private,
            rolled=rolled,
            secret=secret,
        )

    declared = [
        *(_declared(game, procedure, each) for each in procedure.parameters),
        *(_DICE if procedure.dice else ()),
    ]
    first = inspect.Parameter("interaction", inspect.Parameter.POSITIONAL_ONLY)
    vars(callback)["__signature__"] = inspect.Signature([first, *declared])
    callback.__annotations__ = {each.name: each.annotation for each in declared}
    return app_commands.Command(name=name, description=procedure.about, callback=callback)


async def _read(procedure: Procedure, given: dict[str, Any]) -> dict[str, Any]:
    typed = {name: value for name, value in given.items() if value is not None}
    for parameter in procedure.parameters:
        if parameter.kind == Grid and parameter.name in typed:
            typed[parameter.name] = await read_upload(typed[parameter.name], lambda data, _: read_grid(data))
    return typed


def _declared(game: Game, procedure: Procedure, parameter: Parameter) -> inspect.Parameter:
    default = inspect.Parameter.empty if parameter.required else None
    annotation = Annotated[object, _option(game, procedure, parameter)]
    return inspect.Parameter(parameter.name, _KEYWORD, default=default, annotation=annotation)


def _option(game: Game, procedure: Procedure, parameter: Parameter) -> options.Option:
    kind, option = parameter.kind, parameter.option
    if kind is bool:
        return options.flag(option.about)
    if kind in (int, float):
        return options.number(option.about, option.low, option.high, whole=kind is int)
    if kind == Grid:
        return options.upload(option.about)
    if typing.get_origin(kind) is Literal:
        return options.one_of(option.about, typing.get_args(kind))
    return options.text(option.about, limit=1000, suggest=_suggest(game, procedure, parameter))


def _suggest(game: Game, procedure: Procedure, parameter: Parameter) -> suggestions.Suggest | None:
    fitting = partial(_fitting_choices, parameter, procedure.gm) if parameter.option.fits else None
    if parameter.kind is Sheet and not parameter.option.actor:
        return tried(fitting or suggestions.known, partial(_try_out, game, procedure, parameter))
    if parameter.kind == SHEETS:
        return tried(fitting or suggestions.several, partial(_try_out, game, procedure, parameter))
    if fitting:
        return fitting
    if parameter.kind is Sheet:
        return suggestions.playable
    if parameter.kind == MODIFIERS:
        catalog = game.checks.modifiers
        named = marked(lambda session, text, _: suggestions.named_modifiers(catalog, text, attack=False), "modifier")
        return tried(named, partial(_try_out, game, procedure, parameter))
    if parameter.option.open_to:
        return partial(_open_choices, game, parameter.option)
    if callable(things := parameter.option.suggest):
        return lambda session, text, _: suggestions.words(_names(things(session)), text)
    names = _names(things)
    return (lambda session, text, _: suggestions.words(names, text)) if names else None


def _try_out(
    game: Game, procedure: Procedure, focus: Parameter, session: Session, value: str, given: suggestions.Options
) -> None:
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
    parameter: Parameter, gm_only: bool, session: Session, text: str, given: suggestions.Options
) -> Sequence[suggestions.Offer]:
    """Which NPCs fit a gamemaster's procedure may tell of their skills, so nobody else is told."""
    fits = parameter.option.fits
    if fits is None or (gm_only and not session.gm):
        return []

    def characters(text: str) -> list[str]:
        roster = session.characters
        return [name for name in roster.suggest(text) if fits(roster.find(name), given)]

    if parameter.kind is Sheet:
        return characters(text)
    if parameter.kind == SHEETS:
        return suggestions.after_commas(text, characters)
    things = parameter.option.suggest(session) if callable(parameter.option.suggest) else parameter.option.suggest
    return suggestions.words(_names(thing for thing in things if fits(thing, given)), text)


def _open_choices(game: Game, option: Option, session: Session, text: str, given: suggestions.Options) -> list[str]:
    _, sheet = suggestions.context(session, {**given, "game": game.id})
    things = option.suggest(session) if callable(option.suggest) else option.suggest
    return suggestions.words(option.open_to(session, sheet) if option.open_to and sheet else _names(things), text)


def _names(things: Iterable[Any]) -> list[str]:
    return [getattr(thing, "name", thing) for thing in things]
