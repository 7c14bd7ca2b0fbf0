"""The tables of a server's file. A change here needs a revision in `migrations/`."""

from sqlalchemy import Index, text
from sqlmodel import Field, SQLModel


class RecordRow(SQLModel, table=True):
    """A campaign, character, encounter, deck or table. `id` keeps the order in which they were made."""

    __tablename__ = "record"
    __table_args__ = (
        Index("record_by_address", "kind", "scope", "key", unique=True),
        Index("record_by_scope", "scope"),
        Index("record_by_owner", "owner"),
    )

    id: int = Field(primary_key=True)
    kind: str
    scope: str
    key: str
    name: str
    owner: int
    hidden: bool
    body: str


class EntryRow(SQLModel, table=True):
    """One roll or change in the journal. SQLite ends every index with `id`, so each is already in order."""

    __tablename__ = "entry"
    __table_args__ = (
        Index("entry_by_interaction", "interaction", unique=True),
        Index("entry_by_campaign", "campaign"),
        Index("entry_to_undo", "channel", "undoable", sqlite_where=text("undoable = 1")),
    )

    id: int = Field(primary_key=True)
    at: int
    campaign: str
    channel: int
    actor: int
    character: str
    visibility: str
    interaction: int | None
    undoable: bool
    undone: bool


class SubjectRow(SQLModel, table=True):
    """Finds entries by the character who acted or a record that changed.

    `entry` is not a foreign key, since that would need a second index, written at every roll.
    """

    __tablename__ = "subject"
    __table_args__ = ({"sqlite_with_rowid": False},)

    key: str = Field(primary_key=True)
    entry: int = Field(primary_key=True)


class _LooseText(SQLModel):
    """An entry's text that is not in a bundle: it is recent, amended or long."""

    entry: int = Field(primary_key=True, foreign_key="entry.id", ondelete="CASCADE")
    text: str


class _Bundle(SQLModel):
    """See `bot.store.sql.bundles`."""

    number: int = Field(primary_key=True)
    data: bytes


class BodyRow(_LooseText, table=True):
    __tablename__ = "body"


class BodyBundleRow(_Bundle, table=True):
    __tablename__ = "body_bundle"


class ChangeRow(_LooseText, table=True):
    __tablename__ = "change"


class ChangeBundleRow(_Bundle, table=True):
    __tablename__ = "change_bundle"


class PictureRow(SQLModel, table=True):
    """See `rules.referee.core.pictures`."""

    __tablename__ = "picture"

    name: str = Field(primary_key=True)
    data: bytes


class PictureUseRow(SQLModel, table=True):
    """A picture that undoing or redoing an entry would need."""

    __tablename__ = "picture_use"
    __table_args__ = ({"sqlite_with_rowid": False},)

    entry: int = Field(primary_key=True, foreign_key="entry.id", ondelete="CASCADE")
    picture: str = Field(primary_key=True)


class ReservedRow(SQLModel, table=True):
    """The highest id given out, where no entry bears it."""

    __tablename__ = "reserved"

    id: int = Field(primary_key=True)
