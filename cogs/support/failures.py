"""The ways that a request to Discord fails."""

import aiohttp
import discord

DISCORD_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)

_TOO_MANY_EDITS_OF_AN_OLD_MESSAGE = 30046


def is_passing(error: Exception) -> bool:
    """Whether the same request may well succeed a little later."""
    if not isinstance(error, discord.HTTPException):
        return isinstance(error, DISCORD_ERRORS)
    return error.status >= 500 or (error.status == 429 and error.code != _TOO_MANY_EDITS_OF_AN_OLD_MESSAGE)
