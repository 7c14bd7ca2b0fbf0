"""Gathers the commands, and listens for controls and errors."""

import pkgutil
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands as bots

from cogs import commands
from cogs.support.components import read_call
from cogs.support.dispatch import REFEREES, TRACKERS, respond
from cogs.support.options import Option
from cogs.support.responder import Responder
from cogs.support.trackers import Trackers
from rules.errors import Refusal
from rules.referee.core.actions import perform
from rules.referee.core.referee import Referee
from rules.referee.core.replies import Answer
from rules.referee.core.store import Store

TopLevel = app_commands.Command[Any, ..., Any] | app_commands.Group

_CONTROLS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


async def setup(bot: bots.Bot | bots.AutoShardedBot, store: Store) -> None:
    REFEREES[bot] = Referee(store)
    TRACKERS[bot] = Trackers(REFEREES[bot])
    bot.tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=True)
    bot.tree.allowed_contexts = app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True)
    for command in all_commands():
        bot.tree.add_command(command)
    bot.tree.error(_on_error)
    bot.add_listener(_on_control, "on_interaction")


@cache
def all_commands() -> tuple[TopLevel, ...]:
    """Commands hold no state, so every client in a process shares them."""
    found = sorted(dict.fromkeys(_declared()), key=lambda command: command.name)
    for command in found:
        for leaf in leaves(command):
            hints = {
                name: getattr(hint, "__metadata__", [None])[0] for name, hint in leaf.callback.__annotations__.items()
            }
            app_commands.describe(**{name: hint.about for name, hint in hints.items() if isinstance(hint, Option)})(
                leaf
            )
    return tuple(found)


def leaves(command: TopLevel) -> list[app_commands.Command[Any, ..., Any]]:
    within = command.walk_commands() if isinstance(command, app_commands.Group) else [command]
    return [each for each in within if isinstance(each, app_commands.Command)]


def _declared() -> Iterator[TopLevel]:
    for module in pkgutil.iter_modules(commands.__path__, f"{commands.__name__}."):
        members = vars(import_module(module.name))
        for value in (*members.values(), *members.get("COMMANDS", ())):
            if isinstance(value, app_commands.Command | app_commands.Group) and value.parent is None:
                yield value


async def _on_control(interaction: discord.Interaction) -> None:
    if interaction.type in _CONTROLS:
        await respond(interaction, lambda session: perform(session, *read_call(interaction)), private=True)


async def _on_error(interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
    """What went wrong before a command reached the referee."""

    async def fail() -> Answer:
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            raise Refusal("That command has changed. Restart Discord to fetch the new one.")
        raise error.__cause__ or error

    await Responder(interaction, private=True).answer(fail())
