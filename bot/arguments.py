"""The command line's grammar."""

from argparse import SUPPRESS, ArgumentParser
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

_DATA = "the data folder (default: CLOISTER_DATA, or ./data)"


def parser() -> ArgumentParser:
    root = ArgumentParser(
        prog="cloister",
        description="A Discord bot that referees five tabletop role-playing games.",
        epilog="With no command: run if DISCORD_TOKEN is set, or else play.",
    )
    root.add_argument("--version", action="version", version=f"cloister {_version()}")
    root.add_argument("--data", metavar="DIR", help=_DATA)
    root.set_defaults(shard_count=None, shards=None, web=False)
    commands = root.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, about: str, *, sharded: bool = False) -> ArgumentParser:
        sub = commands.add_parser(name, help=about, description=about)
        sub.add_argument("--data", metavar="DIR", default=SUPPRESS, help=_DATA)
        if sharded:
            sub.add_argument("--shard-count", metavar="N", help="how many shards the bot has, over all machines")
            sub.add_argument("--shards", metavar="LIST", help="which of them, such as 0-3 or 0,2 (default: all)")
        return sub

    command("run", "connect to Discord", sharded=True)
    play = command("play", "open the practice table: the real bot on a simulated Discord")
    play.add_argument("--web", action="store_true", help="in a browser instead of the terminal")
    play.add_argument("--port", type=int, default=0, help="the loopback port for --web (default: any free one)")
    command("doctor", "check the settings and every file", sharded=True)
    command("health", "exit with 0 if the bot is running and connected")
    backup = command("backup", "copy every server's file, even while the bot runs")
    backup.add_argument("folder", type=Path, help="a new or empty folder")
    restore = command("restore", "put a backup back, with the bot stopped", sharded=True)
    restore.add_argument("folder", type=Path, help="a folder that backup made")
    restore.add_argument("--server", type=int, metavar="ID", help="only this server or DM channel")
    command("shards", "list which shard owns each file", sharded=True)
    return root


def _version() -> str:
    try:
        return version("cloister")
    except PackageNotFoundError:
        return "(not installed)"
