"""Every query, built with SQLAlchemy Core on the models' tables and compiled once."""

from functools import cache
from typing import Any

from sqlalchemy import ClauseElement, Table, bindparam, case, delete, false, func, literal_column, or_, select, update
from sqlalchemy.dialects import sqlite
from sqlmodel import SQLModel

from bot.store.sql import models
from rules.referee.core.store import Address, Label, Record

_NAMED, _POSITIONAL = sqlite.dialect(paramstyle="named"), sqlite.dialect(paramstyle="qmark")


def compiled(statement: ClauseElement) -> str:
    return str(statement.compile(dialect=_NAMED))


def positional(statement: ClauseElement) -> str:
    """For what every commit runs. `sqlite3` gives up the interpreter's lock for each value that it binds by name."""
    return str(statement.compile(dialect=_POSITIONAL))


def _binds(*names: str) -> dict[str, Any]:
    return {name: bindparam(name) for name in names}


def _table(model: type[SQLModel]) -> Table:
    return SQLModel.metadata.tables[str(model.__tablename__)]


record = _table(models.RecordRow)
entry = _table(models.EntryRow)
subject = _table(models.SubjectRow)
body = _table(models.BodyRow)
body_bundle = _table(models.BodyBundleRow)
change = _table(models.ChangeRow)
change_bundle = _table(models.ChangeBundleRow)
picture = _table(models.PictureRow)
picture_use = _table(models.PictureUseRow)
reserved = _table(models.ReservedRow)

ENTRY_COLUMNS = tuple(entry.c.keys())

_at_address = [record.c[name] == bindparam(name) for name in Address._fields]
_of_kind = record.c.kind == bindparam("kind")

GET_RECORD = positional(select(*record.c[Record._fields]).where(*_at_address))
LABELS = compiled(
    select(*record.c[Label._fields]).where(_of_kind, record.c.scope == bindparam("scope")).order_by(record.c.id)
)
COUNT = compiled(select(func.count()).select_from(record).where(_of_kind))
_put = sqlite.insert(record).values(_binds(*Address._fields, *Record._fields)).inline()
PUT_RECORD = compiled(_put.on_conflict_do_update(Address._fields, set_={n: _put.excluded[n] for n in Record._fields}))
PUT_BODY = positional(update(record).where(*_at_address).values(_binds("body")))
DELETE_RECORD = compiled(delete(record).where(*_at_address))

GET_ENTRY = compiled(select(*entry.c[ENTRY_COLUMNS]).where(entry.c.id == bindparam("id")))
ADD_ENTRY = positional(entry.insert())
AMEND_ENTRY = compiled(
    update(entry).where(entry.c.id == bindparam("id")).values(_binds("visibility", "undoable", "undone"))
)
ADD_SUBJECT = positional(subject.insert())
NEWEST_ENTRY = compiled(select(func.max(entry.c.id)))
ENTRY_IDS = compiled(select(entry.c.id).where(entry.c.id.between(bindparam("first"), bindparam("last"))))

GET_PICTURE = compiled(select(picture.c.data).where(picture.c.name == bindparam("name")))
ALL_PICTURES = compiled(select(picture))
ADD_PICTURE = compiled(sqlite.insert(picture).on_conflict_do_nothing())
DROP_PICTURE = compiled(delete(picture).where(picture.c.name == bindparam("name")))
PICTURES_PAST_UNDO = compiled(select(picture.c.name).where(picture.c.name.not_in(select(picture_use.c.picture))))
ADD_PICTURE_USE = compiled(picture_use.insert())
DROP_PICTURE_USES = compiled(delete(picture_use).where(picture_use.c.entry == bindparam("entry")))
CLEAR_PICTURE_USES = compiled(delete(picture_use))

_first = select(record).limit(bindparam("rows")).offset(literal_column("0")).subquery()
_if_short = case((func.length(_first.c.body) <= bindparam("longest"), _first.c.body))
_packed = func.json_array(*_first.c[Address._fields], _if_short, *_first.c[Record._fields[1:]])
_outline = (func.max(entry.c.id), func.max(reserved.c.id), func.json_group_array(_packed))
OUTLINE = compiled(select(*(select(part).scalar_subquery() for part in _outline)))
"""The two highest ids and the first records, in one row: each row fetched has to win back the interpreter's lock."""
BYTES_USED = (
    "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
)
CLEAR_RESERVED = compiled(delete(reserved))
RESERVE = compiled(reserved.insert())

BAR_UNDO = compiled(update(entry).where(entry.c.undoable).values(undoable=false()))
ERASE_ACTOR = compiled(delete(entry).where(entry.c.actor == bindparam("user")))
ERASE_SUBJECT = compiled(
    delete(entry).where(entry.c.id.in_(select(subject.c.entry).where(subject.c.key == bindparam("key"))))
)
DROP_LOOSE_SUBJECTS = compiled(delete(subject).where(subject.c.entry.not_in(select(entry.c.id))))
DROP_SUBJECT = compiled(delete(subject).where(subject.c.key == bindparam("key")))
DROP_OLD_ENTRIES = compiled(delete(entry).where(entry.c.at < bindparam("before")))
DROP_CAMPAIGN_ENTRIES = compiled(delete(entry).where(entry.c.campaign == bindparam("campaign")))
BODIES_HOLDING = compiled(select(record.c.body).where(func.instr(record.c.body, bindparam("text"))))


@cache
def records(given: frozenset[str]) -> str:
    """Records that match the given ones of `kind`, `campaign`, `owner` and `holding`."""
    query = select(*record.c[(*Address._fields, *Record._fields)]).order_by(record.c.id)
    query = query.where(*(record.c[name] == bindparam(name) for name in ("kind", "owner") if name in given))
    if "campaign" in given:
        # "0" follows "/", so the range holds every scope that starts with "<campaign>/".
        campaign: Any = bindparam("campaign")
        first, beyond = (campaign.concat(literal_column(end)) for end in ("'/'", "'0'"))
        query = query.where((record.c.scope == campaign) | ((record.c.scope >= first) & (record.c.scope < beyond)))
    if "holding" in given:
        text: Any = bindparam("holding")
        inside = (func.instr(column, text) > literal_column("0") for column in record.c["body", "name"])
        query = query.where(or_(*inside, record.c.key == text, record.c.scope == literal_column("'@'").concat(text)))
    return compiled(query)


@cache
def entries(given: frozenset[str], undoable: bool | None) -> str:
    """Entries that match the given fields of a `Search`. `undoable` is spelt out, so that its index can serve."""
    query, order = select(*entry.c[ENTRY_COLUMNS]), entry.c.id
    if "character" in given:
        query = query.join_from(subject, entry, subject.c.entry == entry.c.id)
        query, order = query.where(subject.c.key == bindparam("character")), subject.c.entry
    query = query.where(*(entry.c[n] == bindparam(n) for n in ("campaign", "channel", "actor") if n in given))
    if undoable is not None:
        query = query.where(entry.c.undoable if undoable else ~entry.c.undoable)
    if "before" in given:
        query = query.where(order < bindparam("before"))
    if "after" in given:
        query = query.where(order > bindparam("after"))
    return compiled(query.order_by(order.desc()).limit(bindparam("limit")).offset(literal_column("0")))
