"""Fits a campaign's export into one file that Discord will send. It takes time: keep it off the event loop."""

from dataclasses import dataclass, replace

from rules.errors import Refusal
from rules.referee.core.space import MEGABYTE
from rules.referee.transfer.belongings import Belongings
from rules.referee.transfer.campaign_files import MAX_BYTES
from rules.referee.transfer.campaign_writer import Export
from rules.referee.transfer.packed_log import PackedLog

_COMPRESS_OVER = 2**20
_ENVELOPE = 2**15
"""Bytes left for the message that carries the file."""
_MARGIN = 0.97
"""A log's entries differ in size, so a shorter one aims a little under the room that there is."""


@dataclass(frozen=True)
class Packed:
    export: Export
    """What the file holds."""
    data: bytes
    suffix: str


def packed(whole: Export, limit: int) -> Packed:
    """Each try is measured. It gives up the pictures, then the oldest of the log, then tables and saved NPCs."""
    room = min(limit, MAX_BYTES) - _ENVELOPE
    file = _written(whole, room)
    if len(file.data) > room and whole.pictures:
        file = _written(replace(whole, pictures=[]), room)
    if len(file.data) <= room:
        return file
    least = len(replace(file.export, log=PackedLog()).compressed())
    if least <= room:
        return _with_less_log(file, least, room)
    if whole.belongings.tables or whole.belongings.npcs:
        return packed(replace(file.export, belongings=Belongings([], [])), limit)
    raise Refusal(
        f"Even with no log or pictures, this campaign packs to {least / MEGABYTE:.3g} MB, which is more "
        "than one file can hold. Delete notes, maps or characters that are not needed, and export it again."
    )


def _with_less_log(file: Packed, without_log: int, room: int) -> Packed:
    while len(file.data) > room:
        share = (room - without_log) / (len(file.data) - without_log)
        log = file.export.log
        file = _written(replace(file.export, log=log.first(int(len(log) * share * _MARGIN))), room)
    return file


def _written(export: Export, room: int) -> Packed:
    if export.is_within(min(room, _COMPRESS_OVER)):
        return Packed(export, export.plain(), "json")
    return Packed(export, export.compressed(), "gz")
