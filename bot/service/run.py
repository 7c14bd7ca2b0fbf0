"""Starting and stopping the service."""

import asyncio
import gc
import logging
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

import aiohttp
import discord

from bot import claims
from bot.errors import SetupError
from bot.service import restarts
from bot.service.client import Service
from bot.settings import Settings
from bot.store.upgrade import empty_file

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    pin_messages=True,
)
"""For an encounter's pinned tracker. Everything else answers an interaction."""

_REJECTED = (
    "Discord rejected DISCORD_TOKEN. Reset the token on the Bot page of the Developer Portal, and copy it again."
)
_CLOSE_CODES = {
    4004: _REJECTED,
    4010: "Discord rejected the shard numbers. Check --shard-count and --shards.",
    4011: "The bot is in too many servers for so few shards. Raise --shard-count: one shard serves 2,500 at most.",
}


async def run(settings: Settings) -> int:
    """Serve until told to stop, and return the exit status."""
    shards = settings.shards
    starts = claims.shard_file(settings.data_dir, shards, shards.ids[0], ".starts")
    async with Service(settings.data_dir, shards) as bot:
        bot.store.quota = settings.quota
        serving = asyncio.create_task(_serve(bot, settings, starts))
        stop = asyncio.Event()
        serving.add_done_callback(lambda _: stop.set())
        for number in (signal.SIGTERM, signal.SIGINT):
            with suppress(NotImplementedError):  # on Windows, Ctrl+C cancels this task instead
                asyncio.get_running_loop().add_signal_handler(number, stop.set)
        await stop.wait()
        if not serving.cancel():
            return serving.result()
    starts.unlink(missing_ok=True)
    log.info("Stopped")
    return 0


async def _serve(bot: Service, settings: Settings, starts: Path) -> int:
    try:
        await bot.login(settings.token)
        _announce(bot, settings)
        await _back_off(bot, starts, len(settings.shards.ids))
        _warm_up()
        await bot.connect()
    except discord.LoginFailure:
        raise SetupError(_REJECTED) from None
    except discord.ConnectionClosed as error:
        if error.code in _CLOSE_CODES:
            raise SetupError(_CLOSE_CODES[error.code]) from None
        log.error("Discord closed the connection with code %s.", error.code)
    except (OSError, aiohttp.ClientError, discord.HTTPException) as error:
        log.error("Could not reach Discord. Check the network, then start again. (%s)", error)
    return 1


def _announce(bot: Service, settings: Settings) -> None:
    log.info("Keeping data in %s", settings.data_dir.absolute())
    log.info("Invite link: %s", discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS))


async def _back_off(bot: Service, starts: Path, shards: int) -> None:
    wait = restarts.wait_after_crashes(starts, time.time())
    with suppress(discord.GatewayNotFound):
        wait = max(wait, restarts.wait_for_allowance(await bot.fetch_session_start_limits(), shards))
    if wait:
        log.warning(
            "Waiting %.0f s to connect: the bot has restarted so often that Discord might reset its token", wait
        )
        await asyncio.sleep(wait)


def _warm_up() -> None:
    """Build the empty store file ahead of the first new server, and tune the garbage collector for short pauses."""
    empty_file()
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000)
    sys.setswitchinterval(0.001)  # a roll may have to win the interpreter back from an import a dozen times
