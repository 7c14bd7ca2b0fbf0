"""Cloister's process: settings, command line, client, store and practice table."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.client import Cloister


def create_bot(data_dir: Path) -> "Cloister":
    """The unstarted client. It reads no `.env`; on start-up it adds every cog and syncs its commands."""
    from bot.client import Cloister

    return Cloister(Path(data_dir))
