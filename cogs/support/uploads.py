"""Reading a file that a user has attached."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

import discord

from rules.errors import Refusal
from rules.pacing import with_pauses
from rules.uploads.pictures import PORTRAIT_SIDE, scaled_down

T = TypeVar("T")

MEGABYTE = 1024 * 1024
PICTURE_LIMIT = 20 * MEGABYTE


async def read_upload(file: discord.Attachment, parse: Callable[[bytes, str], T], limit: int = MEGABYTE) -> T:
    """Fetch a file, and give its bytes and name to `parse` off the event loop."""
    if file.size > limit:
        raise Refusal(f"That file is larger than {limit // MEGABYTE} MB. Send a smaller one.")
    try:
        data = await file.read()
    except discord.HTTPException:
        raise Refusal("Discord would not hand over that file. Attach it again.") from None
    return await asyncio.to_thread(with_pauses, parse, data, file.filename)


async def read_portrait(file: discord.Attachment | None) -> bytes:
    """Empty if there is no file."""
    return await read_upload(file, lambda data, _: scaled_down(data, PORTRAIT_SIDE)[0], PICTURE_LIMIT) if file else b""
