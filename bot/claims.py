"""Locks that keep two processes from serving one shard of one folder, and the pulse of those that hold them."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.errors import SetupError
from bot.shards import Shards
from bot.store.folder import make_folder

PULSE = 20
"""Seconds between a connected shard's signs of life."""


def shard_file(data_dir: Path, shards: Shards, shard: int, ending: str) -> Path:
    return data_dir / "run" / f"{shard}-of-{shards.count}{ending}"


@contextmanager
def claim(data_dir: Path, shards: Shards) -> Iterator[None]:
    """Hold these shards of a folder. The system lets go of them if the process dies."""
    make_folder(data_dir / "run")
    with ExitStack() as held:
        with _one_at_a_time(data_dir):
            for shard, count in _claimed(data_dir):
                if count != shards.count or shard in shards.ids:
                    raise SetupError(
                        f"Another Cloister is using {data_dir} as shard {shard} of {count}. Stop it first."
                    )
            for shard in shards.ids:
                held.enter_context(FileLock(shard_file(data_dir, shards, shard, ".lock")))
                shard_file(data_dir, shards, shard, ".pulse").unlink(missing_ok=True)
        yield


def running(data_dir: Path) -> dict[Shards, bool]:
    """Each shard that a process holds, and whether it has lately been connected to Discord."""
    if not (data_dir / "run").is_dir():
        return {}
    with _one_at_a_time(data_dir):
        claimed = [Shards(count, (shard,)) for shard, count in _claimed(data_dir)]
    pulses = {one: shard_file(data_dir, one, one.ids[0], ".pulse") for one in claimed}
    return {one: pulse.exists() and time.time() - pulse.stat().st_mtime < 4 * PULSE for one, pulse in pulses.items()}


def _one_at_a_time(data_dir: Path) -> FileLock:
    """Testing a lock takes it for a moment, which must not be mistaken for a claim."""
    return FileLock(data_dir / "run" / "claims.lock")


def _claimed(data_dir: Path) -> Iterator[tuple[int, int]]:
    for path in sorted((data_dir / "run").glob("*-of-*.lock")):
        try:
            with FileLock(path, timeout=0):
                pass
        except Timeout:
            shard, _, count = path.stem.split("-")
            yield int(shard), int(count)
