"""The requests that keep a tracker's message. What Discord refuses is noted; a failure that may pass is raised."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import discord

from cogs.support.failures import is_passing
from cogs.support.messages import as_edit, content_of, message_for
from rules.referee.core.replies import Reply
from rules.referee.encounters.display.tracker import Tracker
from rules.report import Report
from rules.text import bold, code, listing


async def painted(reply: Reply) -> Reply:
    """The reply with its picture made, so that further tries need not make it again."""
    return replace(reply, files=[replace(file, data=await content_of(file)) for file in reply.files])


async def edit(channel: discord.PartialMessageable, tracker: Tracker, reply: Reply) -> bool:
    """Whether there was a message that could be edited."""
    for each in _with_and_without_files(reply) if tracker.message else ():
        with _unless_refused():
            await channel.get_partial_message(tracker.message).edit(**as_edit(await message_for(each)))
            return True
    return False


async def post(channel: discord.PartialMessageable, tracker: Tracker, reply: Reply, nonce: int) -> bool:
    """Put a fresh tracker in the old one's place, and say whether Discord allowed it."""
    if tracker.message:
        with _unless_refused():
            await channel.get_partial_message(tracker.message).delete()
        tracker.message = 0
    for each in _with_and_without_files(reply):
        with _unless_refused():
            tracker.message = (await channel.send(**await message_for(each), silent=True, nonce=nonce)).id
            return True
    tracker.may_post = False
    return False


async def pin(channel: discord.PartialMessageable, tracker: Tracker) -> None:
    with _unless_refused():
        await channel.get_partial_message(tracker.message).pin()
        return
    tracker.may_pin = False


async def unpin(channel: discord.PartialMessageable, tracker: Tracker) -> None:
    with _unless_refused():
        await channel.get_partial_message(tracker.message).unpin()


def advice(interaction: discord.Interaction, tracker: Tracker) -> Reply:
    """Why the tracker could not be posted or pinned in the interaction's channel, and what to do about it."""
    rights = interaction.app_permissions
    needed = {"View Channel": rights.view_channel}
    if isinstance(interaction.channel, discord.Thread):
        needed["Send Messages in Threads"] = rights.send_messages_in_threads
    else:
        needed["Send Messages"] = rights.send_messages
    needed |= {"Embed Links": rights.embed_links, "Pin Messages": rights.pin_messages}
    missing = [bold(name) for name, held in needed.items() if not held]
    if interaction.client.get_guild(interaction.guild_id or 0) is None:
        cause = "This server has Cloister's commands but not its bot user. Ask a manager to use its invite link."
    elif missing:
        cause = f"Cloister lacks {listing(missing)} in this channel. Ask a manager to allow that."
    elif tracker.may_post:
        cause = (
            f"Discord refused. Check that Cloister has {bold('Pin Messages')} here, and that there is room for a pin."
        )
    else:
        cause = f"Discord refused. Check that Cloister has {listing([bold(name) for name in needed])} here."
    title = "The tracker cannot be pinned" if tracker.may_post else "The tracker cannot be posted"
    again = f"Play goes on meanwhile. {code('/encounter show')} gives the same view, and tries again."
    return Reply(Report(title, [cause, again], tone="even"), private=True)


def _with_and_without_files(reply: Reply) -> list[Reply]:
    """Where Discord refuses the map's picture, the list of positions stands in for it."""
    return [reply, replace(reply, files=[])] if reply.files else [reply]


@contextmanager
def _unless_refused() -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        if is_passing(error):
            raise
