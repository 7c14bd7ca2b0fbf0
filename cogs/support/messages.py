"""A reply as the arguments of a Discord message."""

import asyncio
import io
import re
from dataclasses import replace
from typing import Any

import discord

from cogs.support.components import overflow, view_for
from cogs.support.embeds import as_text, embed_for
from cogs.support.uploads import MEGABYTE
from rules.pacing import with_pauses
from rules.referee.core.replies import File, Reply

ALT_TEXT, PINGS = 1024, 80

_NOBODY = discord.AllowedMentions.none()


async def message_for(reply: Reply, file_limit: int = discord.utils.DEFAULT_FILE_SIZE_LIMIT_BYTES) -> dict[str, Any]:
    """Keyword arguments for any of discord.py's ways to send. A file past the limit is left out, and said to be."""
    report = reply.report
    files: list[tuple[File, bytes]] = []
    for file in reply.files:
        data = await content_of(file)
        if len(data) <= file_limit:
            files.append((file, data))
        else:
            report = replace(report, lines=[_too_big(file, len(data), file_limit), *report.lines], tone="bad")
    if call := overflow(reply.controls):
        report = replace(report, footer=f"{report.footer}\n{call}".lstrip())
    embed, whole = embed_for(report)
    if not whole:
        text = as_text(reply.report).encode()
        files.append((File("reply.txt", text), text))
    message: dict[str, Any] = {"embed": embed, "allowed_mentions": _NOBODY}
    if reply.controls:
        message["view"] = view_for(reply.controls)
    if files:
        message["files"] = [_attachment(file, data) for file, data in files]
    if picture := next((file for file, _ in files if file.alt), None):
        embed.set_image(url=f"attachment://{file_name(picture.name)}")
    if users := list(dict.fromkeys(reply.ping))[:PINGS]:
        message["content"] = " ".join(f"<@{user}>" for user in users)
        message["allowed_mentions"] = _NOBODY.merge(discord.AllowedMentions(users=[*map(discord.Object, users)]))
    return message


async def content_of(file: File) -> bytes:
    return file.data if isinstance(file.data, bytes) else await asyncio.to_thread(with_pauses, file.data)


def as_edit(message: dict[str, Any]) -> dict[str, Any]:
    """The same arguments for an edit, which keeps whatever it is not told to drop."""
    edit = {"content": None, "view": None, **message}
    edit["attachments"] = edit.pop("files", [])
    return edit


def upload_size(message: dict[str, Any]) -> int:
    return sum(len(file.fp.getvalue()) for file in message.get("files", ()))


def file_name(name: str) -> str:
    """A name that is safe on any system, whatever users' text went into it."""
    stem, _, extension = name.rpartition(".")
    return f"{re.sub('[^A-Za-z0-9]+', '-', stem).strip('-')[:64] or 'cloister'}.{extension}"


def _too_big(file: File, size: int, limit: int) -> str:
    allowed = f"the {limit / MEGABYTE:.3g} MB that Discord allows here" if limit else "Discord would take"
    return (
        f"{file_name(file.name)} is too big to send: {size / MEGABYTE:.3g} MB is more than {allowed}. "
        "Nothing is lost. Ask whoever runs the bot for a backup."
    )


def _attachment(file: File, data: bytes) -> discord.File:
    return discord.File(io.BytesIO(data), file_name(file.name), description=file.alt[:ALT_TEXT] or None)
