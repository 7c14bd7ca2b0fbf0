"""Why a file cannot be used, in words for the people at the table."""

import errno
import sqlite3

from rules.referee.core.store import DamagedRecord

_TELL = "Nothing has changed. Tell whoever runs the bot"

FULL = f"The bot's disk is full, so it cannot save. {_TELL} to free some space."
LOCKED = "Another program has locked the bot's file for this server. Nothing has changed. Try again in a moment."
DAMAGED = f"The bot's file for this server is damaged. {_TELL} to restore it from a backup."
NEWER = f"The bot's file for this server comes from a newer version of Cloister. {_TELL} to upgrade."
FAILED_UPGRADE = f"The bot's file for this server could not be upgraded. {_TELL} to read its log."
UNUSABLE = f"The bot cannot read or write its file for this server. {_TELL} to check the disk's space and permissions."
BUSY = "This server is busy: too many commands are waiting. Nothing has changed. Try again in a moment."
STOPPING = "The bot is restarting. Nothing has changed. Try again in a minute."

_BY_CODE = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_BUSY: LOCKED,
    sqlite3.SQLITE_LOCKED: LOCKED,
    sqlite3.SQLITE_PROTOCOL: LOCKED,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
    sqlite3.SQLITE_IOERR: UNUSABLE,
    sqlite3.SQLITE_CANTOPEN: UNUSABLE,
    sqlite3.SQLITE_READONLY: UNUSABLE,
    sqlite3.SQLITE_PERM: UNUSABLE,
}


class UnusableError(Exception):
    """A fault in a file that SQLite itself does not object to. Its message is one of those above."""


FILE_ERRORS = (sqlite3.Error, OSError, UnusableError)


def explain(error: BaseException) -> str | None:
    """What to tell a server about an error, or None if its file and disk are not to blame."""
    if isinstance(error, UnusableError):
        return str(error)
    if isinstance(error, DamagedRecord):
        return DAMAGED
    if isinstance(error, OSError):
        return FULL if error.errno in (errno.ENOSPC, errno.EDQUOT) else UNUSABLE
    if isinstance(error, sqlite3.Error):
        if str(error).startswith(("no such table", "no such column", "Could not decode")):
            return DAMAGED
        return _BY_CODE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    return None
