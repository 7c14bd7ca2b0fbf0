"""Writes docs/commands.md from the command tree. Run `python -m scripts.command_reference`."""

import asyncio
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from discord import AppCommandType, app_commands

import cogs
from bot import create_bot
from cogs.support.cog import TopLevel, leaves
from rules.games.registry import GAMES

PAGE = Path(__file__).parent.parent / "docs" / "commands.md"

_HEAD = """# Command reference

Generated from the command tree by `python -m scripts.command_reference`. Options in **bold** are required.
An option with no description here is one of the common options.
"""
_COMMON = ("character", "game", "modifier", "rolled", "say", "secret", "share")

Command = app_commands.Command[Any, ..., Any]


async def all_commands() -> list[TopLevel]:
    with TemporaryDirectory() as folder:
        bot = create_bot(Path(folder))
        await cogs.setup(bot, bot.store)
        return list(bot.tree.get_commands(type=AppCommandType.chat_input))


def page() -> str:
    tops = sorted(asyncio.run(all_commands()), key=lambda top: (top.name in GAMES, top.name))
    every = [leaf for top in tops for leaf in leaves(top)]
    common = {name: _usual(every, name) for name in _COMMON}
    lines = [_HEAD, "## Common options", "", "| Option | Meaning |", "|---|---|"]
    lines += [f"| `{name}` | {about} |" for name, about in common.items()]
    alone = [top for top in tops if isinstance(top, app_commands.Command)]
    sections = {"Single commands": alone} | {f"/{top.name}": leaves(top) for top in tops if top not in alone}
    for heading, commands in sections.items():
        lines += ["", f"## {heading}", "", "| Command | Does | Options |", "|---|---|---|"]
        lines += [
            f"| `/{each.qualified_name}` | {each.description} | {'<br>'.join(_options(each, common))} |"
            for each in commands
        ]
    return "\n".join(lines) + "\n"


def _usual(commands: list[Command], name: str) -> str:
    said = [option.description for each in commands for option in each.parameters if option.display_name == name]
    return max(said, key=said.count)


def _options(command: Command, common: dict[str, str]) -> Iterator[str]:
    plain = []
    for option in command.parameters:
        name = f"**`{option.display_name}`**" if option.required else f"`{option.display_name}`"
        if common.get(option.display_name) == option.description:
            plain.append(name)
        else:
            choices = f" ({', '.join(str(choice.value) for choice in option.choices)})" if option.choices else ""
            yield f"{name} {option.description}{choices}".replace("|", "\\|")
    if plain:
        yield " ".join(plain)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
