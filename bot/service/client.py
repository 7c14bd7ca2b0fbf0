"""The client as a long-running service: sharded, checked for health, and finishing its work before it stops."""

import asyncio
import json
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
from bot.service.lateness import Lateness
from bot.service.retention import Retention
from bot.shards import Shards
from cogs.support.deferral import Deferral
from cogs.support.dispatch import caller_of
from cogs.support.failures import DISCORD_ERRORS

log = logging.getLogger(__name__)

REMEMBERED_INTERACTIONS = 20_000
MAX_REQUESTS = 256
"""Under way at once. With the open files, that stays inside the usual limit of 1,024 descriptors."""
TIME_TO_FINISH = 8.0
"""Docker allows ten seconds between asking a process to stop and killing it."""

_FOR_THE_TREE = (discord.InteractionType.application_command, discord.InteractionType.autocomplete)


class Service(Cloister, discord.AutoShardedClient):
    def __init__(self, data_dir: Path, shards: Shards) -> None:
        connector = aiohttp.TCPConnector(limit=MAX_REQUESTS + len(shards.ids))
        super().__init__(
            data_dir,
            shard_count=shards.count,
            shard_ids=list(shards.ids),
            connector=connector,
            enable_debug_events=True,  # no other event holds Discord's own list of the bot's servers
        )
        self._own_shards = shards
        self._retention = Retention(self.store)
        self._reconciled: set[int] = set()
        self._seen: FIFOCache[int, None] = FIFOCache(REMEMBERED_INTERACTIONS)
        self._lateness = Lateness()
        self._reconnecting: set[int] = set()
        self._answering: set[asyncio.Task[Any]] = set()

    async def setup_hook(self) -> None:
        await super().setup_hook()
        self._pulse.start()
        self._sweep_files.start()

    async def sync_commands(self) -> None:
        """Only the process with shard 0 syncs. If that fails, the commands of the last start still work."""
        if 0 in self._own_shards.ids:
            try:
                await super().sync_commands()
            except discord.HTTPException as error:
                log.error("Discord did not take the list of commands, so it keeps the old one: %s", error)

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        """Note what must be known in the order of its arrival, which a listener's task would lose."""
        match event:
            case "socket_raw_receive":
                self._read_frame(args[0])
            case "shard_disconnect":
                self._reconnecting.add(args[0])
            case "shard_resumed" | "shard_connect":
                self._reconnecting.discard(args[0])
            case "interaction":
                args[0].extras["replayed"] = bool(self._reconnecting)
                if args[0].type in _FOR_THE_TREE:
                    return  # it has a task of its own, and need not wait behind one for the controls' listener
        super().dispatch(event, *args, **kwargs)

    async def admit(self, interaction: discord.Interaction) -> bool:
        """Drop a second delivery, and one that can no longer be answered: its user will try again."""
        if interaction.id in self._seen:
            return False
        self._seen[interaction.id] = None
        if task := asyncio.current_task():
            self._answering.add(task)
            task.add_done_callback(self._answering.discard)
        store_key = caller_of(interaction).store_key
        if store_key and store_key.folder == "guilds":
            with suppress(OSError):
                if self.get_guild(store_key.id):
                    self._retention.used_with_bot(store_key.id)
                else:
                    self._retention.used_without_bot(store_key.id, utcnow())
        return await self._is_alive(interaction)

    async def on_shard_connect(self, shard: int) -> None:
        log.info("Connected as %s, shard %d of %d", self.user, shard, self._own_shards.count)
        self._touch_pulse_file(shard)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._retention.removed(guild.id, utcnow())

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._retention.returned(guild.id)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._retention.returned(guild.id)

    async def on_server_list(self, shard: int, guilds: set[int]) -> None:
        self._reconciled.discard(shard)
        self._retention.reconcile(self._one_shard(shard), guilds, utcnow())
        self._reconciled.add(shard)
        await self._retention.sweep(self._one_shard(shard), utcnow())

    async def close(self) -> None:
        """Take no more interactions, answer those under way, then close the connections and the files."""
        self._pulse.cancel()
        self._sweep_files.cancel()
        await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
        if self._answering:
            await asyncio.wait(self._answering, timeout=TIME_TO_FINISH)
        await super().close()

    async def _is_alive(self, interaction: discord.Interaction) -> bool:
        """One that seems too old is deferred before anything is done, and Discord's answer settles it."""
        lag = (utcnow() - interaction.created_at).total_seconds()
        replayed = interaction.extras.get("replayed", False)
        suspect = self._lateness.is_suspect(lag, replayed=replayed)
        if interaction.type is discord.InteractionType.autocomplete:
            return not (suspect and replayed)  # it cannot be deferred, and changes nothing
        deferral = Deferral.of(interaction, self._lateness.age(lag))
        if suspect:
            try:
                await deferral.now()
            except DISCORD_ERRORS:
                log.info("server=%s dropped an interaction that had expired", interaction.guild_id or "dm")
                return False
            self._lateness.was_alive(lag)
        return True

    def _read_frame(self, text: str) -> None:
        if '"READY"' in text and (frame := json.loads(text)).get("t") == "READY":
            ready = frame["d"]
            self.dispatch("server_list", ready["shard"][0], {int(guild["id"]) for guild in ready["guilds"]})

    @tasks.loop(seconds=claims.PULSE)
    async def _pulse(self) -> None:
        for shard in self._connected_shards():
            self._touch_pulse_file(shard)

    @tasks.loop(hours=6)
    async def _sweep_files(self) -> None:
        for shard in self._reconciled.intersection(self._connected_shards()):
            try:
                await self._retention.sweep(self._one_shard(shard), utcnow())
            except OSError as error:
                log.error("Old files could not be deleted: %s", error)

    def _connected_shards(self) -> list[int]:
        return [shard.id for shard in self.shards.values() if not shard.is_closed()]

    def _one_shard(self, shard: int) -> Shards:
        return Shards(self._own_shards.count, (shard,))

    def _touch_pulse_file(self, shard: int) -> None:
        with suppress(OSError):
            claims.shard_file(self.store.data_dir, self._own_shards, shard, ".pulse").touch()
