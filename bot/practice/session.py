"""`cloister play`, in a terminal or a browser."""

import asyncio
import signal
import sys
import webbrowser
from contextlib import suppress
from pathlib import Path

import simcord
from rich.console import Console

from bot.decoding import lines_of
from bot.errors import SetupError
from bot.practice.display import Display
from bot.practice.table import open_table
from bot.practice.terminal import Terminal
from bot.practice.world import FIRST_CHANNEL, SEATS


async def in_terminal(data_dir: Path) -> int:
    async with open_table(data_dir) as table:
        terminal = Terminal(table, Display(Console(highlight=False), data_dir / "files"))
        if sys.stdin.isatty():
            await terminal.converse(data_dir / "history")
            return 0
        await terminal.run_script(lines_of(sys.stdin.buffer))
        return int(terminal.mistakes > 0)


async def in_browser(data_dir: Path, port: int) -> int:
    async with open_table(data_dir) as table:
        world = table.world
        try:
            async with world.preview(SEATS, world.place(FIRST_CHANNEL).id, layout="channel", port=port) as preview:
                with suppress(NotImplementedError):
                    asyncio.get_running_loop().add_signal_handler(
                        signal.SIGTERM, lambda: asyncio.ensure_future(preview.close())
                    )
                print(
                    f"The practice table is at {preview.url}\nType / in its message box. Ctrl+C closes it.", flush=True
                )
                if sys.stdout.isatty():
                    await asyncio.to_thread(webbrowser.open, preview.url)
                await preview.wait_closed()
        except simcord.SetupError as error:
            raise SetupError(
                f"The table could not open in a browser (scripts/run play --web installs what it needs): {error}"
            ) from None
    return 0
