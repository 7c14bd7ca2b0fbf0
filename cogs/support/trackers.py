"""Keeps each encounter's pinned tracker current. Whatever Discord refuses, play goes on."""

import logging
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import discord

from cogs.support.messages import as_edit, message_for
from rules.errors import Refusal
from rules.referee.core.caller import Caller
from rules.referee.core.referee import Referee
from rules.referee.core.replies import Reply
from rules.referee.encounters.display.tracker import Tracker, remember, wanted
from rules.report import Report

log = logging.getLogger("cloister.trackers")

_OVER = Reply(Report("Tracker", ["This encounter is over."]))


@dataclass
class _Wish:
    caller: Caller
    here: bool = False
    """Whether the command was given in the tracker's own channel."""
    insist: bool = False


class Trackers:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._busy: set[int] = set()
        self._asked: dict[int, _Wish] = {}
        self._shown: dict[int, int] = {}
        """A digest of what each channel's tracker holds, to spare an edit that would change nothing."""

    async def refresh(self, client: discord.Client, asker: Caller, channel: int, *, insist: bool = False) -> None:
        """One refresh of a channel runs at a time, and reads the encounter afresh, so the newest state stands.

        Those asked for meanwhile become one more. `insist` tries again what Discord has refused before.
        """
        wish = self._asked.setdefault(channel, _Wish(Caller(asker.home, channel, user=0)))
        wish.insist |= insist
        if channel == asker.channel:
            wish.here, wish.caller = True, wish.caller._replace(parent=asker.parent)
        if channel in self._busy:
            return
        self._busy.add(channel)
        try:
            while asked := self._asked.pop(channel, None):
                try:
                    await self._update(client.get_partial_messageable(channel), asked)
                except (discord.HTTPException, OSError, Refusal) as error:
                    log.warning("A tracker is out of date until the next change: %s", error)
        finally:
            self._busy.discard(channel)

    async def _update(self, channel: discord.PartialMessageable, wish: _Wish) -> None:
        caller = wish.caller
        tracker, reply = await self._referee.look(caller, wanted)
        if reply is None:
            if tracker.name:
                await self._retire(channel, caller, tracker)
            return
        digest = hash(repr((tracker.name, reply)))
        if digest == self._shown.get(channel.id) and not wish.insist:
            return
        message, known = await message_for(reply), tracker.model_copy()
        tracker.may_post |= wish.insist
        if await _edited(channel, tracker, message):
            self._shown[channel.id] = digest
        elif wish.here and tracker.may_post:  # a post from elsewhere would wake an archived thread
            self._shown.pop(channel.id, None)
            await _post(channel, tracker, message)
            if tracker.message:
                self._shown[channel.id] = digest
        if tracker != known:
            await self._referee.run(caller, lambda session: remember(session, tracker))

    async def _retire(self, channel: discord.PartialMessageable, caller: Caller, tracker: Tracker) -> None:
        self._shown.pop(channel.id, None)
        await self._referee.run(caller, lambda session: remember(session, None))
        if await _edited(channel, tracker, await message_for(_OVER)) and tracker.may_pin:
            with suppress(discord.HTTPException):
                await channel.get_partial_message(tracker.message).unpin()


async def _edited(channel: discord.PartialMessageable, tracker: Tracker, message: dict[str, Any]) -> bool:
    if not tracker.message:
        return False
    try:
        await channel.get_partial_message(tracker.message).edit(**as_edit(message))
    except discord.HTTPException as error:
        if _passing(error):
            raise
        return False
    return True


async def _post(channel: discord.PartialMessageable, tracker: Tracker, message: dict[str, Any]) -> None:
    """A fresh tracker in the old one's place. What Discord refuses is noted, and not tried at every turn."""
    if tracker.message:
        with suppress(discord.HTTPException):
            await channel.get_partial_message(tracker.message).delete()
    try:
        sent = await channel.send(**message, silent=True)
    except discord.HTTPException as error:
        if _passing(error):
            raise
        tracker.message, tracker.may_post = 0, False
        return
    tracker.message = sent.id
    if tracker.may_pin:
        try:
            await sent.pin()
        except (discord.HTTPException, OSError):
            tracker.may_pin = False


def _passing(error: discord.HTTPException) -> bool:
    return error.status >= 500
