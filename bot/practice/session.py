"""`cloister play`."""

import sys
from pathlib import Path

from charset_normalizer import from_bytes
from rich.console import Console

from bot.practice.display import Display
from bot.practice.table import open_table
from bot.practice.terminal import Terminal


async def play(folder: Path) -> int:
    """Sit at the table whose data is in `folder`, and return the exit status."""
    display = Display(Console(highlight=False), folder / "files")
    async with open_table(folder) as table:
        terminal = Terminal(table, display)
        if sys.stdin.isatty():
            await terminal.converse(folder / "history")
            return 0
        await terminal.run_script(read_script(sys.stdin.buffer.read()))
        return int(terminal.mistakes > 0)


def read_script(data: bytes) -> list[str]:
    """The lines of a script, however its editor saved it."""
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = str(from_bytes(data).best() or "")
    return text.splitlines()
