"""Playing lines against the real bot. The terminal, the browser and the tests all sit at this table."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any, cast

import simcord
from simcord import InteractionResult, MemberActor, ResponseMessage, UserHandle

from bot.client import Cloister
from bot.practice import commands
from bot.practice.forms import Form
from bot.practice.lines import Line, TableError, read_line, read_pairs, unknown
from bot.practice.reply import Reply, components_of, is_button, label_of
from bot.practice.values import matching, option_value, pick_several
from bot.practice.world import DM, FIRST_CHANNEL, SEATS, FastSettlingEnv, World
from rules.text import quote

ACTION_TIMEOUT = 120.0
"""Seconds that the bot may take over one action."""


@asynccontextmanager
async def open_table(data_dir: Path, make_bot: Callable[[Path], Cloister] = Cloister) -> AsyncIterator["Table"]:
    bot = make_bot(data_dir)
    env = FastSettlingEnv(bot, settle_timeout=ACTION_TIMEOUT)
    await env.start()
    try:
        table = Table(World(env), bot)
        await env.settle()
        yield table
    finally:
        await env.shutdown()
        await cast(Cloister, env.bot).store.close()


class Table:
    def __init__(self, world: World, bot: Cloister) -> None:
        self.world = world
        self.bot = bot
        self.commands = commands.index(world.commands())
        self.seat = SEATS[0]
        """Who acts when a line names nobody: whoever was named last."""
        self.place = FIRST_CHANNEL
        """Where they act when a line names no place. A line that holds only a place moves it."""
        self.forms: dict[str, Form] = {}
        """What each seat has open."""
        self._chosen: dict[tuple[str, int, str], list[str]] = {}
        """What each seat's menus still show, by seat, message and menu."""

    async def play(self, text: str, /, **options: object) -> Reply | None:
        """Act out one line, with any further options ready made. None means that it asked nothing of the bot."""
        line = read_line(text)
        self.seat = line.seat or self.seat
        verb, _, rest = line.action.strip().partition(" ")
        if verb.startswith("/"):
            return await self._command(line, options)
        match verb.lower():
            case "":
                self.place = line.place or self.place
                return None
            case "press":
                return await self.press(self.seat, rest.strip().strip('"[]'), place=line.place)
            case "choose":
                return await self.choose(self.seat, rest.strip().strip('"'), place=line.place)
            case "submit":
                keys = self._form(self.seat).keys
                return await self.submit(self.seat, read_pairs(rest, keys, first=next(iter(keys))))
        raise TableError(f"{quote(verb)} is not an action. Start with /command, press, choose or submit.")

    async def press(self, seat: str, label: str, on: Reply | None = None, place: str = "") -> Reply:
        """Press a button on a reply, or on the newest message that has one so labelled."""
        seen: list[str] = []
        for message in self._messages(seat, on, place):
            buttons = [(label_of(item), item) for item in components_of(message) if is_button(item)]
            usable = [item for item in matching(label, buttons) if "custom_id" in item and not item.get("disabled")]
            if len(usable) > 1:
                raise TableError(f"{quote(label)} could be several buttons. Type more of its label.")
            if usable:
                return await self.click(seat, message, usable[0]["custom_id"])
            seen += [name for name, item in buttons if not item.get("disabled")]
        raise TableError(unknown(f"button that @{seat} can press called", label, list(dict.fromkeys(seen))))

    async def choose(self, seat: str, labels: str, on: Reply | None = None, place: str = "") -> Reply:
        """Choose from a reply's menu, or from the newest menu that offers these."""
        errors = []
        for message in self._messages(seat, on, place):
            for menu in (item for item in components_of(message) if item.get("options")):
                try:
                    values = pick_several(labels, menu["options"])
                except TableError as error:
                    errors.append(error)
                    continue
                return await self.select(seat, message, menu["custom_id"], values)
        raise errors[0] if errors else TableError(f"@{seat} can see no menu.")

    async def submit(self, seat: str, answers: Mapping[str, str]) -> Reply:
        form = self._form(seat)
        actor = self._actor(seat, in_dm=form.in_dm)
        return await self._act(actor, actor.submit_modal(form.opened_by, form.filled(answers)))

    async def suggest(self, text: str) -> list[dict[str, Any]]:
        """What autocomplete offers for the last option of a half-typed line."""
        line = read_line(text)
        command, rest = commands.find(self.commands, line.action)
        if not (typed := command.read(rest)):
            raise TableError("Name an option to complete.")
        focus, value = typed.popitem()
        filled = {name: option_value(command.options[name], typed[name], self.world) for name in typed if typed[name]}
        with _as_table_errors():
            actor, channel = self._where(line)
            choices: list[dict[str, Any]] = await actor.autocomplete(*channel, command.name, focus, value, **filled)
        return choices

    async def restart(self) -> None:
        """Replace the bot with a new one on the same data. The messages stay."""
        await self.bot.store.close()
        self.bot = type(self.bot)(self.bot.store.data_dir)
        await self.world.env.restart_bot(self.bot)

    async def click(self, seat: str, message: ResponseMessage, button: str) -> Reply:
        actor = self._actor(seat, in_dm=self.world.is_dm(message.channel_id))
        return await self._act(actor, actor.click(message, custom_id=button))

    async def select(self, seat: str, message: ResponseMessage, menu: str, values: list[str]) -> Reply:
        """As in Discord, a menu keeps its choice until its message is updated, and does not send it twice."""
        if self._chosen.get((seat, message.id, menu)) == values:
            raise TableError("That is still chosen in the menu, so Discord would send nothing.")
        self._chosen[seat, message.id, menu] = values
        actor = self._actor(seat, in_dm=self.world.is_dm(message.channel_id))
        before = Reply.read(message, self.world)
        reply = await self._act(actor, actor.select(message, values, custom_id=menu))
        if reply.message is None or reply.message.id != message.id:
            return reply
        self._chosen = {key: shown for key, shown in self._chosen.items() if key[1] != message.id}
        if not reply.more or reply.text != before.text:
            return reply
        answer, *rest = reply.more  # the update only reset the menu
        answer.more = rest
        return answer

    async def _command(self, line: Line, ready: Mapping[str, object]) -> Reply:
        command, rest = commands.find(self.commands, line.action)
        typed = command.read(rest)
        options = {name: option_value(command.options[name], text, self.world) for name, text in typed.items()}
        actor, channel = self._where(line)
        return await self._act(actor, actor.slash(*channel, command.name, **options, **ready))

    def _where(self, line: Line) -> tuple[Any, tuple[Any, ...]]:
        """Who acts, and the channel argument that simcord takes from a member but not in a DM."""
        seat, place = line.seat or self.seat, line.place or self.place
        if place == DM:
            self.world.dm(seat)
            return self.world.seat(seat).user, ()
        return self.world.seat(seat), (self.world.place(place),)

    def _actor(self, seat: str, *, in_dm: bool) -> MemberActor | UserHandle:
        member = self.world.seat(seat)
        return member.user if in_dm else member

    def _form(self, seat: str) -> Form:
        if seat not in self.forms:
            raise TableError(f"@{seat} has no form open.")
        return self.forms[seat]

    def _messages(self, seat: str, on: Reply | None, place: str) -> list[ResponseMessage]:
        """Those that a seat can see, newest first."""
        messages = self.world.messages()[::-1]
        if on is not None:
            wanted = {reply.message.id for reply in (on, *on.more) if reply.message}
            messages = [message for message in messages if message.id in wanted]
        if place:
            channel = self.world.dm(seat) if place == DM else self.world.place(place)
            messages = [message for message in messages if message.channel_id == channel.id]
        return [message for message in messages if self.world.can_see(seat, message)]

    async def _act(self, actor: MemberActor | UserHandle, action: Awaitable[InteractionResult]) -> Reply:
        before = {message.id for message in self.world.messages()}
        with _as_table_errors():
            result = await action
        self.forms.pop(actor.name, None)
        if form := Form.read(result, in_dm=isinstance(actor, UserHandle)):
            self.forms[actor.name] = form
            return Reply(form=form)
        first = [result.response] if result.response else []
        before.update(message.id for message in first)
        sent = first + [message for message in self.world.messages() if message.id not in before]
        reply, *more = [Reply.read(message, self.world) for message in sent] or [Reply()]
        reply.more, reply.answered = more, result.acknowledged
        return reply


@contextmanager
def _as_table_errors() -> Iterator[None]:
    """Report what Discord's client would not send as a mistake in the line."""
    try:
        yield
    except simcord.SetupError as error:
        raise TableError(f"{error}.") from None
