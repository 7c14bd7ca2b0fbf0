"""The client as a long-running service: sharded, with a pulse, and finishing its work before it stops."""

import asyncio
import logging
from contextlib import suppress
from pathlib import Path
from typing import Any

import aiohttp
import discord
from cachetools import FIFOCache
from discord.ext import tasks
from discord.utils import utcnow

from bot import claims
from bot.client import Cloister
from bot.service.retention import Retention
from bot.shards import Shards

log = logging.getLogger(__name__)

REMEMBERED_INTERACTIONS = 20_000
MAX_REQUESTS = 256
"""Under way at once. With the open files, that stays inside the usual limit of 1,024 descriptors."""
TIME_TO_FINISH = 8.0
"""Docker allows ten seconds between asking a process to stop and killing it."""

_FOR_THE_TREE = (discord.InteractionType.application_command, discord.InteractionType.autocomplete)
_ANSWERING = ("CommandTree-invoker", "discord.py: on_interaction")
"""discord.py's names for the tasks that run commands and controls."""


class Service(Cloister, discord.AutoShardedClient):
    def __init__(self, data_dir: Path, shards: Shards) -> None:
        connector = aiohttp.TCPConnector(limit=MAX_REQUESTS + len(shards.ids))
        super().__init__(data_dir, shard_count=shards.count, shard_ids=list(shards.ids), connector=connector)
        self._served = shards
        self._retention = Retention(self.store)
        self._reconciled: set[int] = set()
        self._seen: FIFOCache[str, None] = FIFOCache(REMEMBERED_INTERACTIONS)
        # discord.py has no event for either that comes early enough, or that holds Discord's own list of servers.
        parsers = self._connection.parsers
        parsers.update(INTERACTION_CREATE=self._on_raw_interaction, READY=self._on_raw_ready)

    async def setup_hook(self) -> None:
        await super().setup_hook()
        self._beat.start()
        self._sweep.start()

    async def sync_commands(self) -> None:
        """One process speaks for all. If it fails, the commands of the last start still work."""
        if 0 in self._served.ids:
            try:
                await super().sync_commands()
            except discord.HTTPException as error:
                log.error("Discord did not take the list of commands, so it keeps the old one: %s", error)

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        """The cogs listen for controls. A command has its own task, and need not wait behind one for the listener."""
        if event != "interaction" or args[0].type not in _FOR_THE_TREE:
            super().dispatch(event, *args, **kwargs)

    async def on_shard_connect(self, shard: int) -> None:
        log.info("Connected as %s, shard %d of %d", self.user, shard, self._served.count)
        self._touch(shard)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._retention.removed(guild.id, utcnow())

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._retention.returned(guild.id)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._retention.returned(guild.id)

    async def on_server_list(self, shard: int, guilds: set[int]) -> None:
        self._reconciled.discard(shard)
        self._retention.reconcile(self._only(shard), guilds, utcnow())
        self._reconciled.add(shard)
        await self._retention.sweep(self._only(shard), utcnow())

    async def close(self) -> None:
        """Take no more interactions, answer those under way, then close the connections and the files."""
        self._beat.cancel()
        self._sweep.cancel()
        await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
        if answering := [task for task in asyncio.all_tasks() if task.get_name() in _ANSWERING]:
            await asyncio.wait(answering, timeout=TIME_TO_FINISH)
        await super().close()

    def _on_raw_interaction(self, data: Any) -> None:
        """A second delivery is dropped here, so that it cannot race the first to answer."""
        if data["id"] not in self._seen:
            self._seen[data["id"]] = None
            self._connection.parse_interaction_create(data)

    def _on_raw_ready(self, data: Any) -> None:
        self._connection.parse_ready(data)
        self.dispatch("server_list", data["shard"][0], {int(guild["id"]) for guild in data["guilds"]})

    @tasks.loop(seconds=claims.PULSE)
    async def _beat(self) -> None:
        for shard in self._connected():
            self._touch(shard)

    @tasks.loop(hours=6)
    async def _sweep(self) -> None:
        for shard in self._reconciled.intersection(self._connected()):
            try:
                await self._retention.sweep(self._only(shard), utcnow())
            except OSError as error:
                log.error("Old files could not be deleted: %s", error)

    def _connected(self) -> list[int]:
        return [shard.id for shard in self.shards.values() if not shard.is_closed()]

    def _only(self, shard: int) -> Shards:
        return Shards(self._served.count, (shard,))

    def _touch(self, shard: int) -> None:
        with suppress(OSError):
            claims.shard_file(self.store.data_dir, self._served, shard, ".pulse").touch()
