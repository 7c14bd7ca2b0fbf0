"""Deleting a server's file 30 days after the bot is removed from it."""

import asyncio
import logging
import os
from collections.abc import Collection
from datetime import datetime, timedelta
from pathlib import Path

from bot.shards import Shards
from bot.store import folder
from bot.store.files import FileStore
from rules.referee.core.store import StoreKey

log = logging.getLogger(__name__)

GRACE = timedelta(days=30)
IDLE = timedelta(days=365)
"""Discord never says when a server without the bot user removes the app, so a year with no command stands for it."""


class Retention:
    """A removal is a dated mark in `removed/`, which the bot's return or any command there takes away."""

    def __init__(self, store: FileStore) -> None:
        self._store = store
        self._data_dir = store.data_dir
        self._unmarked: set[int] = set()
        """Servers known to have no file in either folder, which spares each of their commands a visit to the disk."""

    def removed(self, guild: int, now: datetime) -> None:
        if self._removed_at(guild) is None and folder.path_of(self._data_dir, StoreKey("guilds", guild)).exists():
            self._unmarked.discard(guild)
            folder.make_folder(self._mark_file(guild).parent)
            self._mark_file(guild).write_text(now.isoformat())
            log.info("server=%s has removed the bot; its file will be deleted in %d days", guild, GRACE.days)

    def returned(self, guild: int) -> None:
        self._mark_file(guild).unlink(missing_ok=True)
        self._use_file(guild).unlink(missing_ok=True)
        self._unmarked.add(guild)

    def used_with_bot(self, guild: int) -> None:
        if guild not in self._unmarked:
            self.returned(guild)

    def used_without_bot(self, guild: int, now: datetime) -> None:
        """A command has come from a server that has the app but not its bot user, and so is in no list of servers."""
        self._mark_file(guild).unlink(missing_ok=True)
        self._unmarked.discard(guild)
        folder.make_folder(self._use_file(guild).parent)
        self._use_file(guild).touch()
        os.utime(self._use_file(guild), (now.timestamp(), now.timestamp()))

    def reconcile(self, shard: Shards, present: Collection[int], now: datetime) -> None:
        """Catch up with what happened while the bot was off. `present` includes servers that are in an outage."""
        for guild in present:
            self.returned(guild)
        for store_key in folder.store_keys(self._data_dir):
            if store_key.folder == "guilds" and shard.serve(store_key) and store_key.id not in present:
                self._absent(store_key.id, now)

    async def sweep(self, shard: Shards, now: datetime) -> None:
        for store_key in await asyncio.to_thread(self._tidy, shard, now):
            if self._is_due(store_key, now):  # the bot may have been invited back meanwhile
                await self._store.remove(store_key)
                self.returned(store_key.id)
                log.info("server=%s file deleted", store_key.id)

    def _absent(self, guild: int, now: datetime) -> None:
        used = self._use_file(guild)
        if not used.exists() or now.timestamp() - used.stat().st_mtime > IDLE.total_seconds():
            self.removed(guild, now)

    def _tidy(self, shard: Shards, now: datetime) -> list[StoreKey]:
        """Delete old copies, and list the files that are due."""
        store_keys = [store_key for store_key in folder.store_keys(self._data_dir) if shard.serve(store_key)]
        if (self._data_dir / folder.COPIES).is_dir():
            for store_key in store_keys:
                folder.remove_copies(folder.path_of(self._data_dir, store_key), made_before=(now - GRACE).timestamp())
        return [store_key for store_key in store_keys if self._is_due(store_key, now)]

    def _is_due(self, store_key: StoreKey, now: datetime) -> bool:
        removed = self._removed_at(store_key.id) if store_key.folder == "guilds" else None
        return removed is not None and now - removed >= GRACE

    def _removed_at(self, guild: int) -> datetime | None:
        try:
            return datetime.fromisoformat(self._mark_file(guild).read_text().strip()).astimezone()
        except (FileNotFoundError, ValueError):
            return None

    def _mark_file(self, guild: int) -> Path:
        return self._data_dir / "removed" / str(guild)

    def _use_file(self, guild: int) -> Path:
        return self._data_dir / "without-bot" / str(guild)
