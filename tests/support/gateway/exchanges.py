"""What the bot has said to an interaction."""

import asyncio
from dataclasses import dataclass, field


@dataclass
class Call:
    """One request that the bot made about an interaction: a callback, edit, followup or delete."""

    kind: str
    body: dict
    at: float
    files: list[bytes]
    notified: list[int] = field(default_factory=list)
    sent: object = None
    """The message that it made or changed."""

    @property
    def message(self):
        return self.body.get("data") or {} if self.kind == "callback" else self.body

    @property
    def embed(self):
        return (self.message.get("embeds") or [{}])[0]

    @property
    def fields(self):
        return {item["name"]: item["value"] for item in self.embed.get("fields", ())}

    @property
    def ephemeral(self):
        return bool(self.message.get("flags", 0) & 64)

    @property
    def is_answer(self):
        return bool(self.embed) or "choices" in self.message or "custom_id" in self.message


@dataclass
class Exchange:
    """An interaction, and all that the bot has said to it."""

    payload: dict
    sent_at: float = 0.0
    calls: list[Call] = field(default_factory=list)
    answer: asyncio.Future = field(default_factory=asyncio.Future)
    lost: bool = False
    """Discord has forgotten it, so every reply fails."""
    age: float = 0.0
    """Seconds that had gone when it reached the bot."""
    original: object = None

    @property
    def server(self):
        return int(self.payload.get("guild_id", 0))

    def accept(self, call):
        if call.is_answer and not self.answer.done():
            self.answer.set_result(call)
