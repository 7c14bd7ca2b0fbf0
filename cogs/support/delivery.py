"""Chooses the requests that put a message where it belongs, given what has been said to its interaction so far."""

from typing import Any

import discord

from cogs.support.deferral import Deferral
from cogs.support.messages import as_edit, upload_size


class Delivery:
    def __init__(self, interaction: discord.Interaction, deferral: Deferral) -> None:
        self._interaction = interaction
        self._deferral = deferral
        self._started = False
        """Whether a message has gone, so that any more are follow-ups."""

    async def send(self, message: dict[str, Any], *, private: bool, replace: bool = False) -> None:
        interaction = self._interaction
        if self._started:
            await interaction.followup.send(**message, ephemeral=private)
            return
        self._deferral.expect(private=private)
        await self._deferral.before_answer(upload_size(message))
        if replace and interaction.message:
            await self._replace(message, private=private)
        elif _is_menu(interaction) and interaction.message:
            await self._reset_menu(interaction.message)
            await interaction.followup.send(**message, ephemeral=private)
        elif not interaction.response.is_done():
            await interaction.response.send_message(**message, ephemeral=private)
        elif interaction.message:
            await interaction.followup.send(**message, ephemeral=private)
        else:
            await self._after_placeholder(message, private=private)
        self._started = True

    async def _replace(self, message: dict[str, Any], *, private: bool) -> None:
        """An edit notifies nobody, so any pings follow it."""
        await self._edit_source(**as_edit(message) | {"content": None})
        if "content" in message:
            pings = {"content": message["content"], "allowed_mentions": message["allowed_mentions"]}
            await self._interaction.followup.send(**pings, ephemeral=private)

    async def _reset_menu(self, source: discord.Message) -> None:
        """A menu keeps showing its choice until its message is updated, and the same choice again sends nothing."""
        view = discord.ui.View.from_message(source, timeout=None)
        view.stop()
        await self._edit_source(view=view)

    async def _edit_source(self, **changes: Any) -> None:
        if self._interaction.response.is_done():
            await self._interaction.edit_original_response(**changes)
        else:
            await self._interaction.response.edit_message(**changes)

    async def _after_placeholder(self, message: dict[str, Any], *, private: bool) -> None:
        """A placeholder can neither change who sees it nor notify anyone. An unedited one swallows a follow-up."""
        interaction = self._interaction
        if private == self._deferral.private and "content" not in message:
            await interaction.edit_original_response(**as_edit(message))
            return
        await interaction.edit_original_response(content="Answered separately.")
        await interaction.followup.send(**message, ephemeral=private)
        await interaction.delete_original_response()


def _is_menu(interaction: discord.Interaction) -> bool:
    return interaction.type is discord.InteractionType.component and "values" in (interaction.data or {})
