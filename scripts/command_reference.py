"""Writes docs/commands.md from the command tree. Run `python -m scripts.command_reference`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from discord import app_commands

from cogs.tree import all_commands, leaves
from rules.games.registry import GAMES

PAGE = Path(__file__).parent.parent / "docs" / "commands.md"

_HEAD = """# Command reference

Generated from the command tree by `python -m scripts.command_reference`. Options in **bold** are required.
An option with no description here is one of the common options.
"""
_COMMON = ("character", "game", "modifier", "rolled", "say", "secret", "share")

Command = app_commands.Command[Any, ..., Any]


def page() -> str:
    tops = sorted(all_commands(), key=lambda top: (top.name in GAMES, top.name))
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
    said = [option.description for each in commands for option in each.parameters if option.name == name]
    return max(said, key=said.count)


def _options(command: Command, common: dict[str, str]) -> Iterator[str]:
    plain = []
    for option in command.parameters:
        name = f"**`{option.name}`**" if option.required else f"`{option.name}`"
        if common.get(option.name) == option.description:
            plain.append(name)
        else:
            choices = f" ({', '.join(str(choice.value) for choice in option.choices)})" if option.choices else ""
            yield f"{name} {option.description}{choices}".replace("|", "\\|")
    if plain:
        yield " ".join(plain)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
