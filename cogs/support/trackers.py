"""Keeps each encounter's pinned tracker current. Whatever Discord refuses, play goes on."""

import asyncio
import logging
from dataclasses import dataclass, field
from secrets import randbits

import discord

from cogs.support import tracker_messages
from cogs.support.failures import DISCORD_ERRORS, is_passing
from cogs.support.messages import message_for
from rules.errors import Refusal
from rules.referee.core.caller import Caller
from rules.referee.core.referee import Referee
from rules.referee.core.replies import Reply
from rules.referee.encounters.display.tracker import Tracker, remember, wanted
from rules.report import Report

log = logging.getLogger("cloister.trackers")

RETRY_AFTER = (1.0, 4.0, 15.0, 60.0, 300.0)
"""Seconds before each further try, after a dropped connection, a rate limit or a fault of Discord's."""

_OVER = Reply(Report("Tracker", ["This encounter is over."]))


@dataclass
class _Refresh:
    """What is asked of one channel's tracker."""

    caller: Caller
    asker: Caller | None = None
    """Whoever last gave a command in the tracker's own channel."""
    interaction: discord.Interaction | None = None
    """That command."""
    insist: bool = False
    needs_pin: bool = False
    failures: int = 0
    nonce: int = field(default_factory=lambda: randbits(64))
    """The same at every try, so that Discord posts once even if its answer was lost."""


class Trackers:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._busy: set[int] = set()
        self._asked: dict[int, _Refresh] = {}
        self._retries: set[asyncio.Task[None]] = set()
        self._shown: dict[int, int] = {}
        """A digest of what each channel's tracker holds, to spare an edit that would change nothing."""

    async def refresh(
        self,
        client: discord.Client,
        asker: Caller,
        channel: int,
        *,
        insist: bool = False,
        interaction: discord.Interaction | None = None,
    ) -> None:
        """One refresh of a channel runs at a time, and reads the encounter afresh, so the newest state stands.

        Those asked for meanwhile become one more. `insist` tries again what Discord has refused before.
        """
        asked = self._asked.setdefault(channel, _Refresh(Caller(asker.store_key, channel, user=0)))
        asked.insist |= insist
        if channel == asker.channel:
            asked.asker = asker
            asked.interaction = interaction
            asked.caller = asked.caller._replace(parent=asker.parent)
        await self._work_through(client, channel)

    def close(self) -> None:
        for retry in self._retries:
            retry.cancel()

    async def _work_through(self, client: discord.Client, channel: int) -> None:
        if channel in self._busy:
            return
        self._busy.add(channel)
        try:
            while asked := self._asked.pop(channel, None):
                try:
                    await self._update(client.get_partial_messageable(channel), asked)
                except (*DISCORD_ERRORS, Refusal) as error:
                    if is_passing(error) and asked.failures < len(RETRY_AFTER):
                        self._retry_later(client, channel, asked)
                        return
                    log.warning("A tracker is out of date until the next change: %s", error)
                except Exception:
                    log.exception("A tracker could not be refreshed")  # the command itself is done, and answered
        finally:
            self._busy.discard(channel)

    def _retry_later(self, client: discord.Client, channel: int, failed: _Refresh) -> None:
        """The refresh stays asked for, so the next change in that channel takes it up sooner."""
        if newer := self._asked.get(channel):
            failed.insist |= newer.insist
            if newer.asker:
                failed.caller, failed.asker, failed.interaction = newer.caller, newer.asker, newer.interaction
        self._asked[channel] = failed
        wait = RETRY_AFTER[failed.failures]
        failed.failures += 1

        async def retry() -> None:
            await asyncio.sleep(wait)
            await self._work_through(client, channel)

        task = asyncio.create_task(retry())
        self._retries.add(task)
        task.add_done_callback(self._retries.discard)

    async def _update(self, channel: discord.PartialMessageable, asked: _Refresh) -> None:
        tracker, reply = await self._referee.look(asked.caller, wanted)
        if reply is None:
            if tracker.name:
                await self._retire(channel, asked.caller, tracker)
            return
        known = tracker.model_copy()
        try:
            await self._show(channel, asked, tracker, reply)
            await self._warn(asked, tracker)
        finally:
            if tracker != known:
                await self._referee.run(asked.caller, lambda session: remember(session, tracker))

    async def _show(self, channel: discord.PartialMessageable, asked: _Refresh, tracker: Tracker, reply: Reply) -> None:
        digest = hash(repr((tracker.name, reply)))
        if asked.insist:
            asked.needs_pin |= not tracker.may_pin
            tracker.may_post = tracker.may_pin = True
        if digest != self._shown.get(channel.id) or asked.insist:
            self._shown.pop(channel.id, None)
            message = await tracker_messages.painted(reply)
            # It is posted only for a command in its own channel: one from elsewhere would wake an archived thread.
            if await tracker_messages.edit(channel, tracker, message):
                self._shown[channel.id] = digest
            elif (
                asked.asker and tracker.may_post and await tracker_messages.post(channel, tracker, message, asked.nonce)
            ):
                asked.needs_pin = True
                if not asked.failures:  # or else Discord may have kept what an earlier try sent
                    self._shown[channel.id] = digest
        if asked.needs_pin and tracker.message and tracker.may_pin:
            await tracker_messages.pin(channel, tracker)

    async def _warn(self, asked: _Refresh, tracker: Tracker) -> None:
        """Tell a gamemaster what the tracker lacks, once in an encounter."""
        lacks = "post" if not tracker.may_post else "pin" if not tracker.may_pin else ""
        if lacks in ("", tracker.warned) or not (asked.asker and asked.interaction and asked.interaction.guild_id):
            return
        if await self._referee.look(asked.asker, lambda session: session.gm):
            advice = tracker_messages.advice(asked.interaction, tracker)
            await asked.interaction.followup.send(**await message_for(advice), ephemeral=True)
            tracker.warned = lacks

    async def _retire(self, channel: discord.PartialMessageable, caller: Caller, tracker: Tracker) -> None:
        self._shown.pop(channel.id, None)
        if await tracker_messages.edit(channel, tracker, _OVER) and tracker.may_pin:
            await tracker_messages.unpin(channel, tracker)
        await self._referee.run(caller, lambda session: remember(session, None))
