"""The base class of every cog that has commands."""

from collections.abc import Sequence
from typing import Any

from discord import app_commands
from discord.ext import commands

from cogs.support.dispatch import Dispatcher
from cogs.support.options import describe_options

Leaf = app_commands.Command[Any, ..., Any]
TopLevel = Leaf | app_commands.Group


class RefereeCog(commands.Cog):
    """Declares an area's commands. Each hands its work to the referee with `respond` or `respond_after`."""

    def __init__(self, dispatcher: Dispatcher) -> None:
        self.look = dispatcher.look
        self.respond = dispatcher.respond
        self.respond_after = dispatcher.respond_after

    def top_level(self) -> Sequence[TopLevel]:
        """Its commands and groups. A cog that builds them from data overrides this."""
        return self.get_app_commands()

    def menus(self) -> Sequence[app_commands.ContextMenu]:
        """Its entries in a message's menu, which discord.py lets no class declare."""
        return ()

    def described(self) -> Sequence[TopLevel]:
        """Its commands and groups, with each option's description filled in from its annotation."""
        for command in self.top_level():
            for leaf in leaves(command):
                describe_options(leaf)
        return self.top_level()


def leaves(command: TopLevel) -> list[Leaf]:
    """A command, or every command within a group."""
    within = command.walk_commands() if isinstance(command, app_commands.Group) else [command]
    return [each for each in within if isinstance(each, app_commands.Command)]
