"""`cloister doctor`: checks the settings and every file, without going online."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from bot import claims
from bot.errors import SetupError
from bot.settings import Settings, no_token
from bot.store import folder
from bot.upkeep.inspection import check_sqlite, fault_in
from rules.referee.core.space import Space
from rules.text import plural

Finding = tuple[Literal["ok", "note", "FAULT"], str]

LOW_SPACE = 100 * 2**20


def doctor(settings: Settings) -> int:
    faults = 0
    for check in (_token, _sqlite, _data_folder, _processes, _files):
        for grade, text in check(settings):
            print(f"{grade:<6}{text}")
            faults += grade == "FAULT"
    return int(faults > 0)


def _token(settings: Settings) -> Iterator[Finding]:
    if not settings.token:
        yield "note", f"{no_token()} Only the practice table will run."
        return
    try:
        settings.checked_token()
    except SetupError as error:
        yield "FAULT", str(error)
        return
    if settings.token.count(".") == 2:
        yield "ok", "DISCORD_TOKEN is set, and has the form of a bot's token."
    else:
        yield "note", "DISCORD_TOKEN lacks a token's two full stops. Is it the client secret or the public key?"
    if os.name == "posix" and Path(".env").is_file() and Path(".env").stat().st_mode & 0o077:
        yield "note", "Other users of this machine can read .env. Run: chmod 600 .env"


def _sqlite(settings: Settings) -> Iterator[Finding]:
    try:
        check_sqlite()
    except SetupError as error:
        yield "FAULT", str(error)
    else:
        yield "ok", f"SQLite is version {sqlite3.sqlite_version}."


def _data_folder(settings: Settings) -> Iterator[Finding]:
    data_dir = settings.data_dir.absolute()
    nearest = next(path for path in (data_dir, *data_dir.parents) if path.exists())
    if not nearest.is_dir() or not os.access(nearest, os.R_OK | os.W_OK | os.X_OK):
        yield "FAULT", f"This user cannot keep data in {nearest}. Change its owner, or set CLOISTER_DATA."
    elif nearest == data_dir:
        yield "ok", f"The data folder is {data_dir}."
    else:
        yield "note", f"The data folder, {data_dir}, does not exist yet."
    free = shutil.disk_usage(nearest).free
    yield "ok" if free > LOW_SPACE else "FAULT", f"Its disk has {free // 2**20:,} MiB free."


def _processes(settings: Settings) -> Iterator[Finding]:
    yield "ok", f"The settings are for {settings.shards}."
    for shard, connected in claims.running(settings.data_dir).items():
        yield "ok" if connected else "note", f"Running: {shard}, {'' if connected else 'not '}connected."


def _files(settings: Settings) -> Iterator[Finding]:
    store_keys = list(folder.store_keys(settings.data_dir))
    sound = 0
    for store_key in store_keys:
        path = folder.path_of(settings.data_dir, store_key)
        if fault := fault_in(path, thorough=True):
            yield "FAULT", f"{path} {fault}."
        elif not os.access(path, os.W_OK):
            yield "FAULT", f"{path} cannot be written by this user."
        else:
            sound += 1
            if (space := Space(path.stat().st_size, settings.quota)).full:
                yield "note", f"{path} takes {space}. CLOISTER_QUOTA_MB sets the quota."
    if others := sum(not settings.shards.serve(store_key) for store_key in store_keys):
        yield "note", f"Other shards own {plural(others, 'file')} here. cloister shards lists them."
    yield "ok" if sound == len(store_keys) else "note", f"Sound: {sound:,} of {plural(len(store_keys), 'file')}."
