"""Where a command hands its work to the referee."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar
from weakref import WeakKeyDictionary

import discord

from cogs.support import responder
from cogs.support.responder import Responder
from cogs.support.trackers import Trackers
from rules.errors import Refusal
from rules.referee.core.caller import Caller
from rules.referee.core.referee import Command, Referee
from rules.referee.core.replies import Answer, Reply
from rules.referee.core.session import Session
from rules.referee.core.store import StoreKey

T = TypeVar("T")

MEGABYTE = 1024 * 1024

REFEREES: WeakKeyDictionary[discord.Client, Referee] = WeakKeyDictionary()
TRACKERS: WeakKeyDictionary[discord.Client, Trackers] = WeakKeyDictionary()


def caller_of(interaction: discord.Interaction) -> Caller:
    channel = interaction.channel_id or 0
    guest = interaction.is_user_integration() and not interaction.is_guild_integration()
    if interaction.guild_id:
        home = None if guest else StoreKey("guilds", interaction.guild_id)
    else:
        home = None if guest and not interaction.context.dm_channel else StoreKey("dms", channel)
    parent = interaction.channel.parent_id if isinstance(interaction.channel, discord.Thread) else None
    rights = interaction.permissions
    manager = rights.manage_guild or rights.administrator or not interaction.guild_id
    return Caller(home, channel, interaction.user.id, parent, manager, interaction.id)


async def look(interaction: discord.Interaction, read: Callable[[Session], T]) -> T:
    """Read something, saving nothing and sending nothing."""
    return await REFEREES[interaction.client].look(caller_of(interaction), read)


async def read_for_autocomplete(interaction: discord.Interaction, read: Callable[[Session], T]) -> T | None:
    """A look for autocomplete, which cannot be deferred. None means that it was refused, or would be too late."""
    looking = asyncio.create_task(REFEREES[interaction.client].look(caller_of(interaction), read, urgent=True))
    with suppress(Refusal, TimeoutError):
        async with asyncio.timeout(responder.DEFER_AFTER):
            return await asyncio.shield(looking)  # a turn that has begun must be left to end
    return None


async def respond(
    interaction: discord.Interaction,
    command: Command,
    *,
    private: bool = False,
    rolled: str | None = None,
    secret: bool = False,
    say: str | None = None,
) -> None:
    """Run a command and answer. `private` says only how to defer: the reply decides who reads it."""
    work = REFEREES[interaction.client].run(caller_of(interaction), command, rolled=rolled, secret=secret, say=say)
    await _answer(interaction, work, private=private or secret)


async def respond_after(
    interaction: discord.Interaction,
    slow: Awaitable[T],
    command: Callable[[Session, T], Answer],
    *,
    private: bool = False,
    rolled: str | None = None,
    secret: bool = False,
) -> None:
    """As `respond`, after slow work that holds up nobody else's turn at the server's file."""

    async def work() -> Answer:
        ready = await slow
        referee, caller = REFEREES[interaction.client], caller_of(interaction)
        return await referee.run(caller, lambda session: command(session, ready), rolled=rolled, secret=secret)

    await _answer(interaction, work(), private=private or secret)


async def read_upload(file: discord.Attachment, parse: Callable[[bytes, str], T], limit: int = MEGABYTE) -> T:
    """Fetch a file, and give its bytes and name to `parse` off the event loop."""
    if file.size > limit:
        raise Refusal(f"That file is larger than {limit // MEGABYTE} MB. Send a smaller one.")
    try:
        data = await file.read()
    except discord.HTTPException:
        raise Refusal("Discord would not hand over that file. Attach it again.") from None
    return await asyncio.to_thread(parse, data, file.filename)


async def _answer(interaction: discord.Interaction, work: Awaitable[Answer], *, private: bool) -> None:
    answer = await Responder(interaction, private=private).answer(work)
    for channel, insist in answer.trackers.items() if isinstance(answer, Reply) else ():
        await TRACKERS[interaction.client].refresh(interaction.client, caller_of(interaction), channel, insist=insist)
