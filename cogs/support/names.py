"""Writes users' names in place of mentions. In an embed, a client shows a raw id for anyone it has not cached."""

import asyncio
import re
from contextlib import suppress

import discord
from cachetools import TTLCache

from cogs.support.failures import DISCORD_ERRORS
from rules.report import Report
from rules.text import END, USER, clean

KEPT_FOR = 3600
MOST_KEPT = 20_000
MOST_FETCHED = 25
"""For one message. Discord allows a bot 50 requests a second."""
FETCH_TIMEOUT = 1.5

_MENTION = re.compile(f"{USER}([1-9][0-9]*){END}")


class Names:
    def __init__(self) -> None:
        self._known: TTLCache[tuple[int | None, int], str] = TTLCache(MOST_KEPT, KEPT_FOR)
        """By server and user, since a nickname belongs to one server."""

    async def written_out(self, interaction: discord.Interaction, report: Report) -> Report:
        """The report with names. Anyone whose name Discord will not give in time stays a mention."""
        server = interaction.guild_id
        self._known[server, interaction.user.id] = interaction.user.display_name
        text = " ".join(report.texts)
        if USER not in text:
            return report
        users = dict.fromkeys(map(int, _MENTION.findall(text)))
        if unknown := [user for user in users if (server, user) not in self._known][:MOST_FETCHED]:
            with suppress(TimeoutError):
                async with asyncio.timeout(FETCH_TIMEOUT):
                    await asyncio.gather(*(self._fetch(interaction, user) for user in unknown))

        def name(mention: re.Match[str]) -> str:
            known = self._known.get((server, int(mention[1])))
            return f"@{clean(known)}" if known else mention[0]

        return report.reworded(lambda each: _MENTION.sub(name, each))

    async def _fetch(self, interaction: discord.Interaction, user: int) -> None:
        with suppress(*DISCORD_ERRORS):
            try:
                name = (await _member_or_user(interaction, user)).display_name
            except discord.NotFound:
                name = "someone"
            self._known[interaction.guild_id, user] = name


async def _member_or_user(interaction: discord.Interaction, user: int) -> discord.Member | discord.User:
    if guild := interaction.client.get_guild(interaction.guild_id or 0):
        with suppress(discord.NotFound, discord.Forbidden):
            return await guild.fetch_member(user)
    return await interaction.client.fetch_user(user)
