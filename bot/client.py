"""The Discord client: the cogs, over one data folder."""

from pathlib import Path
from typing import Any

import discord
from discord.ext import commands

import cogs
from bot.store.files import FileStore


class Cloister(commands.Bot):
    def __init__(self, data_dir: Path, **options: Any) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **options,
        )
        self.store = FileStore(data_dir)

    async def setup_hook(self) -> None:
        await cogs.setup(self, self.store)
        await self.sync_commands()

    async def sync_commands(self) -> None:
        await self.tree.sync()

    async def close(self) -> None:
        await super().close()
        await self.store.close()
