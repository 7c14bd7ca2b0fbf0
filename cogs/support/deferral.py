"""Discord allows three seconds for a first response. A deferral is one, and buys fifteen minutes."""

import asyncio

import discord

DEFER_AFTER = 2.0
SLOW_UPLINK = 100_000
"""Bytes a second. The three seconds run until the whole of an upload has arrived."""


class Deferral:
    """Defers an interaction unless it is about to be answered in time."""

    def __init__(self, interaction: discord.Interaction, age: float) -> None:
        self._interaction = interaction
        self._loop = asyncio.get_running_loop()
        self._due = self._loop.time() + DEFER_AFTER - age
        self._timer = self._loop.call_later(DEFER_AFTER - age, self._send)
        self._sending: asyncio.Task[object] | None = None
        self.private = True
        """Who sees the placeholder. Private until the command says otherwise, so that it gives nothing away."""

    @classmethod
    def of(cls, interaction: discord.Interaction, age: float = 0.0) -> "Deferral":
        """The interaction's own. The first call starts the clock, less the seconds that have already gone."""
        if "deferral" not in interaction.extras:
            interaction.extras["deferral"] = cls(interaction, age)
        deferral: Deferral = interaction.extras["deferral"]
        return deferral

    @property
    def is_sent(self) -> bool:
        return self._sending is not None

    def expect(self, *, private: bool) -> None:
        """Say who is likely to read the answer, unless it is too late for that."""
        if not self.is_sent:
            self.private = private

    async def now(self) -> None:
        """Defer at once. Raises `discord.HTTPException` if the interaction can no longer be answered."""
        self._send()
        await self.before_answer()

    async def before_answer(self, upload: int = 0) -> None:
        """Stop the clock, having deferred if that many bytes might not arrive in time."""
        self._timer.cancel()
        if upload and self._loop.time() + upload / SLOW_UPLINK > self._due:
            self._send()
        if self._sending:
            await self._sending

    def close(self) -> None:
        self._timer.cancel()
        self._interaction.extras.pop("deferral", None)

    def _send(self) -> None:
        """A control's deferral shows nothing, and leaves every kind of answer open but a form."""
        if not self._sending:
            thinking = self._interaction.message is None
            deferring = self._interaction.response.defer(ephemeral=self.private, thinking=thinking)
            self._sending = asyncio.create_task(deferring)
