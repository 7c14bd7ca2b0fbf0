"""Writes a campaign's export, piece by piece. `campaign_files` reads it."""

import base64
import gzip
import io
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

from rules.referee.core.store import Address, Entry, Record
from rules.referee.transfer.belongings import Belongings
from rules.referee.transfer.campaign_files import Logged
from rules.referee.transfer.documents import dump
from rules.referee.transfer.packed_log import PackedLog

_FROM_BODY = ("report", "story")
_as_json = json.JSONEncoder(ensure_ascii=False).encode


@dataclass
class Export:
    campaign: Record
    channel: int
    records: dict[Address, Record]
    pictures: list[bytes]
    log: PackedLog
    """Newest first."""
    belongings: Belongings = field(default_factory=lambda: Belongings([], []))

    def is_within(self, size: int) -> bool:
        """Whether `plain` would be no larger."""
        return all(so_far <= size for so_far in accumulate(map(len, self._pieces())))

    def plain(self) -> bytes:
        return b"".join(self._pieces())

    def compressed(self) -> bytes:
        file = io.BytesIO()
        with gzip.GzipFile(fileobj=file, mode="wb", compresslevel=6, mtime=0) as packed:
            packed.writelines(self._pieces())
        return file.getvalue()

    def _pieces(self) -> Iterator[bytes]:
        yield dump({"campaign": json.loads(self.campaign.body), "channel": self.channel}, None).removesuffix(b"}\n")
        yield from _listed("records", (_kept(address, record) for address, record in self.records.items()))
        if tables := self.belongings.tables:
            yield from _listed("tables", (each.model_dump(mode="json", exclude_defaults=True) for each in tables))
        if npcs := self.belongings.npcs:
            yield from _listed("npcs", (each.model_dump(mode="json", exclude_defaults=True) for each in npcs))
        if self.pictures:
            yield from _listed("pictures", (base64.b64encode(data).decode() for data in self.pictures))
        yield from _listed("log", map(_logged, reversed(self.log)))
        yield b"}\n"


def _listed(key: str, values: Iterable[object]) -> Iterator[bytes]:
    """One more member of the document: a list, with a value to a line."""
    yield f', "{key}": ['.encode()
    separator = "\n"
    for value in values:
        yield (separator + _as_json(value)).encode()
        separator = ",\n"
    yield b"]"


def _kept(address: Address, record: Record) -> dict[str, Any]:
    kept = {"kind": address.kind, "key": address.key, "body": json.loads(record.body)}
    if channel := address.scope.partition("/")[2]:
        kept["encounter"] = int(channel)
    return kept


def _logged(entry: Entry) -> dict[str, Any]:
    body = json.loads(entry.body)
    logged = {name: getattr(entry, name) for name in Logged.model_fields if name not in _FROM_BODY}
    return logged | {name: body[name] for name in _FROM_BODY if name in body}
