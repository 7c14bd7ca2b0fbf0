"""Completing a line at the prompt, with the bot's own autocomplete for values."""

import asyncio
import re
from collections.abc import AsyncGenerator, Iterable, Mapping
from typing import Any

from discord import AppCommandOptionType as Kind
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document

from bot.practice import commands
from bot.practice.lines import TableError, quoted, read_line
from bot.practice.reply import Reply
from bot.practice.table import Table
from bot.practice.world import ADMIN, DM

VERBS = {"press": "a button", "choose": "from a menu", "submit": "a form", "help": "with this table", "quit": ""}


class LineCompleter(Completer):
    def __init__(self, table: Table) -> None:
        self._table = table
        self.turn = asyncio.Lock()
        """simcord takes one action at a time, so a line waits for any suggestion under way."""

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        return ()

    async def get_completions_async(
        self, document: Document, complete_event: CompleteEvent
    ) -> AsyncGenerator[Completion, None]:
        try:
            async with self.turn:
                completions = await self.complete(document.text_before_cursor)
        except TableError:
            return
        for completion in completions:
            yield completion

    async def complete(self, text: str) -> list[Completion]:
        table, line, word = self._table, read_line(text), re.split(r"\s", text)[-1]
        if not line.action and word:
            seats = [f"@{name}" for name in (*table.world.seats, ADMIN)]
            return _starting(word, dict.fromkeys([*seats, *(f"#{name}" for name in (*table.world.places, DM))], ""))
        verb, space, rest = line.action.partition(" ")
        if space and verb in ("press", "choose"):
            seen = [m for m in table.world.messages()[-20:] if table.world.can_see(line.seat or table.seat, m)]
            replies = [Reply.read(message, table.world) for message in reversed(seen)]
            return _starting(rest, {x: "" for r in replies for x in (r.buttons if verb == "press" else r.choices)})
        known = {f"/{name}": command.description for name, command in table.commands.items()}
        if names := _starting(line.action, known | VERBS):
            return names
        command, rest = commands.find(table.commands, line.action)
        return await self._options(text, command, rest, word)

    async def _options(self, text: str, command: commands.Command, rest: str, word: str) -> list[Completion]:
        given = list(re.finditer(rf"(?<!\S)({'|'.join(map(re.escape, command.options))}):", rest))
        used = {match[1] for match in given}
        unused = {f"{name}:": option["description"] for name, option in command.options.items() if name not in used}
        if not given or not command.options:
            return _starting(word, unused)
        typed = rest[given[-1].end() :]
        if " " in typed and (typed.count('"') != 1) and (names := _starting(word, unused)):
            return names
        if typed.count('"') > 1:
            return []
        text = text.removesuffix(typed) + typed.lstrip('"')
        values = await self._values(text, command.options[given[-1][1]], typed.lstrip('"'))
        return [Completion(quoted(value), -len(typed), label) for value, label in values.items()]

    async def _values(self, text: str, option: Mapping[str, Any], typed: str) -> dict[str, str]:
        if option.get("autocomplete"):
            return {str(choice["value"]): choice["name"] for choice in await self._table.suggest(text)}
        paths = PathCompleter(expanduser=True).get_completions(Document(typed), CompleteEvent())
        by_kind: dict[Kind, Iterable[str]] = {
            Kind.boolean: ("true", "false"),
            Kind.user: self._table.world.seats,
            Kind.channel: self._table.world.places,
            Kind.attachment: (typed + path.text for path in paths),
        }
        values = [str(c["value"]) for c in option.get("choices") or ()] or by_kind.get(Kind(option["type"]), ())
        return {value: value for value in values if value.lower().startswith(typed.lower())}


def _starting(typed: str, described: Mapping[str, str]) -> list[Completion]:
    return [
        Completion(text, -len(typed), display_meta=about)
        for text, about in described.items()
        if text.lower().startswith(typed.lower())
    ]
