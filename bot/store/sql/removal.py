"""Taking things out of a file for good: a user, old history, and pictures that nothing can reach."""

import logging
import re
import sqlite3
from collections.abc import Collection

from bot.store.sql import statements as sql
from bot.store.sql.texts import BODIES, CHANGES
from rules.referee.core import pictures
from rules.referee.core.store import Address, Record

log = logging.getLogger(__name__)


def erase(db: sqlite3.Connection, user: int, characters: Collection[str]) -> None:
    """See `Transaction.erase`."""
    db.execute("PRAGMA secure_delete=ON")
    _forget_changes(db)
    db.execute(sql.ERASE_ACTOR, {"user": user})
    db.executemany(sql.ERASE_SUBJECT, [{"key": key} for key in characters])
    db.execute(sql.DROP_SUBJECT, {"key": str(user)})
    db.execute(sql.DROP_LOOSE_SUBJECTS)
    # The id as a whole number, which in JSON may follow an escape that ends in a digit.
    whole_id = re.compile(rf"(?:(?<![0-9])|(?<=\\u[0-9a-fA-F]{{4}})){user}(?![0-9])")
    BODIES.revise(db, lambda body: whole_id.sub("0", body) if str(user) in body else body)
    holding = sql.records(frozenset({"holding"}))
    for *fields, body, name, owner, hidden in db.execute(holding, {"holding": str(user)}).fetchall():
        address = Address(*fields)
        if address.key == str(user) or address.scope == f"@{user}":
            db.execute(sql.DELETE_RECORD, address._asdict())
        else:
            record = Record(whole_id.sub("0", body), whole_id.sub("0", name), 0 if owner == user else owner, hidden)
            db.execute(sql.PUT_RECORD, address._asdict() | record._asdict())


def trim(db: sqlite3.Connection, before: int, campaign: str | None) -> None:
    """See `Transaction.trim`."""
    _forget_changes(db)
    dropped = db.execute(sql.DROP_OLD_ENTRIES, {"before": before}).rowcount
    dropped += db.execute(sql.DROP_CAMPAIGN_ENTRIES, {"campaign": campaign}).rowcount
    if dropped:
        db.execute(sql.DROP_LOOSE_SUBJECTS)
        BODIES.revise(db, lambda body: body)


def drop_logs(db: sqlite3.Connection, campaigns: Collection[str]) -> None:
    """See `Transaction.drop_log`."""
    db.executemany(sql.DROP_CAMPAIGN_ENTRIES, [{"campaign": campaign} for campaign in campaigns])
    db.execute(sql.DROP_LOOSE_SUBJECTS)
    for texts in (BODIES, CHANGES):
        texts.revise(db, lambda text: text)


def free_pictures(db: sqlite3.Connection) -> None:
    """Delete the pictures that no record names, and that no undo or redo could bring back."""
    unwanted = {name for (name,) in db.execute(sql.PICTURES_PAST_UNDO)}
    if unwanted:
        for (body,) in db.execute(sql.BODIES_HOLDING, {"text": pictures.PREFIX}):
            unwanted -= pictures.named_in(body)
        db.executemany(sql.DROP_PICTURE, [{"name": name} for name in unwanted])


def compact(db: sqlite3.Connection) -> None:
    """Rewrite the file and empty its log, so that neither holds old pages. What was committed stands if this fails."""
    for statement in ("VACUUM", "PRAGMA wal_checkpoint(TRUNCATE)"):
        try:
            db.execute(statement).fetchall()
        except sqlite3.Error as error:
            log.warning("%s failed: %s", statement, error)


def _forget_changes(db: sqlite3.Connection) -> None:
    CHANGES.clear(db)
    db.execute(sql.CLEAR_PICTURE_USES)
    db.execute(sql.BAR_UNDO)
