"""Stored models, loaded once per command and saved if they then differ."""

import secrets
from functools import cache
from typing import Any, ClassVar, Self, TypeVar

from pydantic import ValidationError

from rules.names import Catalog
from rules.plugin.model.parts import Model
from rules.referee.core.store import Address, DamagedRecord, Label, Record, Transaction
from rules.text import bold

T = TypeVar("T")

SERVER = ""
"""The scope of what belongs to no campaign."""


class Stored(Model):
    """A model with a record of its own. Its `name`, `owner` and `hidden`, if it has them, make its label."""

    kind: ClassVar[str]
    travels: ClassVar[bool] = True
    """Whether it goes with its campaign's export."""
    per_campaign: ClassVar[int | None] = None
    """How many of them an imported campaign may hold."""
    most_items: ClassVar[int] = 1000
    """The most that any one list or map in it may hold when it is imported, however deep in a `Part`."""
    most_characters: ClassVar[int] = 2**20
    """The longest that its JSON may be when it is imported."""

    noun: ClassVar[str] = ""
    """What `/undo` and `/redo` call it. They say nothing of a kind that has no noun."""
    container: ClassVar[bool] = False
    """Whether users know only what it holds, so that to them an empty one and none are the same."""

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if "kind" in vars(cls):
            KINDS[cls.kind] = cls

    def title(self) -> str:
        """How a sentence about it begins."""
        name = getattr(self, "name", "")
        return f"The {self.noun} {bold(name)}" if name else f"The {self.noun}"

    def restored(self, was: Self) -> list[str]:
        """Lines that say how it stands, now that `/undo` or `/redo` has changed it from `was`. Veil any secret."""
        return [f"{self.title()} is as it was."]

    @classmethod
    def from_record(cls, record: Record) -> Self:
        try:
            return cls.model_validate_json(record.body)
        except ValidationError as error:
            raise DamagedRecord(f"a record of the kind {cls.kind!r} cannot be read") from error

    def record(self) -> Record:
        body = self.model_dump_json(exclude_defaults=True)
        return Record(body, self._label("name", ""), self._label("owner", 0), self._label("hidden", False))

    def _label(self, name: str, default: T) -> T:
        """A field or a property, if it has one. pydantic is slow to say that an attribute is missing."""
        return getattr(self, name) if name in _attributes(type(self)) else default


@cache
def _attributes(kind: type[Stored]) -> set[str]:
    return {*kind.model_fields, *dir(kind)}


KINDS: dict[str, type[Stored]] = {}
S = TypeVar("S", bound=Stored)


def new_key() -> str:
    return secrets.token_hex(6)


class Ledger:
    """The models that one command has touched."""

    def __init__(self, transaction: Transaction) -> None:
        self.transaction = transaction
        self._stored: dict[Address, Record | None] = {}
        self._models: dict[Address, Any] = {}
        self._addresses: dict[int, Address] = {}

    def get(self, kind: type[S], scope: str, key: object) -> S | None:
        """The model, to read or to change in place."""
        where = (kind.kind, scope, str(key))  # equal to its address, and much quicker to make
        if where not in self._models:
            self._open(kind, Address(*where), self.transaction.get(Address(*where)))
        model: S | None = self._models[where]  # type: ignore[index]
        return model

    def read(self, kind: type[S], scope: str, key: object) -> S | None:
        """A copy that is never saved, which spares a large model the comparison."""
        record = self.transaction.get(Address(kind.kind, scope, str(key)))
        return None if record is None else kind.from_record(record)

    def all(self, kind: type[S], scope: str, owner: int | None = None) -> list[S]:
        """Those in the store that have not been removed since, oldest first."""
        records = self.transaction.records(kind.kind, scope, owner)
        wanted = [address for address in records if address.scope == scope]
        for address in wanted:
            if address not in self._models:
                self._open(kind, address, records[address])
        return [model for address in wanted if (model := self._models[address]) is not None]

    def labels(self, kind: type[Stored], scope: str) -> Catalog[Label]:
        """As they stood when the command began."""
        return self.transaction.labels(kind.kind, scope)

    def put(self, model: S, scope: str, key: object = None) -> S:
        """Add a model, or replace the one with this key."""
        self.place(Address(model.kind, scope, new_key() if key is None else str(key)), model)
        return model

    def remove(self, model: Stored) -> None:
        self.place(self.address(model), None)

    def place(self, address: Address, model: Stored | None) -> None:
        """Put a model at an address, or with None delete what is there."""
        self.transaction.breathe()
        if address not in self._stored:
            self._stored[address] = self.transaction.get(address)
        self._models[address] = model
        self._addresses[id(model)] = address

    def address(self, model: object) -> Address:
        return self._addresses[id(model)]

    def key(self, model: object) -> str:
        return self.address(model).key

    def holds(self, model: object) -> bool:
        address = self._addresses.get(id(model))
        return address is not None and self._models[address] is model

    def loaded(self, kind: type[S]) -> dict[str, S]:
        """Those that this command has loaded or added, and not removed, by key."""
        return {address.key: model for address, model in self._models.items() if isinstance(model, kind)}

    def added(self, kind: type[S]) -> list[S]:
        """Those that were not stored when this command began."""
        new = (model for address, model in self._models.items() if self._stored[address] is None)
        return [model for model in new if isinstance(model, kind)]

    def has_opened(self, address: Address) -> bool:
        return address in self._models

    def opened(self, kind: type[Stored]) -> set[str]:
        """The keys of those that this command has loaded."""
        return {address.key for address in self._models if address.kind == kind.kind}

    def changed(self) -> dict[Address, Record | None]:
        """The records to write, with None for those to delete."""
        changed = {}
        for address, model in self._models.items():
            self.transaction.breathe()
            record = None if model is None else model.record()
            stored = self._stored[address]
            if record == stored:
                continue
            # An older version may have spelt the same thing differently, and merely reading that is no change.
            if record and stored and record == model.model_validate_json(stored.body).record():
                continue
            changed[address] = record
        return changed

    def _open(self, kind: type[Stored], address: Address, record: Record | None) -> None:
        self._stored[address] = record
        self.place(address, None if record is None else kind.from_record(record))
