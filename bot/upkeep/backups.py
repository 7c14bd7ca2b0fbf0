"""`cloister backup` and `cloister restore`. A backup is a folder laid out like the data folder."""

import sys
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

from bot import claims
from bot.errors import SetupError
from bot.shards import Shards
from bot.store import folder, opening
from bot.store.faults import FILE_ERRORS
from bot.upkeep.inspection import described, fault_in, reading
from rules.referee.core.store import StoreKey
from rules.text import plural


def backup(data_dir: Path, target: Path) -> int:
    """Copy each file as it stands at one instant. One that cannot be read is reported, and the rest go on."""
    if not data_dir.is_dir():
        raise SetupError(f"There is no data folder at {data_dir}. Name it with --data or CLOISTER_DATA.")
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise SetupError(f"{target} is in use already. Name a new or empty folder for the backup.")
    folder.make_folder(target)
    store_keys = list(folder.store_keys(data_dir))
    failures = 0
    for store_key in store_keys:
        try:
            _copy(folder.path_of(data_dir, store_key), folder.path_of(target, store_key))
        except FILE_ERRORS as error:
            print(f"Not backed up: {folder.path_of(data_dir, store_key)} {described(error)}.", file=sys.stderr)
            failures += 1
    print(f"Backed up {plural(len(store_keys) - failures, 'file')} to {target}.")
    return int(failures > 0)


def restore(source: Path, data_dir: Path, wanted: Callable[[StoreKey], bool]) -> int:
    """Put back the wanted files, if all of them are sound. Whatever they replace is kept among the copies."""
    if source.resolve() == data_dir.resolve():
        raise SetupError(f"{source} is the data folder itself. Name a folder that cloister backup made.")
    if not (store_keys := list(filter(wanted, folder.store_keys(source)))):
        raise SetupError(f"{source} holds no file to restore. Name a folder that cloister backup made.")
    for store_key in store_keys:
        if fault := fault_in(folder.path_of(source, store_key)):
            raise SetupError(f"Nothing was restored: {folder.path_of(source, store_key)} {fault.partition(';')[0]}.")
    label = f"replaced-{datetime.now(UTC):%Y%m%dT%H%M%S%f}"
    with claims.claim(data_dir, Shards()):
        for done, store_key in enumerate(store_keys):
            path = folder.path_of(data_dir, store_key)
            try:
                _put_back(folder.path_of(source, store_key), path, label)
            except FILE_ERRORS as error:
                raise SetupError(f"Stopped after {plural(done, 'file')}: {path} {described(error)}.") from None
    print(f"Restored {plural(len(store_keys), 'file')} to {data_dir}. Any that were there are in {folder.COPIES}/.")
    return 0


def _copy(source: Path, target: Path) -> None:
    folder.make_folder(target.parent)
    with reading(source, scratch=target.parent) as db:
        opening.copy(db, target)


def _put_back(source: Path, path: Path, label: str) -> None:
    draft = folder.beside(path, ".restored")
    _copy(source, draft)
    kept = folder.copy_path(path, label)
    for ending in ("", *folder.LOGS):
        if folder.beside(path, ending).exists():
            folder.make_folder(kept.parent)
            folder.beside(path, ending).replace(folder.beside(kept, ending)).touch()
    folder.settle(draft, path)
