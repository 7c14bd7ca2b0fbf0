"""The `cloister` command."""

import argparse
import asyncio
import logging
from pathlib import Path


def main() -> int:
    parser = argparse.ArgumentParser(prog="cloister")
    parser.add_subparsers().add_parser("play").add_argument("--data", type=Path, default=Path("data"))
    folder = getattr(parser.parse_args(), "data", Path("data")) / "practice"
    folder.mkdir(parents=True, exist_ok=True)
    logging.basicConfig(level=logging.WARNING)
    from bot.practice.session import play

    return asyncio.run(play(folder))
