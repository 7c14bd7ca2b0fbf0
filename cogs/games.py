"""A command for each game, whose subcommands are declared by its procedures' signatures."""

import inspect
import typing
from collections.abc import Sequence
from typing import Annotated, Any, Literal

from discord import Interaction, app_commands

from cogs.support import options
from cogs.support.cog import RefereeCog, TopLevel
from cogs.support.dispatch import Dispatcher
from cogs.support.uploads import read_upload
from rules.games.registry import GAMES
from rules.plugin.contract.game import Game
from rules.plugin.contract.procedures import Grid, Parameter, Procedure
from rules.referee.checks.procedure_suggestions import suggestions_for
from rules.referee.checks.procedures import run_procedure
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
    return options.text(option.about, limit=1000, suggest=suggestions_for(game, procedure, parameter))
