"""A reply as the arguments of a Discord message."""

import asyncio
import io
import re
from dataclasses import replace
from typing import Any

import discord

from cogs.support.components import overflow, view_for
from cogs.support.embeds import as_text, embed_for
from rules.referee.core.replies import File, Reply

ALT_TEXT, PINGS = 1024, 80

_NOBODY = discord.AllowedMentions.none()


async def message_for(reply: Reply) -> dict[str, Any]:
    """Keyword arguments for any of discord.py's ways to send."""
    report, files = reply.report, list(reply.files)
    if call := overflow(reply.controls):
        report = replace(report, footer=f"{report.footer}\n{call}".lstrip())
    embed, whole = embed_for(report)
    if not whole:
        files.append(File("reply.txt", as_text(reply.report).encode()))
    message: dict[str, Any] = {"embed": embed, "allowed_mentions": _NOBODY}
    if reply.controls:
        message["view"] = view_for(reply.controls)
    if files:
        message["files"] = [await _attachment(file) for file in files]
    if picture := next((file for file in files if file.alt), None):
        embed.set_image(url=f"attachment://{file_name(picture.name)}")
    if users := list(dict.fromkeys(reply.ping))[:PINGS]:
        message["content"] = " ".join(f"<@{user}>" for user in users)
        message["allowed_mentions"] = _NOBODY.merge(discord.AllowedMentions(users=[*map(discord.Object, users)]))
    return message


def as_edit(message: dict[str, Any]) -> dict[str, Any]:
    """The same arguments for an edit, which keeps whatever it is not told to drop."""
    edit = {"content": None, "view": None, **message}
    edit["attachments"] = edit.pop("files", [])
    return edit


def file_name(name: str) -> str:
    """A name that is safe on any system, whatever users' text went into it."""
    stem, _, extension = name.rpartition(".")
    return f"{re.sub('[^A-Za-z0-9]+', '-', stem).strip('-')[:64] or 'cloister'}.{extension}"


async def _attachment(file: File) -> discord.File:
    data = file.data if isinstance(file.data, bytes) else await asyncio.to_thread(file.data)
    return discord.File(io.BytesIO(data), file_name(file.name), description=file.alt[:ALT_TEXT] or None)
