"""Reads a whole campaign from one JSON file, which may be compressed."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any, Literal

from pydantic import BaseModel, Field, field_validator

from rules.errors import Refusal
from rules.games.registry import game_called
from rules.names import checked_name
from rules.plugin.model.story import Beat
from rules.referee.core.ledger import KINDS, Stored
from rules.referee.core.records import Campaign, Character
from rules.referee.core.store import Entry
from rules.referee.journal.entries import Note
from rules.referee.story.marks import MOST_BEATS
from rules.referee.transfer.belongings import Belongings, read_npcs, read_tables
from rules.referee.transfer.documents import MAX_NUMBER, blaming, check_format, checked_size, cleaned
from rules.referee.transfer.packed_log import PackedLog
from rules.referee.transfer.picture_files import read_pictures
from rules.referee.transfer.sheet_files import check_sheet
from rules.report import Report
from rules.text import code, plural, quote
from rules.uploads.compressed import unpacked
from rules.uploads.encodings import open_text
from rules.uploads.json_stream import JsonStream

MAX_BYTES, MAX_UNPACKED = 10 * 2**20, 40 * 2**20
MAX_ENTRIES = 50_000
MAX_RECORDS, MAX_RECORD_VALUES, MAX_RECORDS_LENGTH = 10_000, 500_000, 20 * 2**20

_MAX_KEYS = 20
_MAX_LINES = 10_000
_MAX_LOG_LENGTH = 2 * MAX_UNPACKED
"""Characters. Defaults that a file leaves out make its entries longer once they are read."""
_NOT_A_CAMPAIGN = f"That is not a campaign. Send the file that {code('/campaign export')} gave."


class Kept(BaseModel):
    """A record, as the file holds it."""

    kind: str
    key: str = Field(pattern=r"^[^:/]{0,64}$")
    encounter: int | None = Field(None, ge=0, le=MAX_NUMBER)
    """The channel whose encounter it belongs to."""
    body: dict[str, Any]


class Logged(BaseModel):
    """A journal entry, as the file holds it."""

    at: int = Field(ge=0, lt=2**35)
    actor: int = Field(ge=0, le=MAX_NUMBER)
    character: str = Field("", max_length=64)
    visibility: Literal["public", "secret", "gm"]
    undone: bool = False
    report: Report
    story: list[Beat] = Field(default_factory=list, max_length=MOST_BEATS)

    @field_validator("report", mode="before")
    @classmethod
    def _not_endless(cls, report: Any) -> Any:
        for part in report.values() if isinstance(report, dict) else ():
            if isinstance(part, list | dict) and len(part) > _MAX_LINES:
                raise Refusal(f"It has more than {_MAX_LINES:,} lines. Export the campaign again.")
        return report


class _Heading(BaseModel):
    campaign: dict[str, Any]
    channel: int
    """Where it was exported."""


@dataclass
class Archive:
    campaign: Campaign
    channel: int
    records: list[tuple[Kept, Stored]]
    belongings: Belongings
    pictures: list[bytes]
    log: PackedLog
    """With no id, campaign or channel yet."""


def read_archive(data: bytes) -> Archive:
    """Each record and entry is checked as it is read, so a file is refused at its first fault."""
    stream = JsonStream(open_text(unpacked(data, MAX_UNPACKED)))
    if stream.peek() != "{":
        raise Refusal(_NOT_A_CAMPAIGN)
    found: dict[str, Any] = {}
    for count, key in enumerate(stream.keys()):
        if key in found or count > _MAX_KEYS:
            raise Refusal(_NOT_A_CAMPAIGN)
        if key == "records":
            found[key] = _read_records(stream)
        elif key == "pictures":
            found[key] = read_pictures(stream.items())
        elif key == "tables":
            found[key] = read_tables(stream.items())
        elif key == "npcs":
            found[key] = read_npcs(stream.items())
        elif key == "log":
            found[key] = _read_log(stream)
        elif key in ("format", *_Heading.model_fields):
            found[key] = stream.value()
        else:
            stream.value()
        if key == "format":
            check_format(found[key])
    stream.finish()
    if not {"campaign", "records", "log"} <= found.keys():
        raise Refusal(_NOT_A_CAMPAIGN)
    check_format(found.get("format"))
    with blaming("That file"):
        heading = _Heading.model_validate(found)
        campaign = Campaign.model_validate(cleaned(heading.campaign, Campaign.most_items))
        checked_size(campaign, Campaign.most_characters)
        campaign.name = checked_name(campaign.name)
        campaign.game = game_called(campaign.game).id
    belongings = Belongings(found.get("tables", []), found.get("npcs", []))
    return Archive(campaign, heading.channel, found["records"], belongings, found.get("pictures", []), found["log"])


def _read_records(stream: JsonStream) -> list[tuple[Kept, Stored]]:
    records = []
    size = 0
    counts = Counter[str]()
    most_pieces = stream.pieces + MAX_RECORD_VALUES
    for number, raw in enumerate(stream.items(), 1):
        with blaming(f"Record {number}"):
            kept = Kept.model_validate(raw)
            model = _model(kept)
            size += checked_size(model, model.most_characters)
        counts[model.kind] += 1
        if model.per_campaign is not None and counts[model.kind] > model.per_campaign:
            raise Refusal(f"A campaign holds {plural(model.per_campaign, model.noun or model.kind)}. Export it again.")
        if number > MAX_RECORDS or stream.pieces > most_pieces or size > MAX_RECORDS_LENGTH:
            limits = (
                f"{MAX_RECORDS:,} records, of {MAX_RECORD_VALUES:,} values and {MAX_RECORDS_LENGTH // 2**20} MB in all"
            )
            raise Refusal(f"A campaign's file holds {limits}. Delete what is not needed, and export it again.")
        kept.body = {}  # the model holds it
        records.append((kept, model))
    return records


def _model(kept: Kept) -> Stored:
    kind = KINDS.get(kept.kind)
    if kind is None or not kind.travels:
        raise Refusal(f"A campaign holds nothing called {quote(kept.kind)}. Export it again.")
    model = kind.model_validate(cleaned(kept.body, kind.most_items))
    if isinstance(model, Character):
        check_sheet(model)
    return model


def _read_log(stream: JsonStream) -> PackedLog:
    log = PackedLog()
    length = 0
    for number, raw in enumerate(stream.items(), 1):
        with blaming(f"Log entry {number}"):
            entry = _entry(Logged.model_validate(raw))
        length += len(entry.body)
        if number > MAX_ENTRIES or length > _MAX_LOG_LENGTH:
            raise Refusal(f"That log is longer than an export's, of {MAX_ENTRIES:,} entries at most. Export it again.")
        log.append(entry)
    return log


def _entry(logged: Logged) -> Entry:
    logged.report.thumbnail = ""
    body = Note(logged.report, story=logged.story).dump().encode(errors="replace").decode()
    entry = Entry(0, logged.at, "", 0, logged.actor, logged.character, logged.visibility, body, undone=logged.undone)
    return replace(entry, in_story=True) if logged.story else entry
