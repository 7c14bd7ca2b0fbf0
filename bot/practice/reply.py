"""What the bot sent, as someone at the table reads it."""

from dataclasses import dataclass, field
from typing import Any, Self

import discord
from discord import ComponentType
from simcord import ResponseMessage

from bot.practice.forms import Form
from bot.practice.markup import styled, visible
from bot.practice.world import World

REFUSED = "Not done"
FAILED = "Something went wrong"


@dataclass(repr=False)
class Reply:
    """One message as it stood when it was read. Its strings have no Markdown; `content` and `embeds` are as sent."""

    message: ResponseMessage | None = None
    """None when the bot opened a form."""
    content: str = ""
    embeds: list[discord.Embed] = field(default_factory=list)
    components: list[dict[str, Any]] = field(default_factory=list)
    """Buttons and menus as Discord gets them."""
    files: dict[str, bytes] = field(default_factory=dict)
    pings: list[str] = field(default_factory=list)
    ephemeral: bool = False
    answered: bool = True
    form: Form | None = None
    more: list["Reply"] = field(default_factory=list)
    """Further messages that the same action brought."""
    names: dict[int, str] = field(default_factory=dict)

    @classmethod
    def read(cls, message: ResponseMessage, world: World) -> Self:
        return cls(
            message,
            message.content,
            message.embeds,
            components_of(message),
            world.files(message),
            world.pings(message),
            message.ephemeral,
            names=world.names,
        )

    @property
    def embed_names(self) -> dict[int, str]:
        """Channels alone. In an embed, Discord's client shows the id of a user whom it has not cached."""
        return {id_: name for id_, name in self.names.items() if name.startswith("#")}

    @property
    def title(self) -> str:
        return self._plain(self.embeds[0].title) if self.embeds else ""

    @property
    def description(self) -> str:
        return "\n".join(self._plain(embed.description) for embed in self.embeds if embed.description)

    @property
    def fields(self) -> dict[str, str]:
        """Each field's value by its name. Of two with one name, the first is kept."""
        fields: dict[str, str] = {}
        for embed in self.embeds:
            for item in embed.fields:
                fields.setdefault(self._plain(item.name), self._plain(item.value))
        return fields

    @property
    def footer(self) -> str:
        return "\n".join(visible(embed.footer.text) for embed in self.embeds if embed.footer.text)

    @property
    def text(self) -> str:
        """Every word of the message, in reading order."""
        parts = [styled(self.content, self.names).plain]
        for embed in self.embeds:
            parts += [visible(embed.author.name or ""), self._plain(embed.title), self._plain(embed.description)]
            parts += [f"{self._plain(item.name)}: {self._plain(item.value)}" for item in embed.fields]
            parts.append(visible(embed.footer.text or ""))
        return "\n".join(filter(None, parts))

    @property
    def buttons(self) -> list[str]:
        """The labels of the buttons that can be pressed."""
        return [label_of(item) for item in self.components if is_button(item) and not item.get("disabled")]

    @property
    def choices(self) -> list[str]:
        """The labels in its menus."""
        return [option["label"] for item in self.components for option in item.get("options") or ()]

    @property
    def refused(self) -> bool:
        return self.ephemeral and self.title == REFUSED

    @property
    def failed(self) -> bool:
        return self.title == FAILED

    def __repr__(self) -> str:
        return f"<Reply {self.form or self.text!r} buttons={self.buttons}{' ephemeral' if self.ephemeral else ''}>"

    def _plain(self, markdown: str | None) -> str:
        return styled(markdown or "", self.embed_names).plain


def components_of(message: ResponseMessage) -> list[dict[str, Any]]:
    return [item for row in message.components for item in row.get("components", ())]


def is_button(component: dict[str, Any]) -> bool:
    return bool(component["type"] == ComponentType.button.value)


def label_of(button: dict[str, Any]) -> str:
    return str(button.get("label") or button.get("emoji", {}).get("name", ""))
