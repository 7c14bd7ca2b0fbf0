"""Where things are kept inside a data folder."""

import math
import os
from collections.abc import Iterator
from pathlib import Path

from rules.referee.core.store import StoreKey

SUFFIX = ".sqlite3"
LOGS = ("-wal", "-shm", "-journal")
COPIES = "copies"


def path_of(data_dir: Path, store_key: StoreKey) -> Path:
    return Path(name_of(data_dir, store_key))


def name_of(data_dir: Path, store_key: StoreKey) -> str:
    """The path as text, which is much quicker to make."""
    return f"{data_dir}/{store_key.folder}/{store_key.id}{SUFFIX}"


def store_keys(data_dir: Path) -> Iterator[StoreKey]:
    """Every server and DM that has a file."""
    for folder in ("guilds", "dms"):
        for path in sorted((data_dir / folder).glob(f"*{SUFFIX}")):
            if path.stem.isascii() and path.stem.isdigit():
                yield StoreKey(folder, int(path.stem))


def beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


def copy_path(path: Path, label: str) -> Path:
    """Where a file is kept as it was before an upgrade or a restore."""
    return path.parent.parent / COPIES / path.parent.name / f"{path.stem}.{label}{SUFFIX}"


def remove_copies(path: Path, made_before: float = math.inf) -> None:
    pattern = copy_path(path, "*")
    for copy in pattern.parent.glob(f"{pattern.name}*"):
        if copy.stat().st_mtime < made_before:
            copy.unlink()


def remove_logs(path: Path) -> None:
    """Delete what SQLite keeps beside a file. Left behind, it would be replayed into the next file of that name."""
    for ending in LOGS:
        beside(path, ending).unlink(missing_ok=True)


def remove(path: Path) -> None:
    path.unlink(missing_ok=True)
    remove_logs(path)
    remove_copies(path)


def make_folder(folder: Path) -> None:
    """Make a folder, and any missing above it, for this user alone."""
    if not folder.is_dir():
        make_folder(folder.parent)
        folder.mkdir(mode=0o700, exist_ok=True)
        sync_folder(folder.parent)


def settle(draft: Path, path: Path) -> None:
    """Give a finished file its name, so that a crash leaves all of it or none."""
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    draft.chmod(0o600)
    remove_logs(path)
    draft.replace(path)
    sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
