"""Takes each interaction to the referee, and the answer back to Discord."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar, cast

import discord
from discord import app_commands
from discord.ext import commands

from cogs.support import deferral
from cogs.support.components import read_call
from cogs.support.forms import REOPEN, Forms
from cogs.support.names import Names
from cogs.support.responder import Responder
from cogs.support.trackers import Trackers
from rules.errors import Refusal
from rules.referee.controls import perform
from rules.referee.core.caller import Caller
from rules.referee.core.referee import Command, Referee
from rules.referee.core.replies import Answer, Reply
from rules.referee.core.session import Session
from rules.referee.core.store import StoreKey

T = TypeVar("T")

_CONTROLS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


def caller_of(interaction: discord.Interaction) -> Caller:
    channel = interaction.channel_id or 0
    guest = interaction.is_user_integration() and not interaction.is_guild_integration()
    if interaction.guild_id:
        store_key = None if guest else StoreKey("guilds", interaction.guild_id)
    else:
        store_key = None if guest and not interaction.context.dm_channel else StoreKey("dms", channel)
    parent = interaction.channel.parent_id if isinstance(interaction.channel, discord.Thread) else None
    rights = interaction.permissions
    manager = rights.manage_guild or rights.administrator or not interaction.guild_id
    return Caller(store_key, channel, interaction.user.id, parent, manager, interaction.id)


class Dispatcher(commands.Cog):
    """Runs the other cogs' commands, and listens for buttons, menus and forms."""

    def __init__(self, referee: Referee, trackers: Trackers) -> None:
        self._referee = referee
        self._trackers = trackers
        self._forms = Forms()
        self._names = Names()

    @classmethod
    def of(cls, interaction: discord.Interaction) -> "Dispatcher":
        """The one in the interaction's client, for options, which belong to no cog."""
        return cast(Dispatcher, cast(commands.Bot, interaction.client).get_cog(cls.__name__))

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction[commands.Bot]) -> None:
        """A control passes the same check as a command."""
        if interaction.type in _CONTROLS and await interaction.client.tree.interaction_check(interaction):
            await self._answer(interaction, self._use_control(interaction), private=True)

    async def cog_unload(self) -> None:
        self._trackers.close()

    async def look(self, interaction: discord.Interaction, read: Callable[[Session], T]) -> T:
        """Read something, saving nothing and sending nothing."""
        return await self._referee.look(caller_of(interaction), read)

    async def read_for_autocomplete(self, interaction: discord.Interaction, read: Callable[[Session], T]) -> T | None:
        """A look that cannot be deferred. None means that it was refused, or would be too late."""
        looking = asyncio.create_task(self._referee.look(caller_of(interaction), read, urgent=True))
        with suppress(Refusal, TimeoutError):
            async with asyncio.timeout(deferral.DEFER_AFTER):
                return await asyncio.shield(looking)  # a transaction that has begun must be left to end
        return None

    async def respond(
        self,
        interaction: discord.Interaction,
        command: Command,
        *,
        private: bool = False,
        rolled: str | None = None,
        secret: bool = False,
        say: str | None = None,
    ) -> None:
        """Run a command and answer. `private` says only how to defer: the reply decides who reads it."""
        work = self._referee.run(caller_of(interaction), command, rolled=rolled, secret=secret, say=say)
        await self._answer(interaction, work, private=private or secret)

    async def respond_after(
        self,
        interaction: discord.Interaction,
        slow: Awaitable[T],
        command: Callable[[Session, T], Answer],
        *,
        private: bool = False,
        rolled: str | None = None,
        secret: bool = False,
    ) -> None:
        """As `respond`, after slow work that is done outside the server's transaction."""

        async def work() -> Answer:
            ready = await slow
            caller = caller_of(interaction)
            return await self._referee.run(
                caller, lambda session: command(session, ready), rolled=rolled, secret=secret
            )

        await self._answer(interaction, work(), private=private or secret)

    async def answer_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        """Answer a command that failed before it reached the referee."""

        async def fail() -> Answer:
            if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
                raise Refusal("That command has changed. Restart Discord to fetch the new one.")
            raise error.__cause__ or error

        await self._answer(interaction, fail(), private=True)

    async def _use_control(self, interaction: discord.Interaction) -> Answer:
        call, values = read_call(interaction)
        if call.startswith(REOPEN):
            return self._forms.reopened(call)
        return await self._referee.run(caller_of(interaction), lambda session: perform(session, call, values))

    async def _answer(self, interaction: discord.Interaction, work: Awaitable[Answer], *, private: bool) -> None:
        answer = await Responder(interaction, self._forms, self._names).answer(work, private=private)
        if isinstance(answer, Reply):
            for channel, insist in answer.trackers.items():
                await self._trackers.refresh(
                    interaction.client, caller_of(interaction), channel, insist=insist, interaction=interaction
                )
