"""The Discord client: the cogs, over one data folder."""

from pathlib import Path
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

import cogs
from bot.store.files import FileStore


class Tree(app_commands.CommandTree["Cloister"]):
    async def interaction_check(self, interaction: discord.Interaction["Cloister"], /) -> bool:
        return await self.client.admit(interaction)


class Cloister(commands.Bot):
    def __init__(self, data_dir: Path, **options: Any) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **options,
        )
        self.store = FileStore(data_dir)

    async def setup_hook(self) -> None:
        await cogs.setup(self, self.store)
        await self.sync_commands()

    async def admit(self, interaction: discord.Interaction) -> bool:
        """Whether to act on a command, an autocomplete or a control."""
        return True

    async def sync_commands(self) -> None:
        """Discord refuses the whole list if it names a way to install that the application lacks."""
        application = self.application or await self.application_info()
        guild = application.guild_integration_config is not None
        user = application.user_integration_config is not None
        if guild or user:
            await self._sync(guild=guild, user=user)
            return
        try:  # Discord has not said which it has
            await self._sync(guild=True, user=True)
        except app_commands.CommandSyncFailure:
            await self._sync(guild=True, user=False)

    async def _sync(self, *, guild: bool, user: bool) -> None:
        self.tree.allowed_installs = app_commands.AppInstallationType(guild=guild, user=user)
        self.tree.allowed_contexts = app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=user)
        await self.tree.sync()

    async def close(self) -> None:
        await super().close()
        await self.store.close()
