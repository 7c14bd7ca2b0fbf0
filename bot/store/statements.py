"""Every query, built with SQLAlchemy Core on the models' tables and compiled once."""

from dataclasses import fields
from functools import cache
from typing import Any

from sqlalchemy import ClauseElement, bindparam, case, delete, false, func, literal_column, select, update
from sqlalchemy.dialects import sqlite
from sqlmodel import SQLModel

from bot.store import models
from rules.referee.core.store import Address, Entry, Label, Record

_DIALECT = sqlite.dialect(paramstyle="named")


def _sql(statement: ClauseElement) -> str:
    return str(statement.compile(dialect=_DIALECT))


def _binds(*names: str) -> dict[str, Any]:
    return {name: bindparam(name) for name in names}


record, entry, subject, snapshot, reserved = (
    SQLModel.metadata.tables[str(model.__tablename__)]
    for model in (models.RecordRow, models.EntryRow, models.SubjectRow, models.SnapshotRow, models.ReservedRow)
)

ENTRY_FIELDS = tuple(field.name for field in fields(Entry))

_at_address = [record.c[name] == bindparam(name) for name in Address._fields]
_of_kind = record.c.kind == bindparam("kind")

GET_RECORD = _sql(select(*record.c[Record._fields]).where(*_at_address))
LABELS = _sql(
    select(*record.c[Label._fields]).where(_of_kind, record.c.scope == bindparam("scope")).order_by(record.c.id)
)
COUNT = _sql(select(func.count()).select_from(record).where(_of_kind))
_put = sqlite.insert(record).values(_binds(*Address._fields, *Record._fields)).inline()
PUT_RECORD = _sql(_put.on_conflict_do_update(Address._fields, set_={n: _put.excluded[n] for n in Record._fields}))
PUT_BODY = _sql(update(record).where(*_at_address).values(_binds("body")))
DELETE_RECORD = _sql(delete(record).where(*_at_address))

GET_ENTRY = _sql(select(*entry.c[ENTRY_FIELDS]).where(entry.c.id == bindparam("id")))
ADD_ENTRY = _sql(entry.insert())
AMEND_ENTRY = _sql(
    update(entry).where(entry.c.id == bindparam("id")).values(_binds("visibility", "body", "undoable", "undone"))
)
ADD_SUBJECT = _sql(subject.insert())
ADD_SNAPSHOT = _sql(snapshot.insert())
GET_SNAPSHOT = _sql(select(snapshot.c.changes).where(snapshot.c.entry == bindparam("id")))

_first = select(record).limit(bindparam("rows")).offset(literal_column("0")).subquery()
_if_short = case((func.length(_first.c.body) <= bindparam("longest"), _first.c.body))
_packed = func.json_array(*_first.c[Address._fields], _if_short, *_first.c[Record._fields[1:]])
_outline = (func.max(entry.c.id), func.max(reserved.c.id), func.json_group_array(_packed))
OUTLINE = _sql(select(*(select(part).scalar_subquery() for part in _outline)))
"""The two highest ids and the first records, in one row: each row fetched has to win back the interpreter's lock."""
CLEAR_RESERVED = _sql(delete(reserved))
RESERVE = _sql(reserved.insert())

DROP_SNAPSHOTS = _sql(delete(snapshot))
BAR_UNDO = _sql(update(entry).where(entry.c.undoable).values(undoable=false()))
ERASE_ACTOR = _sql(delete(entry).where(entry.c.actor == bindparam("user")))
ERASE_SUBJECT = _sql(
    delete(entry).where(entry.c.id.in_(select(subject.c.entry).where(subject.c.key == bindparam("key"))))
)
DROP_LOOSE_SUBJECTS = _sql(delete(subject).where(subject.c.entry.not_in(select(entry.c.id))))
BODIES_HOLDING = _sql(select(entry.c.id, entry.c.body).where(func.instr(entry.c.body, bindparam("text"))))
REWRITE_BODY = _sql(update(entry).where(entry.c.id == bindparam("id")).values(_binds("body")))


@cache
def records(given: frozenset[str]) -> str:
    """Records that match the given ones of `kind`, `campaign` and `owner`."""
    query = select(*record.c[(*Address._fields, *Record._fields)]).order_by(record.c.id)
    query = query.where(*(record.c[name] == bindparam(name) for name in ("kind", "owner") if name in given))
    if "campaign" in given:
        # "0" follows "/", so the range holds every scope that starts with "<campaign>/".
        campaign: Any = bindparam("campaign")
        first, beyond = (campaign.concat(literal_column(end)) for end in ("'/'", "'0'"))
        query = query.where((record.c.scope == campaign) | ((record.c.scope >= first) & (record.c.scope < beyond)))
    return _sql(query)


@cache
def entries(given: frozenset[str], undoable: bool | None) -> str:
    """Entries that match the given fields of a `Search`. `undoable` is spelt out, so that its index can serve."""
    query, order = select(*entry.c[ENTRY_FIELDS]), entry.c.id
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
    return _sql(query.order_by(order.desc()).limit(bindparam("limit")).offset(literal_column("0")))
