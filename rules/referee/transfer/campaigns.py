"""`/campaign export` and `/campaign import`."""

from collections import Counter
from dataclasses import dataclass

from rules.referee.campaigns.managing import establish
from rules.referee.core.ledger import KINDS
from rules.referee.core.records import Character, encounter_scope
from rules.referee.core.replies import File, Reply
from rules.referee.core.session import Session
from rules.referee.core.store import Record, Search
from rules.referee.journal.log import walk
from rules.referee.maps.records import BattleMap, SavedMap
from rules.referee.notes.records import CampaignNote
from rules.referee.transfer.belongings import Belongings, bring_in
from rules.referee.transfer.campaign_files import MAX_ENTRIES, MAX_UNPACKED, Archive, read_archive
from rules.referee.transfer.campaign_writer import Export
from rules.referee.transfer.packed_log import PackedLog
from rules.referee.transfer.packing import packed
from rules.referee.transfer.picture_files import Album, named_by, read_zipped
from rules.referee.transfer.picture_parts import export_pictures, import_pictures
from rules.referee.transfer.uses import Uses
from rules.report import Report
from rules.text import code, listing, mention, plural, shorten
from rules.uploads.text import ZIP

_ENTRY_OVERHEAD = 200
_LOG_ENDS_AT = MAX_UNPACKED * 0.6
"""Bytes. The rest is for pictures, tables and saved NPCs."""


@dataclass(frozen=True)
class Gathered:
    """All that an export could hold, before it is fitted into a file."""

    name: str
    whole: Export
    has_pictures_apart: bool
    has_older_log: bool
    left_out: list[str]
    """Tables and saved NPCs that are past an export's limits."""


def gather(session: Session) -> Gathered:
    campaign = session.need_gm("export the campaign")
    stored = session.transaction.records(campaign=session.campaign_key)
    records = {address: record for address, record in stored.items() if KINDS[address.kind].travels}
    uses = Uses(session)
    log, has_older_log = _log(session, uses, sum(len(record.body.encode()) for record in records.values()))
    belongings = uses.belongings()
    album = Album.of(session.transaction, [campaign.record(), *records.values(), *_portraits(belongings)])
    pictures = [] if album.left_out else album.pictures
    whole = Export(campaign.record(), session.caller.channel, records, pictures, log, belongings)
    return Gathered(campaign.name, whole, bool(album.left_out), has_older_log, uses.left_out)


def export(gathered: Gathered, limit: int) -> Reply:
    """`limit` is the largest file that Discord takes here. It takes time: keep it off the event loop."""
    whole = gathered.whole
    file = packed(whole, limit)
    held = file.export
    report = Report(f"{gathered.name}, exported")
    reply = Reply(report, private=True, files=[File(f"{gathered.name}.{file.suffix}", file.data)])
    if gathered.has_older_log or len(held.log) < len(whole.log):
        report.say(f"The log is too long to travel whole. {code('/log export:true')} gives the older part.")
    report.say(*_contents(Counter(address.kind for address in held.records), len(held.log), held.belongings))
    report.say("It holds NPCs and secrets, so keep it from the players.")
    left_out = list(gathered.left_out)
    if held.belongings is not whole.belongings:
        left_out += [table.name for table in whole.belongings.tables] + [npc.name for npc in whole.belongings.npcs]
    if left_out:
        report.say(f"It has no room for {shorten(listing(left_out), 300)}. {code('/table export')} moves a table.")
    if gathered.has_pictures_apart or len(held.pictures) < len(whole.pictures):
        report.say("Its pictures do not fit, and must go separately. Press Pictures, and keep those files too.")
        reply.controls.append(export_pictures.button("Pictures", 1, style="primary"))
    return reply


def read_import(data: bytes) -> Archive | list[bytes]:
    """A campaign, or a file of its pictures. It takes time: keep it off the event loop."""
    return read_zipped(data) if data.startswith(ZIP) else read_archive(data)


def import_file(session: Session, found: Archive | list[bytes]) -> Reply:
    return import_archive(session, found) if isinstance(found, Archive) else import_pictures(session, found)


def import_archive(session: Session, archive: Archive) -> Reply:
    """The encounter of the channel that exported it carries on here. Undo does not reach back past an import."""
    kinds = Counter(model.kind for _, model in archive.records)
    campaign = establish(session, archive.campaign)
    session.characters.check_room(kinds[Character.kind])
    key = session.campaign_key
    moved = {archive.channel: session.caller.channel}
    for kept, model in archive.records:
        if kept.encounter is None:
            session.ledger.put(model, key, kept.key)
        else:
            channel = moved.get(kept.encounter, kept.encounter)
            own_key = channel if kept.key == str(kept.encounter) else kept.key
            session.ledger.put(model, encounter_scope(key, channel), own_key)
    for picture in archive.pictures:
        session.transaction.put_picture(picture)
    session.transaction.add_history(key, archive.log, len(archive.log))
    session.log.undoable = False
    report = Report(f"{campaign.name} arrives", footer=session.game().name)
    report.say(_contents(kinds, len(archive.log), archive.belongings)[0])
    report.say(f"{mention(session.caller.user)} is the gamemaster.")
    asides = bring_in(session, archive.belongings)
    named = named_by([*(model.record() for _, model in archive.records), *_portraits(archive.belongings)])
    if missing := sum(not session.transaction.picture(name) for name in named):
        asides.append(f"It lacks {plural(missing, 'picture')}. Give each file of them to {code('/campaign import')}.")
    return Reply(report, then=[Reply(Report("For the gamemaster", asides), private=True)] if asides else [])


def _portraits(belongings: Belongings) -> list[Record]:
    return [Record(sheet.portrait) for sheet in belongings.npcs]


def _log(session: Session, uses: Uses, size: int) -> tuple[PackedLog, bool]:
    """The newest entries that fit after `size` bytes of records, and whether there are older ones."""
    log = PackedLog()
    for entry in walk(session.transaction, Search(session.campaign_key, limit=500)):
        if len(log) == MAX_ENTRIES or size > _LOG_ENDS_AT:
            return log, True
        uses.note(entry)
        if entry.visibility != "none":
            log.append(entry)
            size += len(entry.body.encode()) + _ENTRY_OVERHEAD
    return log, False


def _contents(kinds: Counter[str], entries: int, belongings: Belongings) -> list[str]:
    lines = [f"{plural(kinds[Character.kind], 'character')} and {plural(entries, 'log entry', 'log entries')}."]
    counts = {
        "note": kinds[CampaignNote.kind],
        "map": kinds[BattleMap.kind] + kinds[SavedMap.kind],
        "table": len(belongings.tables),
        "saved NPC": len(belongings.npcs),
    }
    if more := [plural(count, noun) for noun, count in counts.items() if count]:
        lines.append(f"With them: {listing(more)}.")
    return lines
