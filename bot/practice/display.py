"""Drawing replies in a terminal, and saving their files."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

import discord
from rich.console import Console, Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from bot.practice.forms import Form
from bot.practice.markup import styled, visible
from bot.practice.reply import Reply, is_button, label_of

WIDTH = 80


class Display:
    def __init__(self, console: Console, downloads: Path) -> None:
        self.console = console
        self._downloads = downloads

    def note(self, text: str, style: str = "dim") -> None:
        self.console.print(Text(visible(text), style), soft_wrap=True)

    def show(self, reply: Reply, seat: str) -> None:
        if reply.form:
            self.console.print(_form(reply.form), width=min(WIDTH, self.console.width))
        elif not reply.answered:
            self.note("The bot did not answer.", "red")
        for message in (reply, *reply.more):
            self._message(message, seat)

    def _message(self, reply: Reply, seat: str) -> None:
        if reply.content:
            self.console.print(styled(reply.content, reply.names))
        for embed in reply.embeds:
            self.console.print(_embed(embed, reply, seat), width=min(WIDTH, self.console.width))
        if buttons := [item for item in reply.components if is_button(item)]:
            self.console.print(Text("  ") + Text(" ").join(map(_button, buttons)))
        for menu in (item for item in reply.components if item.get("options")):
            labels = " | ".join(option["label"] for option in menu["options"])
            self.note(f"  {menu.get('placeholder') or 'Menu'} (choose): {labels}", "cyan")
        for name, data in reply.files.items():
            try:
                self.note(f"  Saved {self._save(name, data)}")
            except OSError as error:
                self.note(f"  Could not save {name}: {error.strerror}.", "red")

    def _save(self, name: str, data: bytes) -> Path:
        """Under its own name, numbered if another file has that."""
        self._downloads.mkdir(parents=True, exist_ok=True)
        first = self._downloads / Path(name).name
        paths = (first.with_stem(f"{first.stem}-{n}") if n > 1 else first for n in count(1))
        path = next(path for path in paths if not path.exists() or path.read_bytes() == data)
        path.write_bytes(data)
        return path


def _embed(embed: discord.Embed, reply: Reply, seat: str) -> Panel:
    return Panel(
        Group(*_parts(embed, reply.embed_names)),
        border_style=str(embed.colour or "white"),
        subtitle=Text(f"only @{seat} sees this") if reply.ephemeral else None,
        subtitle_align="right",
    )


def _parts(embed: discord.Embed, names: dict[int, str]) -> Iterator[RenderableType]:
    if embed.author.name:
        yield Text(visible(embed.author.name), "dim")
    if embed.title:
        yield Text.assemble(styled(embed.title, names), style="bold")
    if embed.description:
        yield styled(embed.description, names)
    if embed.fields:
        grid = Table.grid(padding=(0, 2))
        grid.add_column(style="bold", max_width=WIDTH // 3, overflow="fold")
        grid.add_column(overflow="fold")
        for field in embed.fields:
            grid.add_row(styled(field.name or "", names), styled(field.value or "", names))
        yield grid
    if embed.footer.text:
        yield Text(visible(embed.footer.text), "dim")


def _button(button: dict[str, Any]) -> Text:
    link = f" {button['url']}" if button.get("url") else ""
    return Text(visible(f"[{label_of(button)}{link}]"), "dim" if button.get("disabled") else "bold cyan")


def _form(form: Form) -> Panel:
    lines = [Text(visible(form.title), "bold")]
    for label, box in form.boxes.items():
        choices = " | ".join(option["label"] for option in box.get("options") or ())
        hint = choices or box.get("value") or box.get("placeholder") or ""
        lines.append(Text.assemble(visible(f"{label}  "), (visible(hint), "dim")))
    usage = " ".join(f'{key}:"…"' for key in form.keys)
    return Panel(Group(*lines, Text(visible(f"submit {usage}"), "cyan")), subtitle="form", subtitle_align="right")
