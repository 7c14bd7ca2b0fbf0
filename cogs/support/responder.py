"""The one way that an interaction is answered: in time, once, and with a refusal where it must be."""

import logging
import time
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import replace

import discord

from cogs.support.components import modal_for
from cogs.support.deferral import Deferral
from cogs.support.delivery import Delivery
from cogs.support.embeds import embed_for
from cogs.support.failures import DISCORD_ERRORS
from cogs.support.forms import Forms
from cogs.support.messages import message_for
from cogs.support.names import Names
from rules.errors import Refusal
from rules.referee.core.replies import Answer, Echo, Form, Reply, refusal
from rules.referee.core.store import AlreadyApplied
from rules.report import Report
from rules.text import code

log = logging.getLogger("cloister.commands")

_BAD_REQUEST, _FORBIDDEN, _TOO_LARGE = 400, 403, 413


def failure(error: BaseException) -> Reply:
    log.error("Unexpected error", exc_info=error)
    advice = f"The fault has been logged. Check {code('/log')} to see whether it was recorded, then try again."
    return Reply(Report("Something went wrong", [advice], tone="bad"), private=True)


class Responder:
    def __init__(self, interaction: discord.Interaction, forms: Forms, names: Names) -> None:
        self._interaction = interaction
        self._forms = forms
        self._names = names
        self._deferral = Deferral.of(interaction)
        self._delivery = Delivery(interaction, self._deferral)

    async def answer(self, work: Awaitable[Answer], *, private: bool) -> Answer | None:
        """Send what the work gives, and return it if it was not refused. `private` says how to defer meanwhile."""
        interaction = self._interaction
        started = time.perf_counter()
        self._deferral.expect(private=private)
        outcome = "done"
        answer: Answer | None = None
        try:
            try:
                answer = await work
                await self._send(answer)
            except AlreadyApplied:
                outcome = "duplicate"
            except Refusal as reason:
                outcome = "refused"
                await self._send_reply(self._forms.refused(interaction, refusal(reason)))
            except Exception as error:
                if answer is not None and _is_unreachable(error):
                    raise
                outcome = "failed"
                await self._send_reply(self._forms.refused(interaction, failure(error)))
        except DISCORD_ERRORS as error:
            outcome = f"undelivered ({getattr(error, 'status', type(error).__name__)})"
        finally:
            self._deferral.close()
        command = interaction.command.qualified_name if interaction.command else "control"
        elapsed = (time.perf_counter() - started) * 1000
        log.info("server=%s command=%r %s in %.1f ms", interaction.guild_id or "dm", command, outcome, elapsed)
        return answer

    async def _send(self, answer: Answer) -> None:
        interaction = self._interaction
        if isinstance(answer, Reply):
            if answer.refused:
                self._forms.refused(interaction, answer)
            else:
                self._forms.accepted(interaction, answer)
            for reply in (answer, *answer.then):
                await self._send_reply(reply)
            if answer.source and interaction.message:
                await self._rewrite(interaction.message, answer.source)
        elif isinstance(answer, Form):
            await self._send_form(answer)
        elif isinstance(answer, Echo) and interaction.message:
            embed = interaction.message.embeds[0].copy()
            reveals = f"{interaction.user.mention} reveals a secret roll."
            message = {"content": reveals, "embed": embed, "allowed_mentions": discord.AllowedMentions.none()}
            await self._delivery.send(message, private=False)

    async def _send_reply(self, reply: Reply) -> None:
        reply = replace(reply, report=await self._names.written_out(self._interaction, reply.report))
        message = await message_for(reply, self._interaction.filesize_limit)
        try:
            await self._delivery.send(message, private=reply.private, replace=reply.replace)
        except discord.HTTPException as error:
            if error.status == _TOO_LARGE:
                message = await message_for(reply, 0)
            elif error.status == _FORBIDDEN and reply.files and all(file.alt for file in reply.files):
                message = await message_for(replace(reply, files=[]))  # the words serve without their pictures
            else:
                raise
            await self._delivery.send(message, private=reply.private, replace=reply.replace)

    async def _rewrite(self, message: discord.Message, report: Report) -> None:
        """The answer has gone already, so nothing is lost if Discord refuses this."""
        embed, _ = embed_for(await self._names.written_out(self._interaction, report.view(gm=False)))
        with suppress(*DISCORD_ERRORS):
            await message.edit(embed=embed, allowed_mentions=discord.AllowedMentions.none())

    async def _send_form(self, form: Form) -> None:
        form = self._forms.opening(self._interaction, form)
        await self._deferral.before_answer()
        if self._deferral.is_sent:
            await self._send_reply(self._forms.too_late(self._interaction, form))
        else:
            await self._interaction.response.send_modal(modal_for(form))


def _is_unreachable(error: Exception) -> bool:
    """Whether Discord could not be reached or has given up on the interaction, so that nothing more can be said."""
    return isinstance(error, DISCORD_ERRORS) and getattr(error, "status", None) != _BAD_REQUEST
