"""Reading a file that a user has attached."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

import discord

from rules.errors import Refusal

T = TypeVar("T")

MEGABYTE = 1024 * 1024


async def read_upload(file: discord.Attachment, parse: Callable[[bytes, str], T], limit: int = MEGABYTE) -> T:
    """Fetch a file, and give its bytes and name to `parse` off the event loop."""
    if file.size > limit:
        raise Refusal(f"That file is larger than {limit // MEGABYTE} MB. Send a smaller one.")
    try:
        data = await file.read()
    except discord.HTTPException:
        raise Refusal("Discord would not hand over that file. Attach it again.") from None
    return await asyncio.to_thread(parse, data, file.filename)
