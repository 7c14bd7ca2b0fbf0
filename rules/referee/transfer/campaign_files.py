"""A whole campaign as one JSON file, compressed if it is large."""

import gzip
import json
import zlib
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, Field

from rules.errors import Refusal
from rules.games.registry import game_called
from rules.names import checked_name
from rules.referee.core.ledger import KINDS, Stored
from rules.referee.core.records import Campaign, Character
from rules.referee.core.store import Address, Entry, Record
from rules.referee.journal.entries import Note
from rules.referee.transfer.documents import MAX_NUMBER, blaming, check_format, cleaned, dump
from rules.referee.transfer.sheet_files import check_sheet
from rules.report import Report
from rules.text import code, quote
from rules.uploads.encodings import decode
from rules.uploads.text import read_json

MAX_BYTES, MAX_UNPACKED = 10 * 2**20, 40 * 2**20
COMPRESS_OVER = 2**20
MAX_ENTRIES = 50_000

_GZIP = b"\x1f\x8b"


class Kept(BaseModel):
    kind: str
    key: str = Field(pattern=r"^[^:/]{0,64}$")
    encounter: int | None = Field(None, ge=0, le=MAX_NUMBER)
    """The channel whose encounter it belongs to."""
    body: dict[str, Any]


class Logged(BaseModel):
    at: int = Field(ge=0, lt=2**35)
    actor: int = Field(ge=0, le=MAX_NUMBER)
    character: str = Field("", max_length=64)
    visibility: Literal["public", "secret", "gm"]
    undone: bool = False
    report: Report


class _Document(BaseModel):
    campaign: dict[str, Any]
    channel: int
    """Where it was exported."""
    records: list[Kept]
    log: list[Annotated[Logged, AfterValidator(lambda each: each)]] = Field(max_length=MAX_ENTRIES)
    """Oldest first. The step in Python lets other threads run between entries."""


@dataclass
class Archive:
    campaign: Campaign
    channel: int
    records: list[tuple[Kept, Stored]]
    log: list[Entry]
    """With no id, campaign or channel yet."""


def write_archive(campaign: Record, channel: int, records: dict[Address, Record], log: list[Entry]) -> bytes:
    kept = [
        {"kind": address.kind, "key": address.key, "body": json.loads(record.body)}
        | ({"encounter": int(address.scope.partition("/")[2])} if "/" in address.scope else {})
        for address, record in records.items()
    ]
    logged = (
        {name: getattr(entry, name) for name in Logged.model_fields if name != "report"}
        | {"report": json.loads(entry.body)["report"]}
        for entry in log
    )
    # Entry by entry, since one call for the whole log would keep the interpreter from every other server.
    lines = ",\n".join(json.dumps(each, ensure_ascii=False) for each in logged)
    opening = dump({"campaign": json.loads(campaign.body), "channel": channel, "records": kept}, None)
    return opening.removesuffix(b"}\n") + f', "log": [\n{lines}]}}\n'.encode()


def compressed(data: bytes) -> bytes:
    return gzip.compress(data, 6, mtime=0)


def read_archive(data: bytes) -> Archive:
    raw = read_json(decode(_unpacked(data) if data.startswith(_GZIP) else data))
    if not isinstance(raw, dict) or "campaign" not in raw:
        raise Refusal(f"That is not a campaign. Send the file that {code('/campaign export')} gave.")
    check_format(raw.get("format"))
    with blaming("That file"):
        document = _Document.model_validate(raw)
        campaign = Campaign.model_validate(cleaned(document.campaign))
        campaign.name, campaign.game = checked_name(campaign.name), game_called(campaign.game).id
    records = [(kept, _model(kept, number)) for number, kept in enumerate(document.records, 1)]
    return Archive(campaign, document.channel, records, [_entry(logged) for logged in document.log])


def _model(kept: Kept, number: int) -> Stored:
    with blaming(f"Record {number}"):
        if kept.kind not in KINDS or not KINDS[kept.kind].travels:
            raise Refusal(f"A campaign holds nothing called {quote(kept.kind)}. Export it again.")
        model = KINDS[kept.kind].model_validate(cleaned(kept.body))
        if isinstance(model, Character):
            check_sheet(model)
        return model


def _entry(logged: Logged) -> Entry:
    body = Note(replace(logged.report, thumbnail="")).dump().encode(errors="replace").decode()
    return Entry(0, logged.at, "", 0, logged.actor, logged.character, logged.visibility, body, undone=logged.undone)


def _unpacked(data: bytes) -> bytes:
    unpacker = zlib.decompressobj(wbits=31)
    try:
        unpacked = unpacker.decompress(data, MAX_UNPACKED + 1)
    except zlib.error:
        raise Refusal("That compressed file is damaged. Export the campaign again.") from None
    if len(unpacked) > MAX_UNPACKED:
        raise Refusal(f"That file unpacks to more than {MAX_UNPACKED // 2**20} MB. Export the campaign again.")
    return unpacked
