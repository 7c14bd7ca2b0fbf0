"""The `cloister` command. Each subcommand imports only what it needs, so that the small ones start at once."""

import asyncio
import io
import logging
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence

from bot import claims
from bot.arguments import parser
from bot.errors import SetupError
from bot.logs import start_logging
from bot.settings import HOW_TO_GET_A_TOKEN, Settings, no_token
from bot.shards import Shards
from bot.store import folder
from bot.upkeep.backups import backup, restore
from bot.upkeep.doctor import doctor
from bot.upkeep.inspection import check_sqlite

NEEDS_THE_OPERATOR = 2
"""The exit status when starting again would not help."""


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # for a console that cannot show every name
    args = parser().parse_args(argv)
    options = {"CLOISTER_DATA": args.data, "CLOISTER_SHARD_COUNT": args.shard_count, "CLOISTER_SHARDS": args.shards}
    try:
        return _COMMANDS[args.command](Settings.load(options), args)
    except SetupError as error:
        print(error, file=sys.stderr)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        print(f"Cannot use {error.filename or 'a file or port'}: {error.strerror or error}.", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    return NEEDS_THE_OPERATOR


def _run_or_play(settings: Settings, args: Namespace) -> int:
    if settings.token:
        return _run(settings, args)
    print(f"{no_token()} {HOW_TO_GET_A_TOKEN}\nMeanwhile, here is the practice table.\n", flush=True)
    return _play(settings, args)


def _run(settings: Settings, args: Namespace) -> int:
    check_sqlite()
    start_logging(logging.INFO, settings.checked_token())
    with claims.claim(settings.data_dir, settings.shards):
        from bot.service.run import run

        return asyncio.run(run(settings))


def _play(settings: Settings, args: Namespace) -> int:
    check_sqlite()
    data_dir = settings.data_dir / "practice"
    with claims.claim(data_dir, Shards()):
        from bot.practice.session import in_browser, in_terminal

        start_logging(logging.WARNING)  # not before: importing simcord makes a client, which warns about voice
        return asyncio.run(in_browser(data_dir, args.port) if args.web else in_terminal(data_dir))


def _health(settings: Settings, args: Namespace) -> int:
    running = claims.running(settings.data_dir)
    for shard, connected in running.items():
        print(f"{shard}: {'connected' if connected else 'not connected'}")
    if not running:
        print(f"No bot is running on {settings.data_dir}.")
    return int(not (running and all(running.values())))


def _restore(settings: Settings, args: Namespace) -> int:
    """Only options narrow a restore: settings that are meant for `run` must not quietly leave files out."""
    shards = Shards.parse(args.shard_count or "", args.shards or "")
    return restore(
        args.folder,
        settings.data_dir,
        lambda store_key: shards.serve(store_key) and args.server in (None, store_key.id),
    )


def _shards(settings: Settings, args: Namespace) -> int:
    shards = settings.shards
    for store_key in sorted(folder.store_keys(settings.data_dir), key=shards.owner):
        if not args.shards or shards.serve(store_key):
            print(f"{shards.owner(store_key)}\t{folder.path_of(settings.data_dir, store_key)}")
    return 0


_COMMANDS: dict[str | None, Callable[[Settings, Namespace], int]] = {
    None: _run_or_play,
    "run": _run,
    "play": _play,
    "doctor": lambda settings, args: doctor(settings),
    "health": _health,
    "backup": lambda settings, args: backup(settings.data_dir, args.folder),
    "restore": _restore,
    "shards": _shards,
}
