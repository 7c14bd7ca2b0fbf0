"""The simulated server: its people and places. Only this module reaches into simcord's internals."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from hashlib import sha256
from typing import TYPE_CHECKING, Any

import discord
from simcord import ChannelHandle, Env, MemberActor, ResponseMessage

if TYPE_CHECKING:
    from simcord import Preview

SEATS = ("gm", "ann", "bob")
ADMIN = "admin"
"""The one seat with Manage Server."""
FIRST_CHANNEL = "general"
DM = "dm"

_PIN_NOTICE = discord.MessageType.pins_add.value


def id_of(name: str) -> int:
    """The same id at every run, so that saved data finds its owners and channels."""
    return 10**18 + int.from_bytes(sha256(name.encode()).digest()[:7], "big")


SERVER = id_of("server")


class FastSettlingEnv(Env):
    """Checks every 2 ms whether the bot has finished. simcord's own 50 ms would be most of an action's time."""

    async def _settle_internal(self, **options: Any) -> None:
        options["idle"] = 0.002
        await super()._settle_internal(**options)


class World:
    """Anyone who is named takes a seat, and any channel or thread that is named comes to exist."""

    def __init__(self, env: Env) -> None:
        self.env = env
        self._backend = env.backend
        # Ids are made from the clock, and the journal must never meet an interaction's id twice.
        self._backend.advance_clock(max(0.0, (datetime.now(UTC) - env.now()).total_seconds()))
        self._backend.bot_user.name = "Cloister"
        self.guild = env.create_guild("Practice table", id=SERVER)
        self.seats: dict[str, MemberActor] = {}
        self.places: dict[str, ChannelHandle] = {}
        self.names: dict[int, str] = {}
        """`@seat` or `#place`, by id."""
        self.place(FIRST_CHANNEL)
        for name in SEATS:
            self.seat(name)

    def seat(self, name: str) -> MemberActor:
        if name not in self.seats:
            with self._with_fixed_id(f"@{name}"):
                user = self.env.create_user(name)
            rights = discord.Permissions(manage_guild=True)
            roles = [self.guild.create_role("Admin", permissions=rights)] if name == ADMIN else []
            self.seats[name] = self.guild.add_member(user, roles=roles)
        return self.seats[name]

    def place(self, name: str) -> ChannelHandle:
        """A channel, or a thread named `channel/thread`."""
        if name not in self.places:
            parent, _, thread = name.partition("/")
            if thread:
                self.places[name] = self._thread(self.place(parent or FIRST_CHANNEL), thread, f"#{name}")
            else:
                with self._with_fixed_id(f"#{name}"):
                    self.places[name] = self.guild.create_text_channel(name)
        return self.places[name]

    def dm(self, seat: str) -> ChannelHandle:
        user = self.seat(seat).user
        with self._with_fixed_id(f"#{DM} of @{seat}"):
            return user.dm_channel

    def commands(self) -> list[dict[str, Any]]:
        """The commands as the bot has registered them."""
        return list(self._backend.commands.get(None, {}).values())

    def messages(self) -> list[ResponseMessage]:
        """All that the bot has sent and not deleted, oldest first."""
        sent = (message for channel in self._backend.messages.values() for message in channel.values())
        own = (m for m in sent if m.author_id == self._backend.bot_user.id and m.type != _PIN_NOTICE)
        return [ResponseMessage(self.env, message) for message in sorted(own, key=lambda message: message.id)]

    def can_see(self, seat: str, message: ResponseMessage) -> bool:
        user = self.seat(seat).id
        channel = self._backend.get_channel(message.channel_id)
        here = channel.guild_id is not None or user in channel.recipient_ids
        return here and self._backend.get_message(channel.id, message.id).visible_to(user)

    def is_dm(self, channel: int) -> bool:
        return self._backend.get_channel(channel).guild_id is None

    def files(self, message: ResponseMessage) -> dict[str, bytes]:
        attached = self._backend.get_message(message.channel_id, message.id).attachments
        return {file["filename"]: self._backend.cdn.get(file["url"]) or b"" for file in attached}

    def pings(self, message: ResponseMessage) -> list[str]:
        """Whom a message notifies. An edit notifies nobody, and a reply that follows a deferral is an edit."""
        sent = self._backend.get_message(message.channel_id, message.id)
        if sent.edited_timestamp:
            return []
        everyone = ["@everyone"] if sent.mention_everyone else []
        return everyone + [self.names.get(id_, f"@{id_}") for id_ in (*sent.ping_user_ids, *sent.ping_role_ids)]

    def preview(self, seats: Sequence[str], channel: int, **options: Any) -> "Preview":
        """simcord's page for a browser, to be entered with `async with`. A DM is shown to the first seat."""
        from simcord.preview._markdown import _FIELD_POLICIES

        for part in ("embed_description", "embed_field_value"):
            _FIELD_POLICIES[part]["mentions"] = True  # Discord shows channels there, and the page would show ids
        if self.is_dm(channel):
            return self.env.preview(self.dm(seats[0]), viewers=[self.seat(seats[0]).user], **options)
        place = self.place(self.names[channel].removeprefix("#"))
        return self.env.preview(place, viewers=[self.seat(name) for name in seats], **options)

    def _thread(self, parent: ChannelHandle, name: str, full_name: str) -> ChannelHandle:
        with self._with_fixed_id(full_name):
            thread = self._backend.create_thread(parent.id, name, self.seat(SEATS[0]).id, broadcast=False)
        self._backend.announce_thread_create(thread)
        return ChannelHandle(self.env, self.guild, thread)

    @contextmanager
    def _with_fixed_id(self, name: str) -> Iterator[None]:
        """Whatever simcord makes meanwhile gets its id from this name."""
        self.names[id_of(name)] = name
        vars(self._backend)["snowflake"] = lambda: id_of(name)
        try:
            yield
        finally:
            del vars(self._backend)["snowflake"]
