"""The bot's commands, as a line names them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from discord import AppCommandOptionType as Kind

from bot.practice.lines import TableError, read_pairs, unknown
from rules.text import listing

_NESTED = (Kind.subcommand.value, Kind.subcommand_group.value)


@dataclass(frozen=True)
class Command:
    name: str
    """With its groups: `campaign start`."""
    description: str
    options: dict[str, dict[str, Any]]

    def read(self, text: str) -> dict[str, str]:
        """The typed options. As in Discord, the first may go unnamed."""
        return read_pairs(text, self.options, first=next(iter(self.options), ""))


def index(registered: Iterable[dict[str, Any]]) -> dict[str, Command]:
    """Every slash command that can be run, by name."""
    return {leaf.name: leaf for root in registered if root["type"] == 1 for leaf in _leaves(root, root["name"])}


def find(commands: dict[str, Command], action: str) -> tuple[Command, str]:
    """The command that starts an action such as `/card draw way:upright`, and the text after its name."""
    words: list[str] = []
    for word in list(re.finditer(r"\S+", action[1:]))[:3]:
        words.append(word[0].lower())
        if (name := " ".join(words)) in commands:
            return commands[name], action[1 + word.end() :]
    group = f"/{words[0]} " if words else "/"
    if members := [f"/{name}" for name in commands if f"/{name}".startswith(group)]:
        raise TableError(f"Choose {listing(members, 'or')}." if words else "Type a command, such as /help.")
    raise TableError(unknown("command", group.strip(), {f"/{name.split()[0]}" for name in commands}))


def _leaves(node: dict[str, Any], name: str) -> Iterator[Command]:
    options = node.get("options") or []
    if not any(option["type"] in _NESTED for option in options):
        yield Command(name, node["description"], {option["name"]: option for option in options})
        return
    for child in options:
        yield from _leaves(child, f"{name} {child['name']}")
