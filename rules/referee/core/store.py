"""What the referee needs of storage: records, and a journal through which alone they change."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol, TypeVar

from rules.names import Catalog
from rules.referee.core import patches
from rules.referee.core.space import Space

T = TypeVar("T")

Visibility = Literal["public", "secret", "gm", "none"]
"""Who reads an entry in the log: everyone; its actor and the GM, with a stub for others; those two alone; nobody."""


class StoreKey(NamedTuple):
    """One file: a server's, or a DM channel's."""

    folder: Literal["guilds", "dms"]
    id: int


class Address(NamedTuple):
    kind: str
    scope: str
    """A campaign's key, `<campaign>/<channel>` for what belongs to one encounter, or empty for the server."""
    key: str


class Record(NamedTuple):
    """A stored document, with the little that is needed to list it unread."""

    body: str
    """JSON."""
    name: str = ""
    owner: int = 0
    hidden: bool = False


class Label(NamedTuple):
    """A record without its body."""

    key: str
    name: str
    owner: int
    hidden: bool


class Change(NamedTuple):
    """What an entry did to one record's body."""

    address: Address
    patch: patches.Patch

    @property
    def created(self) -> bool:
        return isinstance(self.patch, list) and self.patch[0] is None

    def inverse(self) -> "Change":
        return Change(self.address, patches.inverse(self.patch))

    def apply(self, body: str | None) -> str | None:
        """The body with this change made; None is no record. Raises `patches.Conflict` if it no longer fits."""
        return patches.apply(self.patch, body)


@dataclass(frozen=True, slots=True)
class Entry:
    id: int
    at: int
    """Seconds since 1970."""
    campaign: str
    """Empty outside a campaign."""
    channel: int
    actor: int
    character: str
    """The key of the character who acted, if any."""
    visibility: Visibility
    body: str
    """JSON that only the referee reads."""
    interaction: int | None = None
    """Unique, so that an interaction applies once."""
    undoable: bool = False
    """Cleared when the entry is undone or barred."""
    undone: bool = False
    in_story: bool = False
    """Whether to file it under `story_key` when it is added. It is not read back."""


def story_key(campaign: str) -> str:
    """As the `character` of a `Search`, it finds the entries that are part of this campaign's story."""
    return f"story/{campaign}"


@dataclass(frozen=True, slots=True)
class Search:
    """Which entries to fetch, newest first. None matches anything.

    Indexes serve a campaign, a character, and what is undoable in a channel. Each one slows every commit.
    """

    campaign: str | None = None
    channel: int | None = None
    actor: int | None = None
    character: str | None = None
    """Entries in which this character acted, or which changed a record with this key."""
    undoable: bool | None = None
    before: int | None = None
    after: int | None = None
    limit: int = 200


class AlreadyApplied(Exception):
    """The journal holds this interaction already."""


class DamagedRecord(Exception):
    """A stored record cannot be read. The store turns this into a refusal."""


class Transaction(Protocol):
    """Work on one file. Its writes take effect together when the work returns, and its reads do not see them."""

    def get(self, address: Address) -> Record | None: ...

    def labels(self, kind: str, scope: str) -> Catalog[Label]:
        """Oldest first, with `kind` as the catalog's noun. Kept between turns until one of them changes."""

    def derived(self, kind: str, scope: str, build: Callable[[Iterator[tuple[str, Record]]], T]) -> T:
        """What `build` makes of these keys and records, oldest first. Kept between turns until one of them changes."""

    def records(
        self, kind: str | None = None, campaign: str | None = None, owner: int | None = None, holding: str | None = None
    ) -> dict[Address, Record]:
        """Oldest first. `campaign` matches that scope and those of its encounters.

        `holding` is text in the body or name, or the whole key, or the user whose personal scope it is.
        """

    def count(self, kind: str) -> int:
        """Over all scopes."""

    def entry(self, entry_id: int) -> Entry | None: ...

    def entries(self, search: Search) -> list[Entry]: ...

    def changes(self, entry_id: int) -> list[Change]:
        """What an entry changed, if it was undoable. Undoing it keeps this; `erase` and `trim` do not."""

    def picture(self, name: str) -> bytes | None:
        """A stored picture, or one put in this transaction."""

    def space(self) -> Space:
        """As it was when the transaction began."""

    def breathe(self) -> None:
        """Let other servers have the event loop, if this transaction has held it for long. Call it in any long loop."""

    def next_id(self) -> int:
        """Reserves an id above that of every entry ever committed, erased ones included."""

    def journal(self, entry: Entry, changed: Mapping[Address, Record | None]) -> None:
        """Add an entry, and put or delete its records. If it is undoable, keep what changed in each."""

    def add_history(self, campaign: str, entries: Iterable[Entry], count: int) -> None:
        """Add a campaign's past entries, with new ids. They are read one at a time at the commit, on another thread."""

    def amend(self, entry: Entry) -> None:
        """Replace an entry's visibility, body, `undoable` and `undone`."""

    def put_picture(self, data: bytes) -> str:
        """Store a picture and return its name. It stays while a record, an undo or a redo has that name."""

    def abandon(self, entry_ids: Collection[int]) -> None:
        """These undone entries will never be redone, so free the pictures that only they name."""

    def trim(self, *, before: int = 0, campaign: str | None = None) -> None:
        """Free room: forget what every entry changed, and delete those before this time or of this campaign."""

    def drop_log(self, campaign: str) -> None:
        """Delete a campaign's entries, and what they changed. Other entries can still be undone."""

    def erase(self, user: int, characters: Collection[str]) -> None:
        """Leave no trace of someone in the journal, or in the file's free space.

        Entries that they made, or that a search for one of these characters finds, are deleted. Their id
        becomes 0 in the rest, and in every record; records keyed by it are deleted.
        What entries changed is forgotten, so no earlier entry is undoable.
        It comes after the transaction's other writes, and so takes its own entry too.
        """


class Store(Protocol):
    async def run(self, store_key: StoreKey, work: Callable[[Transaction], T], *, urgent: bool = False) -> T:
        """Call `work` in its turn, commit durably what it wrote, and only then return its result.

        `work` is plain synchronous code on the event loop; a read that must go to the disk suspends it
        (it runs in a greenlet), so other servers carry on. If it raises, nothing is written. A file that
        does not exist reads as empty, and is created by the first write. A file that cannot be used, or
        that has too much work waiting, raises a `Refusal`. When files must wait to be opened, an `urgent`
        call goes first; it never passes an earlier one at its own file.
        """
