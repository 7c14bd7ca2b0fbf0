"""The one way that an interaction is answered: in time, once, and with a refusal where it must be."""

import asyncio
import logging
import time
from collections.abc import Awaitable
from typing import Any

import discord

from cogs.support.components import modal_for
from cogs.support.messages import as_edit, message_for
from rules.errors import Refusal
from rules.referee.core.replies import Answer, Echo, Form, Reply
from rules.referee.core.store import AlreadyApplied
from rules.report import Report
from rules.text import code

DEFER_AFTER = 2.0

log = logging.getLogger("cloister.commands")


def refusal(reason: object) -> Reply:
    return Reply(Report("Not done", [str(reason)], tone="bad"), private=True)


def failure(error: BaseException) -> Reply:
    log.error("Unexpected error", exc_info=error)
    advice = f"The fault has been logged. Check {code('/log')} to see whether it was recorded, then try again."
    return Reply(Report("Something went wrong", [advice], tone="bad"), private=True)


class Responder:
    def __init__(self, interaction: discord.Interaction, *, private: bool) -> None:
        self._interaction = interaction
        self._private = private
        self._deferral: asyncio.Task[object] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._defer)

    async def answer(self, work: Awaitable[Answer]) -> Answer | None:
        """Send what the work gives, and return it if it was not refused."""
        started, outcome = time.perf_counter(), "done"
        answer: Answer | None = None
        try:
            try:
                answer = await work
                await self._send(answer)
            except AlreadyApplied:
                outcome = "duplicate"
            except Refusal as reason:
                outcome = "refused"
                await self._send(refusal(reason))
            except Exception as error:
                if answer is not None and _unreachable(error):
                    raise
                outcome = "failed"
                await self._send(failure(error))
        except (discord.HTTPException, OSError) as error:
            outcome = f"undelivered ({getattr(error, 'status', type(error).__name__)})"
        finally:
            self._timer.cancel()
        interaction = self._interaction
        command = interaction.command.qualified_name if interaction.command else "control"
        elapsed = (time.perf_counter() - started) * 1000
        log.info("server=%s command=%r %s in %.1f ms", interaction.guild_id or "dm", command, outcome, elapsed)
        return answer

    def _defer(self) -> None:
        """A control's deferral shows nothing, and leaves every kind of answer open."""
        thinking = self._interaction.message is None
        self._deferral = asyncio.create_task(
            self._interaction.response.defer(ephemeral=self._private, thinking=thinking)
        )

    async def _stop_clock(self) -> None:
        self._timer.cancel()
        if self._deferral:
            await self._deferral

    async def _send(self, answer: Answer) -> None:
        interaction = self._interaction
        if isinstance(answer, Reply):
            await self._deliver(await message_for(answer), private=answer.private, replace=answer.replace)
            for further in answer.then:
                await interaction.followup.send(**await message_for(further), ephemeral=further.private)
        elif isinstance(answer, Form):
            await self._stop_clock()
            if self._deferral:
                raise Refusal("The server was too busy to open the form in time. Try again.")
            await interaction.response.send_modal(modal_for(answer))
        elif isinstance(answer, Echo) and interaction.message:
            embed = interaction.message.embeds[0].copy()
            reveals = f"{interaction.user.mention} reveals a secret roll."
            message = {"content": reveals, "embed": embed, "allowed_mentions": discord.AllowedMentions.none()}
            await self._deliver(message, private=False, replace=False)

    async def _deliver(self, message: dict[str, Any], *, private: bool, replace: bool) -> None:
        await self._stop_clock()
        interaction = self._interaction
        from_control = interaction.message is not None
        replace = replace and from_control
        if not interaction.response.is_done():
            if replace:
                await interaction.response.edit_message(**as_edit(message))
            else:
                await interaction.response.send_message(**message, ephemeral=private)
        elif replace or (self._deferral and not from_control and private == self._private):
            await interaction.edit_original_response(**as_edit(message))
        elif from_control or not self._deferral:
            await interaction.followup.send(**message, ephemeral=private)
        else:
            # A placeholder cannot change who sees it, and an unedited one would swallow the follow-up.
            await interaction.edit_original_response(content="Answered separately.")
            await interaction.followup.send(**message, ephemeral=private)
            await interaction.delete_original_response()
        self._deferral = None


def _unreachable(error: Exception) -> bool:
    """Whether Discord could not be reached or has given up on the interaction, so that nothing more can be said."""
    return isinstance(error, OSError) or (isinstance(error, discord.HTTPException) and error.status != 400)
